#pragma once

#include <memory>

#include "core/convolution/request.hpp"

namespace mandelscope::convolution {

/// Channels, and what their numbers mean to the eye. Copies share the pixels.
struct Image {
    std::shared_ptr<const Planes> colours;  ///< Grey, or red, green and blue.
    std::shared_ptr<const Plane> alpha;     ///< From 0 to `white`; null for a picture without.
    float white = 255;
    bool isSigned = false;  ///< Zero is then mid-grey, and black is minus `white`.

    /// An array says nothing of brightness, so white is the first of 1, 255 and 65535 that holds it all.
    static Image ofArray(std::shared_ptr<const Planes> channels);

    [[nodiscard]] Size size() const { return colours->front().size(); }

    /// Laid over black, without alpha.
    [[nodiscard]] Image flattened() const;

    /// From 0 for black to 1 for white.
    [[nodiscard]] float brightnessOf(float value) const {
        const float level = isSigned ? 0.5F + 0.5F * value / white : value / white;
        return level > 0 ? std::min(level, 1.0F) : 0;  // Also 0 for NaN.
    }
};

/// True if no weight is negative.
bool blurs(const Filter& filter);

/// The colours. In a picture with transparent parts they are weighted by alpha, so that hidden ones have no
/// say. For a blur, which softens outlines, alpha follows them. For any other filter the transparency does:
/// it tells how much of the filter saw nothing, and the pixel's own colour stands in for that.
std::shared_ptr<const Planes> channelsToFilter(const Image& source, const Filter& filter);

/// Makes a picture of the filtered `channelsToFilter`, which it takes over.
Image imageOfResult(const Image& source, const Request& request, const std::shared_ptr<Planes>& result);

}  // namespace mandelscope::convolution
