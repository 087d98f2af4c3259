#include "core/convolution/image.hpp"

#include <cmath>
#include <utility>

namespace mandelscope::convolution {

Image Image::ofArray(std::shared_ptr<const Planes> channels) {
    float least = 0;
    float most = 0;
    for (const Plane& plane : *channels) {
        for (const float value : plane.cells()) {
            if (!std::isfinite(value)) continue;
            least = std::min(least, value);
            most = std::max(most, std::abs(value));
        }
    }
    float white = most;
    for (const float usual : {65535.0F, 255.0F, 1.0F}) {
        if (most <= usual * 1.001F) white = usual;  // Blurred white may be a rounding error above white.
    }
    return {.colours = std::move(channels), .white = white, .isSigned = least < 0};
}

std::shared_ptr<const Planes> channelsToFilter(const Image& source, const Filter& filter) {
    const bool blurs = std::ranges::min(filter.weights().cells()) >= 0 && filter.sum() > 0;
    if (!source.alpha || !blurs || std::ranges::min(source.alpha->cells()) == source.white)
        return source.colours;
    auto weighted = std::make_shared<Planes>(*source.colours);
    for (Plane& plane : *weighted) {
        std::ranges::transform(plane.cells(), source.alpha->cells(), plane.cells().begin(),
                               [&](float colour, float alpha) { return colour * (alpha / source.white); });
    }
    weighted->push_back(*source.alpha);
    return weighted;
}

Image imageOfResult(const Image& source, const Request& request, const std::shared_ptr<Planes>& result) {
    Image image{result, source.alpha, source.white,
                source.isSigned || request.filter.sumsToZero() || request.filter.sum() < 0};
    if (result->size() > source.colours->size()) {
        const auto alpha = std::make_shared<Plane>(std::move(result->back()));
        result->pop_back();
        // A filter that brightens does not make things more opaque.
        const auto gain = static_cast<float>(request.filter.sum());
        for (float& value : alpha->cells()) value /= gain;
        for (Plane& plane : *result) {
            std::ranges::transform(
                plane.cells(), alpha->cells(), plane.cells().begin(),
                [&](float colour, float cover) { return cover > 0 ? colour / cover * source.white : 0; });
        }
        image.alpha = alpha;
    } else if (source.alpha && image.size() != source.size()) {
        const Size filter = request.filter.size();
        image.alpha = std::make_shared<Plane>(source.alpha->view().part(
            Rect::covering(image.size()).movedBy(filter.width / 2, filter.height / 2)));
    }
    return image;
}

}  // namespace mandelscope::convolution
