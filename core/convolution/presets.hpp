#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/names.hpp"
#include "core/convolution/filter.hpp"

namespace mandelscope::convolution {

enum class Preset : std::uint8_t {
    Box,
    Gaussian,
    Sharpen,
    Unsharp,
    Sobel,
    SobelY,
    Laplacian,
    Emboss,
    Motion
};

/// The one number that shapes a preset.
struct PresetParameter {
    std::string_view name;  ///< Empty if it has none.
    double usual = 0;
    double least = 0;
    double most = 0;
    bool whole = false;
};

struct PresetRow : Named<Preset> {
    PresetParameter parameter;
};

inline constexpr std::array<PresetRow, 9> presetNames{{
    {{Preset::Box, "box", "The mean of a square."}, {"width", 3, 1, largestFilterSide, true}},
    {{Preset::Gaussian, "gaussian", "A smooth blur, out to three sigma."}, {"sigma", 1, 0.1, 21.3}},
    {{Preset::Sharpen, "sharpen", "Pushes each pixel away from its four neighbours."}, {}},
    {{Preset::Unsharp, "unsharp", "Adds what a Gaussian blur would take away."}, {"sigma", 1, 0.1, 21.3}},
    {{Preset::Sobel, "sobel", "The slope from left to right: finds upright edges."}, {}},
    {{Preset::SobelY, "sobel-y", "The slope from top to bottom: finds level edges."}, {}},
    {{Preset::Laplacian, "laplacian", "The curvature: finds edges of any direction."}, {}},
    {{Preset::Emboss, "emboss", "A relief, lit from one corner."}, {}},
    {{Preset::Motion, "motion", "A smear along the diagonal."}, {"length", 9, 1, largestFilterSide, true}},
}};

const PresetParameter& parameterOf(Preset preset);

/// Throws InputError for a value that the preset does not take.
Filter presetFilter(Preset preset, std::optional<double> parameter = {});

/// Lopsided, not separable, and the same on every machine: a filter that allows no shortcut.
Filter testFilter(Size size);
/// Values from 0 to 1 without a pattern, the same on every machine.
Grid<float> testPlane(Size size);

}  // namespace mandelscope::convolution
