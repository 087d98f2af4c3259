#include "core/fractal/screen/composite.hpp"

#include <numbers>
#include <random>

#include <gmock/gmock.h>

#include "core/fractal/screen/resampling.hpp"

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
    composite(layers, outlines, Rect::covering(size),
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

TEST(Composite, TintsTilesAndOutlinesBothSidesOfABorder) {
    const Picture picture = markedPicture(0, {16, 8}, 8, 1000);
    const PixelGrid screen = composed({{&picture, {}, {{0, 0}, {opaquePixel(200, 0, 0), 1}}}}, true, {16, 8});
    EXPECT_EQ(screen.at(6, 3), markOf(0, 6, 3));
    EXPECT_NE(screen.at(7, 3), markOf(0, 7, 3));
    EXPECT_NE(screen.at(8, 3), opaquePixel(200, 0, 0));
    EXPECT_EQ(screen.at(9, 3), opaquePixel(200, 0, 0));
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
