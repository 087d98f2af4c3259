#include "app/canvas/layers.hpp"

#include <algorithm>
#include <optional>

#include "app/canvas/lane_heat.hpp"
#include "app/canvas/overlay.hpp"
#include "core/base/parallel.hpp"

namespace mandelscope {
namespace {

/// Empty if the picture is too far away, too large or too small to be of use.
std::optional<PixelMap> mapFromScreen(const Picture& picture, const View& view, Size size) {
    const PixelMap map = view.mapTo(size, picture.frame.view, picture.frame.size);
    const bool usable =
        map.scale() > 0.0005 && map.scale() < 50 && std::hypot(map.origin.x, map.origin.y) < 4e6;
    if (!usable) return std::nullopt;
    // After a pan by whole pixels, make that exact, so that tiles are copied and not resampled.
    if (std::abs(map.right.x - 1) + std::abs(map.down.y - 1) + std::abs(map.right.y) < 1e-9) {
        return PixelMap{{std::round(map.origin.x), std::round(map.origin.y)}};
    }
    return map;
}

}  // namespace

void Layers::add(const PicturePtr& picture) {
    if (picture->complete) {
        // An older sharp picture stays on top of a preview for as long as it shows more detail.
        const auto addsDetail = [&](const PicturePtr& older) {
            const double scale =
                older->frame.view.mapTo(older->frame.size, picture->frame.view, picture->frame.size).scale();
            return picture->preview && older->complete && !older->preview &&
                   older->shading == picture->shading && scale < 0.8 && scale > 0.02;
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

void Layers::paint(QPainter& painter, const View& view, Size size, const Rect& area,
                   const Dress& dress) const {
    const Overlay overlay = dress.overlay;
    const std::vector<PicturePtr> shown =
        overlay == Overlay::Lanes ? dress.lanes->repainted(layers_) : layers_;
    std::vector<PlacedPicture> placed;
    for (const PicturePtr& picture : shown) {
        std::optional<PixelMap> map = mapFromScreen(*picture, view, size);
        // After a jump, the last picture stays where it was until the new place has one.
        if (placed.empty() && !map)
            map = picture->frame.view.mapTo(size, picture->frame.view, picture->frame.size);
        if (map) placed.push_back({picture.get(), *map, dyesFor(*picture, overlay)});
    }
    std::optional<SliceMarks> marks;
    if (overlay == Overlay::Owner || overlay == Overlay::Outlines)
        marks = {size.height, dress.numbers ? Rect::covering(size) : Rect()};
    composite(
        placed, marks, area,
        [&](GridView<Pixel> pixels, const Rect& where) {
            painter.drawImage(where.x, where.y,
                              QImage(reinterpret_cast<const uchar*>(pixels.first), where.width, where.height,
                                     pixels.stride * qsizetype{sizeof(Pixel)}, QImage::Format_RGB32));
        },
        spareCores());
}

}  // namespace mandelscope
