#include "core/fractal/field/request.hpp"

#include <fmt/core.h>

namespace mandelscope {

void checkLimits(const FrameSpec& frame, const RenderSettings& settings) {
    if (frame.iterations < 1 || frame.iterations > mostIterations) {
        throw InputError(
            fmt::format("{} iterations is outside the limits of 1 to {}", frame.iterations, mostIterations));
    }
    if (settings.tileSize < 1 || settings.tileSize > largestTile) {
        throw InputError(fmt::format("a tile of {} pixels is outside the limits of 1 to {}",
                                     settings.tileSize, largestTile));
    }
}

std::string Method::describe() const {
    return std::string(doubles ? "double" : "float") + (perturbed ? ", perturbed" : "");
}

bool resolvesPixels(const FrameSpec& frame, bool doubles) {
    // An orbit's rounding errors act like moving c by a few units in the last place.
    constexpr int spareBits = 10;
    return log2Magnitude(frame.view.pixelRight(frame.size)) >= spareBits - (doubles ? 53 : 24);
}

bool doublesAreBetter(const FrameSpec& frame) {
    if (resolvesPixels(frame, false)) return false;
    // A float delta's error grows with every step.
    return resolvesPixels(frame, true) || frame.iterations > 200'000;
}

Method chooseMethod(const FrameSpec& frame, const RenderSettings& settings, DoubleSupport support) {
    bool doubles = settings.precision == Precision::Double;
    if (settings.precision == Precision::Auto) {
        doubles =
            settings.kernel == KernelForm::Plain ? support.present : support.fast && doublesAreBetter(frame);
    }
    return {.doubles = doubles, .perturbed = !resolvesPixels(frame, doubles)};
}

}  // namespace mandelscope
