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

void paintFrame(QPainter& painter, const Rect& rect, int width, const QColor& colour) {
    for (const QRect& side : QRegion(qRect(rect)) - qRect(rect).adjusted(width, width, -width, -width))
        painter.fillRect(side, colour);
}

}  // namespace

Dye heatDye(double level) {
    return Dye::of(heatColour(level).rgb(), 0.18);
}

std::vector<Dye> dyesFor(const Picture& picture, Overlay overlay) {
    std::vector<Dye> dyes;
    if (overlay == Overlay::Cost || overlay == Overlay::Order) {
        const HeatScale scale(picture, overlay);
        for (const Tile& tile : picture.tiles) dyes.push_back(heatDye(scale.levelOf(tile)));
    }
    // A preview's samples lie too far apart to say anything of lanes.
    if (overlay == Overlay::Lanes && picture.preview) dyes.assign(picture.tiles.size(), heatDye(0));
    return overlay == Overlay::Owner ? ownerDyes(picture) : dyes;
}

void paintSelection(QPainter& painter, const Picture& picture, LeaseId lease) {
    for (const Tile& tile : picture.tiles) {
        if (lease == 0 || tile.lease != lease) continue;
        painter.fillRect(QRectF(qRect(tile.rect)), translucent(Qt::white, 0.25));
        paintFrame(painter, tile.rect, 2, Qt::white);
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
        painter.fillRect(QRectF(qRect(tile.rect)), translucent(colourOfDevice(tile.device), 0.3));
        paintFrame(painter, tile.rect, 3, colourOfDevice(tile.device));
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
