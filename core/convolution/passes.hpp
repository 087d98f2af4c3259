#pragma once

#include "core/convolution/forms.hpp"

namespace mandelscope::convolution {

enum class Transforms : std::uint8_t { Allowed, Forbidden };

/// How the devices apply a filter: in one pass, as a column and then a row, or by Fourier transforms.
/// Each of those rounds differently. So the request decides, not a stopwatch, or devices might disagree.
class Passes {
public:
    Passes(const Request& request, Size result, Transforms transforms);

    /// Tells passes of different cost apart.
    [[nodiscard]] std::string name() const;
    /// Enough bands for a fair split, none of which takes a slow device long.
    [[nodiscard]] int bandHeight() const { return bandHeight_; }

    /// Builds, checks and tunes the kernels. Returns those that the device chose, in words.
    std::string prepare(Device& device) const;
    void launch(Device& device, const Buffer& in, const Buffer& out, const Band& band) const;
    /// Whether a transform since `prepare` has met a number that it cannot take.
    [[nodiscard]] bool wereSpoilt(Device& device) const;

private:
    struct Pass {
        Size filter;
        std::vector<float> weights;
    };

    Variant variant_;
    std::vector<Pass> passes_;
    int bandHeight_;
};

}  // namespace mandelscope::convolution
