#include <array>
#include <cmath>

#include <fmt/core.h>

#include "app/files/locations/fractint.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

constexpr int fractintColours = 256;
/// One character is one channel, from 0 to 63.
constexpr std::string_view channelDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
using SixBitColour = std::array<int, 3>;

SixBitColour takeColour(std::string_view& text) {
    if (text.size() < 3 || text.substr(0, 3).find_first_not_of(channelDigits) != std::string_view::npos)
        throw InputError(fmt::format("colors has no colour at '{}'", excerpt(text)));
    const auto channel = [&](std::size_t i) { return static_cast<int>(channelDigits.find(text[i])); };
    const SixBitColour colour{channel(0), channel(1), channel(2)};
    text.remove_prefix(3);
    return colour;
}

// "<n>" stands for n even steps between its neighbours.
std::vector<SixBitColour> sixBitColours(std::string_view text) {
    std::vector<SixBitColour> colours{takeColour(text)};
    while (!text.empty()) {
        int steps = 0;
        if (const std::size_t end = text.find('>'); text.starts_with('<') && end != std::string_view::npos) {
            const double given = parseNumber(text.substr(1, end - 1), "in colors,");
            steps = static_cast<int>(checkedRange(given, 1, fractintColours, "in colors, the run"));
            text.remove_prefix(end + 1);
        }
        const SixBitColour from = colours.back();
        const SixBitColour to = takeColour(text);
        const int parts = steps + 1;
        for (int i = 1; i <= parts; ++i) {
            const auto mixed = [&](std::size_t c) {
                return (from.at(c) * (parts - i) + to.at(c) * i + parts / 2) / parts;
            };
            colours.push_back({mixed(0), mixed(1), mixed(2)});
        }
        if (colours.size() > fractintColours) throw InputError("colors lists more than 256 colours");
    }
    colours.resize(fractintColours, {40, 40, 40});
    return colours;
}

}  // namespace

Look fractintLook(const FractintEntry& entry) {
    std::vector<Pixel> colours;
    for (const SixBitColour& colour : sixBitColours(entry.text("colors"))) {
        const auto channel = [&](std::size_t c) {
            return static_cast<unsigned>((colour.at(c) * 255 + 31) / 63);
        };
        colours.push_back(opaquePixel(channel(0), channel(1), channel(2)));
    }
    // Counts go round the colours from number 1, and leave out number 0.
    constexpr double cycle = fractintColours - 1;
    // Fractint stops an orbit at radius 2, so its counts are about this much lower than ours.
    constexpr double countsToOurRadius = 3.5;
    Look look{.palette = Palette::evenlySpaced(entry.name, {colours.begin() + 1, colours.end()}),
              .mapping = Mapping::Cyclic,
              .cycleLength = cycle,
              .offset = 1 - (1 + countsToOurRadius) / cycle};

    const std::string_view inside = entry.text("inside", "1");
    double index = 0;
    if (inside == "maxiter" || inside == "-1")
        index = std::fmod(std::max(1.0, entry.number("maxiter", 0, "150")) - 1, cycle) + 1;
    else if (inside.find_first_not_of("0123456789") == std::string_view::npos)
        index = std::fmod(entry.number("inside", 0, "1"), fractintColours);
    look.palette.interior = colours.at(static_cast<std::size_t>(index));
    return look;
}

}  // namespace mandelscope
