#include "core/convolution/image.hpp"

#include <cmath>
#include <utility>

namespace mandelscope::convolution {

bool blurs(const Filter& filter) {
    return std::ranges::min(filter.weights().cells()) >= 0 && filter.sum() > 0;
}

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

Image Image::flattened() const {
    if (!alpha) return *this;
    const float black = isSigned ? -white : 0;
    const auto flat = std::make_shared<Planes>(*colours);
    for (Plane& plane : *flat) {
        std::ranges::transform(plane.cells(), alpha->cells(), plane.cells().begin(),
                               [&](float colour, float cover) {
                                   return std::lerp(black, std::clamp(colour, black, white), cover / white);
                               });
    }
    return {flat, nullptr, white, isSigned};
}

std::shared_ptr<const Planes> channelsToFilter(const Image& source, const Filter& filter) {
    if (!source.alpha || std::ranges::min(source.alpha->cells()) == source.white) return source.colours;
    auto weighted = std::make_shared<Planes>(*source.colours);
    for (Plane& plane : *weighted) {
        std::ranges::transform(plane.cells(), source.alpha->cells(), plane.cells().begin(),
                               [&](float colour, float alpha) { return colour * (alpha / source.white); });
    }
    weighted->push_back(*source.alpha);
    if (!blurs(filter)) {
        for (float& value : weighted->back().cells()) value = 1 - value / source.white;
    }
    return weighted;
}

Image imageOfResult(const Image& source, const Request& request, const std::shared_ptr<Planes>& result) {
    Image image{result, source.alpha, source.white,
                source.isSigned || request.filter.sumsToZero() || request.filter.sum() < 0};
    // The source's pixels at the result's places: fewer under the border `valid`.
    const Rect corner = request.border == Border::Valid ? request.centre() : Rect();
    const Rect kept = Rect::covering(image.size()).movedBy(corner.x, corner.y);
    if (source.alpha && image.size() != source.size())
        image.alpha = std::make_shared<Plane>(source.alpha->view().part(kept));
    if (result->size() == source.colours->size()) return image;

    Plane last = std::move(result->back());
    result->pop_back();
    if (blurs(request.filter)) {
        // A filter that brightens does not make things more opaque.
        const auto gain = static_cast<float>(request.filter.sum());
        for (float& value : last.cells()) value /= gain;
        for (Plane& plane : *result) {
            std::ranges::transform(
                plane.cells(), last.cells(), plane.cells().begin(),
                [&](float colour, float cover) { return cover > 0 ? colour / cover * source.white : 0; });
        }
        image.alpha = std::make_shared<Plane>(std::move(last));
        return image;
    }
    for (std::size_t channel = 0; channel < result->size(); ++channel) {
        const GridView<float> own = (*source.colours)[channel].view().part(kept);
        for (int y = 0; y < kept.height; ++y) {
            for (int x = 0; const float colour : own.row(y)) {
                float& value = (*result)[channel].at(x, y);
                value = image.alpha->at(x, y) > 0 ? value + colour * last.at(x, y) : 0;
                ++x;
            }
        }
    }
    return image;
}

}  // namespace mandelscope::convolution
