#include "app/canvas/layers.hpp"

#include <algorithm>
#include <optional>

#include "app/widgets/images.hpp"

namespace mandelscope {
namespace {

/// Empty if the picture is too far away, too large or too small to be of use.
std::optional<QTransform> placement(const Picture& picture, const View& view, Size size) {
    PixelMap map = picture.frame.view.mapTo(picture.frame.size, view, size);
    const bool usable =
        map.scale() > 0.02 && map.scale() < 2000 && std::hypot(map.origin.x, map.origin.y) < 4e6;
    if (!usable) return std::nullopt;
    // After a pan by whole pixels, make that exact, so that tiles are copied and not resampled.
    if (std::abs(map.right.x - 1) + std::abs(map.down.y - 1) + std::abs(map.right.y) < 1e-9) {
        return QTransform::fromTranslate(std::round(map.origin.x), std::round(map.origin.y));
    }
    return qTransform(map);
}

void drawTiles(QPainter& painter, const Picture& picture, const QRectF& visible) {
    if (picture.joined && picture.complete) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(0, 0, imageOver(*picture.joined));
        painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
        return;
    }
    for (const Tile& tile : picture.tiles) {
        if (visible.intersects(qRect(tile.rect)))
            painter.drawImage(QRectF(qRect(tile.rect)), imageOver(*tile.pixels));
    }
}

// Stretches the outermost pixels over whatever no picture has reached yet.
void drawSurroundings(QPainter& painter, const Picture& picture, const QRectF& visible) {
    const Rect frame = Rect::covering(picture.frame.size);
    struct Stretch {
        double from, to;
        int source, length;
    };
    const auto stretches = [](int start, int end, int extent, double visibleStart, double visibleEnd) {
        std::vector<Stretch> all{{static_cast<double>(start), static_cast<double>(end), 0, end - start}};
        if (start <= 0 && visibleStart < 0) all.push_back({visibleStart - 1, 1, -start, 1});
        if (end >= extent && visibleEnd > extent)
            all.push_back({extent - 1.0, visibleEnd + 1, extent - 1 - start, 1});
        return all;
    };
    for (const Tile& tile : picture.tiles) {
        const Rect& rect = tile.rect;
        if (rect.x > 0 && rect.y > 0 && rect.right() < frame.width && rect.bottom() < frame.height) continue;
        const auto across = stretches(rect.x, rect.right(), frame.width, visible.left(), visible.right());
        const auto down = stretches(rect.y, rect.bottom(), frame.height, visible.top(), visible.bottom());
        for (const Stretch& x : across) {
            for (const Stretch& y : down) {
                if (&x == across.data() && &y == down.data()) continue;
                const QRectF target(QPointF(x.from, y.from), QPointF(x.to, y.to));
                painter.drawImage(target, imageOver(*tile.pixels),
                                  QRectF(x.source, y.source, x.length, y.length));
            }
        }
    }
}

}  // namespace

void Layers::add(const PicturePtr& picture) {
    if (picture->complete) {
        // An older sharp picture stays on top of a preview for as long as it shows more detail.
        const auto addsDetail = [&](const PicturePtr& older) {
            const double scale =
                older->frame.view.mapTo(older->frame.size, picture->frame.view, picture->frame.size).scale();
            return picture->preview && older->complete && !older->preview &&
                   older->colours == picture->colours && scale < 0.8 && scale > 0.02;
        };
        const auto sharp = std::find_if(layers_.rbegin(), layers_.rend(), addsDetail);
        layers_ = sharp == layers_.rend() ? std::vector{picture} : std::vector{picture, *sharp};
    } else if (!layers_.empty() && !picture->tiles.empty()) {
        layers_.erase(std::remove_if(layers_.begin() + 1, layers_.end(),
                                     [&](const PicturePtr& older) {
                                         return !older->complete && older->preview == picture->preview;
                                     }),
                      layers_.end());
        // A pan's preview goes under its sharp tiles.
        layers_.insert(picture->preview ? layers_.begin() + 1 : layers_.end(), picture);
    }
}

void Layers::paint(QPainter& painter, const View& view, Size size, const Decorate& decorate) const {
    const QRect whole = qRect(Rect::covering(size));
    std::vector<std::optional<QTransform>> placements(layers_.size());
    std::vector<QRegion> exposed(layers_.size());
    QRegion uncovered(whole);
    for (std::size_t i = layers_.size(); i-- > 0;) {
        const Picture& picture = *layers_[i];
        placements[i] = placement(picture, view, size);
        // After a jump, the last picture stays where it was until the new place has one.
        if (i == 0 && !placements[i]) placements[i] = placement(picture, picture.frame.view, size);
        exposed[i] = uncovered;
        if (!placements[i] || !picture.complete || placements[i]->isRotating()) continue;
        const QRectF covered = placements[i]->mapRect(QRectF(qRect(Rect::covering(picture.frame.size))));
        uncovered -= covered.adjusted(1, 1, -1, -1).toRect();
    }

    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (!placements[i] || exposed[i].isEmpty()) continue;
        const QRectF visible = placements[i]->inverted().mapRect(QRectF(exposed[i].boundingRect()));
        painter.save();
        painter.setClipRegion(exposed[i], Qt::IntersectClip);
        painter.setTransform(*placements[i], true);
        if (i == 0) drawSurroundings(painter, *layers_[i], visible);
        drawTiles(painter, *layers_[i], visible);
        decorate(painter, *layers_[i]);
        painter.restore();
    }
}

}  // namespace mandelscope
