#include "app/canvas/overlay.hpp"

#include <map>
#include <utility>

#include "app/widgets/images.hpp"
#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"
#include "core/colour/device_colours.hpp"

namespace mandelscope {
namespace {

QColor translucent(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

/// The width of a line on screen, in the picture's pixels.
double hairline(const QPainter& painter) {
    const QTransform& transform = painter.transform();
    return 1 / std::hypot(transform.m11(), transform.m12());
}

enum class Side : std::uint8_t { Left, Top, Right, Bottom };

void paintSide(QPainter& painter, const Rect& rect, Side side, double width, const QColor& colour) {
    QRectF line = qRect(rect);
    if (side == Side::Left) line.setWidth(width);
    if (side == Side::Top) line.setHeight(width);
    if (side == Side::Right) line.setLeft(line.right() - width);
    if (side == Side::Bottom) line.setTop(line.bottom() - width);
    painter.fillRect(line, colour);
}

// Strong where a device's ground ends, faint between two of its own tiles.
void paintOutlines(QPainter& painter, const Picture& picture) {
    const double thin = hairline(painter);
    std::map<std::pair<int, int>, const Tile*> byCorner;
    for (const Tile& tile : picture.tiles) byCorner[{tile.rect.x, tile.rect.y}] = &tile;
    const auto border = [&](const Tile& tile, std::pair<int, int> corner, Side own, Side theirs) {
        const auto found = byCorner.find(corner);
        if (found == byCorner.end()) return;
        const Tile& neighbour = *found->second;
        if (neighbour.device == tile.device) {
            paintSide(painter, tile.rect, own, thin, translucent(colourOfDevice(tile.device), 0.16));
            return;
        }
        paintSide(painter, tile.rect, own, thin, translucent(colourOfDevice(tile.device), overlayOutline));
        paintSide(painter, neighbour.rect, theirs, thin,
                  translucent(colourOfDevice(neighbour.device), overlayOutline));
    };
    for (const Tile& tile : picture.tiles) {
        border(tile, {tile.rect.right(), tile.rect.y}, Side::Right, Side::Left);
        border(tile, {tile.rect.x, tile.rect.bottom()}, Side::Bottom, Side::Top);
    }
}

void paintFrame(QPainter& painter, const Rect& rect, double width, const QColor& colour) {
    for (const Side side : {Side::Left, Side::Top, Side::Right, Side::Bottom})
        paintSide(painter, rect, side, width, colour);
}

}  // namespace

void paintOverlay(QPainter& painter, const Picture& picture, Overlay overlay) {
    if (overlay == Overlay::Cost || overlay == Overlay::Order) {
        const HeatScale scale(picture, overlay);
        for (const Tile& tile : picture.tiles)
            painter.fillRect(QRectF(qRect(tile.rect)), translucent(heatColour(scale.levelOf(tile)), 0.72));
    }
    if (overlay == Overlay::Owner) {
        for (const Tile& tile : picture.tiles)
            painter.fillRect(QRectF(qRect(tile.rect)), translucent(colourOfDevice(tile.device), overlayTint));
    }
    if (overlay == Overlay::Owner || overlay == Overlay::Outlines) paintOutlines(painter, picture);
}

void paintSelection(QPainter& painter, const Picture& picture, LeaseId lease) {
    for (const Tile& tile : picture.tiles) {
        if (lease == 0 || tile.lease != lease) continue;
        painter.fillRect(QRectF(qRect(tile.rect)), translucent(Qt::white, 0.25));
        paintFrame(painter, tile.rect, 2 * hairline(painter), Qt::white);
    }
}

void paintReplay(QPainter& painter, const Picture& picture, Instant time) {
    if (!picture.report) return;
    std::map<LeaseId, Instant> starts;
    for (const LeaseRecord& lease : picture.report->run.leases) starts[lease.id] = lease.start;
    for (const Tile& tile : picture.tiles) {
        if (tile.finished <= time) continue;
        painter.fillRect(QRectF(qRect(tile.rect)), QColor(20, 22, 26));
        if (starts[tile.lease] > time) continue;
        painter.fillRect(QRectF(qRect(tile.rect)), translucent(colourOfDevice(tile.device), 0.45));
        paintFrame(painter, tile.rect, hairline(painter), colourOfDevice(tile.device));
    }
}

HeatScale::HeatScale(const Picture& picture, Overlay overlay) : byCost_(overlay == Overlay::Cost) {
    if (picture.tiles.empty()) return;
    start_ = picture.report ? picture.report->run.start : picture.tiles.front().finished;
    low_ = high_ = valueOf(picture.tiles.front());
    for (const Tile& tile : picture.tiles) {
        low_ = std::min(low_, valueOf(tile));
        high_ = std::max(high_, valueOf(tile));
    }
}

double HeatScale::valueOf(const Tile& tile) const {
    return byCost_ ? std::log(std::max(1.0, tile.iterations / static_cast<double>(tile.rect.area())))
                   : std::max(0.0, inSeconds(tile.finished - start_));
}

double HeatScale::levelOf(const Tile& tile) const {
    return high_ > low_ ? (valueOf(tile) - low_) / (high_ - low_) : 0;
}

QString HeatScale::lowText() const {
    return byCost_ ? siText(std::exp(low_), "") : durationText(fromSeconds(low_));
}

QString HeatScale::highText() const {
    return byCost_ ? siText(std::exp(high_), "") : durationText(fromSeconds(high_));
}

}  // namespace mandelscope
