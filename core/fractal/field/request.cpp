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
    const int bits = doubles ? 53 : 24;
    const double log2Pixel = frame.view.log2FinestSpan() - std::log2(frame.size.height);
    // A Julia set's orbits may pass near 0, where a pixel's size is squared before c is added to it.
    const Formula& formula = frame.view.formula();
    return log2Pixel >= (formula.julia && !formula.own ? 1 - bits / 2 : spareBits - bits);
}

bool doublesAreBetter(const FrameSpec& frame) {
    if (resolvesPixels(frame, false)) return false;
    // A float delta's error grows with every step, and with the square of a stretch.
    return resolvesPixels(frame, true) || frame.iterations > 200'000 ||
           std::abs(frame.view.stretch().octaves) > 2;
}

Method chooseMethod(const FrameSpec& frame, const RenderSettings& settings, DoubleSupport support) {
    bool doubles = settings.precision == Precision::Double;
    if (frame.view.formula().own) {
        const bool needsDoubles = settings.precision == Precision::Auto && !resolvesPixels(frame, false);
        return {.doubles = doubles || (needsDoubles && support.present)};
    }
    if (settings.precision == Precision::Auto) {
        doubles =
            settings.kernel == KernelForm::Plain ? support.present : support.fast && doublesAreBetter(frame);
    }
    return {.doubles = doubles, .perturbed = !resolvesPixels(frame, doubles)};
}

}  // namespace mandelscope
