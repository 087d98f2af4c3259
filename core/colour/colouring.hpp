#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/names.hpp"
#include "core/colour/palette.hpp"

namespace mandelscope {

enum class Mapping : std::uint8_t { Fitted, Histogram, Cyclic };

inline constexpr std::array<Named<Mapping>, 3> mappingNames{{
    {Mapping::Fitted, "fitted", "Follows the counts in the picture, so it stays lively at any depth."},
    {Mapping::Histogram, "histogram", "Every colour covers the same area."},
    {Mapping::Cyclic, "cyclic", "The palette repeats after a fixed number of iterations."},
}};

/// The user's choice of how counts become colours.
struct Colouring {
    Palette palette = builtInPalettes().front();
    Mapping mapping = Mapping::Fitted;
    double density = 1;  ///< Fitted and histogram: how often the palette repeats, relative to the usual.
    double cycleLength = 100;  ///< Cyclic: iterations in one turn of the palette.
    double offset = 0;         ///< In turns of the palette.
    double relief = 0;         ///< From 0, flat, to 1.

    bool operator==(const Colouring&) const = default;
};

/// The counts below which 0, 1/n, 2/n ... and all of a picture's escaped pixels lie. Empty if none escaped.
struct Quantiles {
    std::vector<double> counts;

    [[nodiscard]] double at(double fraction) const;
    /// The inverse of `at`.
    [[nodiscard]] double fractionBelow(double count) const;
    bool operator==(const Quantiles&) const = default;
};

/// The part of colouring that depends on the picture.
struct ColourRange {
    // The fitted mapping is linear for about `scale` iterations from `low`, and logarithmic beyond.
    double low = 4;
    double scale = 4;
    double phase = 0;
    Quantiles quantiles;  ///< For the histogram mapping.

    static ColourRange fittedTo(const Quantiles& picture);

    /// In turns of the palette, at density 1.
    [[nodiscard]] double fittedPosition(double count) const;
    /// The range for the next picture of a journey. It stays as it is while it still suits, and then
    /// changes so that the middle count keeps its colour.
    [[nodiscard]] ColourRange following(const Quantiles& picture) const;
    bool operator==(const ColourRange&) const = default;
};

}  // namespace mandelscope
