#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include "core/fractal/shade/colour_map.hpp"

namespace mandelscope {
namespace {

constexpr Pixel white = opaquePixel(255, 255, 255);

TEST(Palette, PassesThroughItsStopsAndWrapsRound) {
    for (const Palette& palette : builtInPalettes()) {
        for (const ColourStop& stop : palette.stops)
            EXPECT_EQ(palette.at(stop.position + 1e-9), stop.colour) << palette.name;
        EXPECT_EQ(palette.at(-0.3), palette.at(0.7));
    }
    EXPECT_EQ(Palette::evenlySpaced("one", {white}).at(0.4), white);
    EXPECT_THROW(parseColour("#12345g"), InputError);
}

TEST(ColourMap, AveragesInLinearLight) {
    CountGrid counts({2, 2});
    counts.at(0, 0) = counts.at(1, 1) = {5, 0};
    const ColourMap map({.palette = Palette::evenlySpaced("white", {white})}, {});
    EXPECT_EQ(map.paint(counts.view(), 1, 2).at(0, 0), opaquePixel(188, 188, 188));
}

TEST(ColourMap, StaysLivelyInANarrowBandOfHugeCounts) {
    constexpr std::uint32_t low = 1'900'000'000;
    CountGrid counts({400, 1});
    for (int x = 0; x < 400; ++x)
        counts.at(x, 0) = {low + static_cast<std::uint32_t>(x / 20), static_cast<float>(x % 20) / 20};
    for (const Mapping mapping : {Mapping::Fitted, Mapping::Histogram}) {
        const PixelGrid pixels = ColourMap({.mapping = mapping}, ColourRange::fittedTo({{low, low + 20.0}}))
                                     .paint(counts.view(), 1);
        EXPECT_GT(std::set(pixels.cells().begin(), pixels.cells().end()).size(), 300U);
    }
}

TEST(ColourRange, HoldsStillUntilItNoLongerSuitsAndThenKeepsTheMiddleColour) {
    const ColourRange first = ColourRange::fittedTo({{100, 200}});
    EXPECT_EQ(first.following({{110, 220}}).low, first.low);
    const ColourRange later = first.following({{5000, 5010}});
    EXPECT_NEAR(later.low, 5000, 1);
    EXPECT_NEAR(std::remainder(later.fittedPosition(5005) - first.fittedPosition(5005), 1), 0, 1e-6);
}

}  // namespace
}  // namespace mandelscope
