#include "core/fractal/shade/colour_map.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace mandelscope {
namespace {

constexpr std::size_t gradientSteps = 2048;
constexpr std::array<unsigned, 3> channelShifts{16, 8, 0};

/// sRGB to 14 bits of linear light, and back.
struct LinearLight {
    static constexpr int white = (1 << 14) - 1;
    std::array<std::uint16_t, 256> fromCode{};
    std::array<std::uint8_t, white + 1> toCode{};

    LinearLight() {
        for (std::size_t code = 0; code < fromCode.size(); ++code) {
            const double x = static_cast<double>(code) / 255;
            fromCode[code] = static_cast<std::uint16_t>(
                std::lround(white * (x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4))));
        }
        for (std::size_t level = 0; level < toCode.size(); ++level) {
            const double x = static_cast<double>(level) / white;
            toCode[level] = static_cast<std::uint8_t>(
                std::lround(255 * (x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055)));
        }
    }
};

PixelGrid shrunk(const PixelGrid& fine, int factor) {
    static const LinearLight light;
    const auto samples = static_cast<unsigned>(factor * factor);
    PixelGrid pixels({fine.size().width / factor, fine.size().height / factor});
    for (int y = 0; y < pixels.size().height; ++y) {
        for (int x = 0; x < pixels.size().width; ++x) {
            std::array<unsigned, 3> sums{};
            for (int row = y * factor; row < (y + 1) * factor; ++row) {
                for (int column = x * factor; column < (x + 1) * factor; ++column) {
                    for (std::size_t i = 0; i < 3; ++i)
                        sums[i] += light.fromCode[fine.at(column, row) >> channelShifts[i] & 0xFFU];
                }
            }
            pixels.at(x, y) = opaquePixel(light.toCode[sums[0] / samples], light.toCode[sums[1] / samples],
                                          light.toCode[sums[2] / samples]);
        }
    }
    return pixels;
}

// Towards white for positive amounts, towards black for negative ones.
Pixel lit(Pixel pixel, float amount) {
    const auto channel = [&](unsigned shift) {
        const auto value = static_cast<float>(pixel >> shift & 0xFFU);
        return static_cast<unsigned>(value + amount * (amount > 0 ? 0.6F * (255 - value) : 0.85F * value));
    };
    return opaquePixel(channel(16), channel(8), channel(0));
}

}  // namespace

ColourMap::ColourMap(Look look, ColourRange range) : look_(std::move(look)), range_(std::move(range)) {
    gradient_.reserve(gradientSteps);
    for (std::size_t step = 0; step < gradientSteps; ++step) {
        gradient_.push_back(look_.palette.at(look_.offset + static_cast<double>(step) / gradientSteps));
    }
}

bool ColourMap::paintsLike(const Look& look, const ColourRange& range) const {
    const bool sameFit =
        range.low == range_.low && range.scale == range_.scale && range.phase == range_.phase;
    if (look != look_) return false;
    if (look.mapping == Mapping::Histogram) return range.quantiles == range_.quantiles;
    return sameFit || (look.mapping == Mapping::Cyclic && look.relief == 0);
}

double ColourMap::positionOf(const Count& count) const {
    if (look_.mapping == Mapping::Cyclic) return count.smooth() / look_.cycleLength;
    return look_.density * (look_.mapping == Mapping::Fitted
                                ? range_.fittedPosition(count.smooth())
                                : range_.quantiles.fractionBelow(count.smooth()));
}

PixelGrid ColourMap::paint(GridView<Count> counts, int pictureHeight, int supersample) const {
    PixelGrid pixels(counts.size, look_.palette.interior);
    for (int y = 0; y < counts.size.height; ++y) {
        for (int x = 0; const Count& count : counts.row(y)) {
            if (count.escaped()) {
                const auto step = static_cast<std::int64_t>(positionOf(count) * gradientSteps);
                pixels.at(x, y) = gradient_[static_cast<std::size_t>(step) % gradientSteps];
            }
            ++x;
        }
    }
    if (look_.relief > 0) shade(pixels, counts, pictureHeight * supersample);
    return supersample == 1 ? pixels : shrunk(pixels, supersample);
}

// Treats the counts as a landscape lit from the top left.
void ColourMap::shade(PixelGrid& pixels, GridView<Count> counts, int pictureHeight) const {
    const Size size = counts.size;
    Grid<double> heights(size, std::nan(""));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; const Count& count : counts.row(y)) {
            if (count.escaped()) heights.at(x, y) = range_.fittedPosition(count.smooth());
            ++x;
        }
    }
    const auto slope = [&](int x0, int y0, int x1, int y1) {
        const double rise = (heights.at(x1, y1) - heights.at(x0, y0)) / (x1 - x0 + y1 - y0);
        return std::isnan(rise) ? 0.0F : static_cast<float>(rise * pictureHeight * 0.6);
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (std::isnan(heights.at(x, y))) continue;
            const float east = slope(std::max(x - 1, 0), y, std::min(x + 1, size.width - 1), y);
            const float south = slope(x, std::max(y - 1, 0), x, std::min(y + 1, size.height - 1));
            const float facing = (east + south) / std::sqrt(2 * (1 + east * east + south * south));
            pixels.at(x, y) = lit(pixels.at(x, y), facing * static_cast<float>(look_.relief));
        }
    }
}

}  // namespace mandelscope
