#include "core/fractal/screen/composite.hpp"

#include <numbers>
#include <random>

#include <gmock/gmock.h>

#include "core/fractal/screen/lanes.hpp"
#include "core/fractal/screen/number_plate.hpp"
#include "core/fractal/screen/resampling.hpp"
#include "core/fractal/screen/slice_marks.hpp"

namespace mandelscope {
namespace {

// Each pixel's value tells where it came from.
Pixel markOf(unsigned layer, int x, int y) {
    return opaquePixel(layer, static_cast<unsigned>(x), static_cast<unsigned>(y));
}

Picture markedPicture(unsigned layer, Size size, int tileSide, int leaveOutEvery) {
    Picture picture{.frame = {.size = size}};
    int count = 0;
    for (int top = 0; top < size.height; top += tileSide) {
        for (int left = 0; left < size.width; left += tileSide) {
            if (++count % leaveOutEvery == 0) continue;
            const Rect rect = Rect{left, top, tileSide, tileSide}.intersected(Rect::covering(size));
            PixelGrid pixels(rect.size());
            for (int y = 0; y < rect.height; ++y) {
                for (int x = 0; x < rect.width; ++x) pixels.at(x, y) = markOf(layer, left + x, top + y);
            }
            picture.tiles.push_back(
                {.rect = rect, .device = left / tileSide % 2, .pixels = std::make_shared<PixelGrid>(pixels)});
        }
    }
    return picture;
}

PixelGrid composed(const std::vector<PlacedPicture>& layers, bool outlines, Size size) {
    PixelGrid screen(size);
    composite(layers, outlines ? std::optional(SliceMarks{size.height, Rect::covering(size)}) : std::nullopt,
              Rect::covering(size),
              [&](GridView<Pixel> pixels, const Rect& where) { screen.paste(pixels, where.x, where.y); });
    return screen;
}

TEST(Composite, TakesEachPixelFromTheTopmostTileAtAnyScaleAndAngle) {
    const Picture bottom = markedPicture(1, {37, 23}, 8, 1000);
    const Picture top = markedPicture(2, {61, 47}, 16, 3);
    std::mt19937 random(7);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    for (int trial = 0; trial < 60; ++trial) {
        const auto anyMap = [&] {
            const auto step = std::polar(trial % 4 == 0 ? 1 : between(0.2, 3),
                                         trial % 2 == 0 ? 0 : between(0, 2 * std::numbers::pi));
            return PixelMap{{between(-20, 40), between(-20, 40)},
                            {step.real(), step.imag()},
                            {-step.imag(), step.real()}};
        };
        const std::vector<PlacedPicture> layers{{&bottom, anyMap()}, {&top, anyMap()}};
        const PixelGrid screen = composed(layers, false, {53, 71});
        int wrong = 0;
        for (int y = 0; y < 71; ++y) {
            for (int x = 0; x < 53; ++x) {
                const Point over = layers[1].fromScreen({x + 0.5, y + 0.5});
                const Point under = layers[0].fromScreen({x + 0.5, y + 0.5});
                const Pixel expected = top.tileAt(over) != nullptr
                                           ? markOf(2, static_cast<int>(over.x), static_cast<int>(over.y))
                                           : markOf(1, std::clamp(static_cast<int>(under.x), 0, 36),
                                                    std::clamp(static_cast<int>(under.y), 0, 22));
                wrong += screen.at(x, y) == expected ? 0 : 1;
            }
        }
        EXPECT_EQ(wrong, 0) << "trial " << trial;
    }
}

int lumaOf(Pixel pixel) {
    return static_cast<int>(
        ((pixel >> 16U & 0xFFU) * 54 + (pixel >> 8U & 0xFFU) * 183 + (pixel & 0xFFU) * 19) >> 8U);
}

/// Eight devices, each with a column of 100 pixels, on one flat colour.
PixelGrid eightColumnsOn(Pixel ground) {
    Picture picture{.frame = {.size = {800, 400}}};
    for (int device = 0; device < 8; ++device) {
        for (const int top : {0, 200})
            picture.tiles.push_back({{100 * device, top, 100, 200},
                                     device,
                                     0,
                                     {},
                                     {},
                                     0,
                                     {},
                                     std::make_shared<PixelGrid>(Size{100, 200}, ground)});
    }
    return composed({{&picture, {}, ownerDyes(picture)}}, true, picture.frame.size);
}

TEST(SliceOverlay, LeavesThePictureOnlyItsLightness) {
    // A blue and an orange of one lightness.
    EXPECT_TRUE(eightColumnsOn(opaquePixel(0, 114, 255)) == eightColumnsOn(opaquePixel(242, 69, 0)));
    const PixelGrid onGrey = eightColumnsOn(opaquePixel(128, 128, 128));
    for (int device = 0; device < 8; ++device)
        EXPECT_EQ(onGrey.at(100 * device + 50, 200), deviceColour(device));
}

TEST(SliceOverlay, BordersShowWithoutColourOnAnyGround) {
    for (const unsigned grey : {0U, 128U, 255U}) {
        const PixelGrid screen = eightColumnsOn(opaquePixel(grey, grey, grey));
        for (int border = 100; border < 800; border += 100) {
            EXPECT_GT(lumaOf(screen.at(border - 2, 300)), lumaOf(screen.at(border - 1, 300)) + 120);
            EXPECT_GT(lumaOf(screen.at(border + 1, 300)), lumaOf(screen.at(border, 300)) + 120);
            EXPECT_EQ(screen.at(border + 50, 199), screen.at(border + 50, 300))
                << "a slice has no lines inside it";
        }
    }
}

TEST(SliceOverlay, GivesEachSliceOneNumberInsideIt) {
    // Device 1 has two islands in device 0's ground, and a third that is too small for a number.
    const auto ownerAt = [](Point at) {
        return Rect{0, 0, 67, 67}.contains(at) || Rect{131, 99, 150, 90}.contains(at) ||
                       Rect{40, 200, 12, 12}.contains(at)
                   ? 1
                   : 0;
    };
    const std::vector<SliceNumber> numbers = numberSlices({0, 0, 400, 300}, 300, ownerAt);
    ASSERT_EQ(numbers.size(), 3U);
    for (const SliceNumber& number : numbers) {
        const Rect& place = number.place;
        EXPECT_EQ(ownerAt({place.x + 0.5, place.y + 0.5}), number.device);
        EXPECT_EQ(ownerAt({place.right() - 0.5, place.bottom() - 0.5}), number.device);
    }
    EXPECT_EQ(numbers.back().place.x, 131 + outlineWidth(300) + 2);
    EXPECT_GT(plateSize(12, 20).width, plateSize(2, 20).width);
}

TEST(SliceOverlay, IsTheSameHoweverLittleIsRepainted) {
    const Picture picture = markedPicture(0, {200, 150}, 50, 1000);
    const std::vector<PlacedPicture> layers{{&picture, {}, ownerDyes(picture)}};
    const PixelGrid whole = composed(layers, true, {200, 150});
    PixelGrid patched = whole;
    composite(layers, SliceMarks{150, {0, 0, 200, 150}}, {51, 9, 60, 70},
              [&](GridView<Pixel> pixels, const Rect& where) { patched.paste(pixels, where.x, where.y); });
    EXPECT_TRUE(patched == whole);
}

TEST(Composite, IsTheSameOnAnyNumberOfCores) {
    const Picture picture = markedPicture(0, {200, 430}, 50, 1000);
    const std::vector<PlacedPicture> layers{{&picture, {}, ownerDyes(picture)}};
    PixelGrid inBands({200, 430});
    composite(
        layers, SliceMarks{430, {0, 0, 200, 430}}, {0, 0, 200, 430},
        [&](GridView<Pixel> pixels, const Rect& where) { inBands.paste(pixels, where.x, where.y); }, 3);
    EXPECT_TRUE(inBands == composed(layers, true, {200, 430}));
}

TEST(Lanes, WaitForTheSlowestOfTheirGroup) {
    FieldTile field{CountGrid({10, 4}, {10, 0.5F})};
    field.counts.at(1, 2) = {0, 170};
    const Grid<LaneTime> vectors = laneTimesOf(field, laneGroupOf({.type = DeviceType::Cpu}));
    ASSERT_EQ(vectors.size(), (Size{3, 1}));
    EXPECT_EQ(vectors.at(0, 0).meanWait(), 160 * 15 / 16.0);
    EXPECT_EQ(vectors.at(1, 0).wastedShare(), 0);
    EXPECT_EQ(vectors.at(2, 0).lanes, 8);
    const Grid<LaneTime> warps =
        laneTimesOf(field, laneGroupOf({.vendor = "NVIDIA", .type = DeviceType::Gpu}));
    EXPECT_DOUBLE_EQ(warps.at(0, 0).wastedShare(), 160.0 * 31 / (170 * 32));
}

TEST(Composite, EnlargesAPreviewSmoothly) {
    PixelGrid ramp({3, 1});
    for (int x = 0; x < 3; ++x) ramp.at(x, 0) = opaquePixel(0, 80 * static_cast<unsigned>(x), 0);
    std::vector<Pixel> row(6);
    sampleSmoothly(ramp, {0.25, 0.5}, {0.5, 0}, row);
    for (Pixel& pixel : row) pixel = pixel >> 8U & 0xFFU;
    EXPECT_THAT(row, testing::ElementsAre(0, 20, 60, 100, 140, 160));

    PixelGrid slope({2, 2}, opaquePixel(0, 0, 0));
    slope.at(1, 1) = opaquePixel(0, 160, 0);
    const Picture preview = Picture::ofPixels({}, slope);
    const PixelGrid screen = composed({{&preview, {{}, {0.5, 0}, {0, 0.5}}}}, false, {4, 4});
    EXPECT_EQ(screen.at(1, 1), opaquePixel(0, 10, 0));
    EXPECT_EQ(screen.at(1, 2), opaquePixel(0, 30, 0));
    EXPECT_EQ(screen.at(3, 2), opaquePixel(0, 120, 0));
}

}  // namespace
}  // namespace mandelscope
