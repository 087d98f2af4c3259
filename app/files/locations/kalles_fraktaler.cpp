#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include <fmt/ranges.h>

#include "app/files/locations/formats.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

constexpr double entriesInCycle = 1024;

/// Lines of "Key: value". The first of a key counts.
class KfrKeys {
public:
    explicit KfrKeys(std::string_view text) {
        for (const std::string_view line : partsOf(text, "\r\n")) {
            const std::size_t colon = line.find(':');
            if (colon != std::string_view::npos)
                values_.emplace(trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1)));
        }
    }

    [[nodiscard]] bool has(std::string_view key) const { return values_.contains(key); }
    [[nodiscard]] std::string_view text(std::string_view key, std::string_view usual = {}) const {
        return has(key) ? values_.at(key) : usual;
    }
    [[nodiscard]] double number(std::string_view key, double usual = 0) const {
        return has(key) ? parseNumber(text(key), key) : usual;
    }

private:
    std::map<std::string_view, std::string_view> values_;
};

// "loop/repeats|line/repeats|line...", where a line is "operator;operator;how they combine" and an operator
// is "abs x, abs y, negate x, negate y, power, factor's re, factor's im".
bool isPlainHybrid(std::string_view formula) {
    const auto isPlainStanza = [](std::string_view stanza) {
        const std::vector lines = partsOf(stanza, "|");
        if (lines.size() != 2) return false;
        std::vector<double> n;
        for (const std::string_view part : partsOf(lines[1], ",;"))
            n.push_back(parseNumber(part, "HybridFormula"));
        constexpr std::array<double, 7> square{0, 0, 0, 0, 2, 1, 0};
        // The second operator must vanish, and be added or subtracted.
        return n.size() == 15 && std::equal(square.begin(), square.end(), n.begin()) && n[12] == 0 &&
               n[13] == 0 && n[14] <= 1;
    };
    const std::vector stanzas = partsOf(formula, "/");
    return stanzas.size() > 1 && std::all_of(stanzas.begin() + 1, stanzas.end(), isPlainStanza);
}

void requirePlainFormula(const KfrKeys& keys) {
    const double type = keys.number("FractalType");
    const bool hybrid = keys.number("UseHybridFormula") != 0;
    // A hybrid takes the place of the type and the power.
    if (!hybrid || !isPlainHybrid(keys.text("HybridFormula"))) {
        for (int known = 1;
             const char* name : {"the Burning Ship", "the Buffalo", "the Celtic", "the Mandelbar"}) {
            if (type == known++) refuseFormula(fmt::format("{} (FractalType {})", name, type));
        }
        if (hybrid) refuseFormula(fmt::format("the hybrid '{}'", excerpt(keys.text("HybridFormula"))));
        if (type != 0) refuseFormula(fmt::format("FractalType {}", type));
        if (keys.number("Power", 2) != 2)
            refuseFormula(fmt::format("a Multibrot of Power {}", keys.number("Power")));
    }
    if (keys.number("SeedR") != 0 || keys.number("SeedI") != 0)
        refuseFormula("started from a seed other than 0 (SeedR, SeedI)");
}

std::vector<Pixel> blueGreenRedColours(const KfrKeys& keys, std::string_view key) {
    const std::vector channels = partsOf(keys.text(key), ",");
    if (channels.size() % 3 != 0 || channels.size() > 3 * mostColourStops)
        throw InputError(
            fmt::format("{} must list up to {} colours of three numbers each", key, mostColourStops));
    std::vector<Pixel> colours;
    for (std::size_t i = 0; i < channels.size(); i += 3) {
        colours.push_back(opaquePixel(parseChannel(channels[i + 2], key), parseChannel(channels[i + 1], key),
                                      parseChannel(channels[i], key)));
    }
    return colours;
}

Palette kfrPalette(const KfrKeys& keys) {
    Palette palette = Palette::evenlySpaced("Kalles Fraktaler", blueGreenRedColours(keys, "Colors"));
    if (palette.stops.empty()) throw InputError("it has no Colors");
    if (const std::vector interior = blueGreenRedColours(keys, "InteriorColor"); !interior.empty())
        palette.interior = interior.front();
    return palette;
}

void readKfrColouring(const KfrKeys& keys, Place& place) {
    Look& look = place.scene.look;
    place.hasLook = !keys.text("Colors").empty();
    if (place.hasLook) look.palette = kfrPalette(keys);
    if (place.hasLook && keys.number("ColorMethod") == 0) {
        look.mapping = Mapping::Cyclic;
        look.cycleLength = std::clamp(entriesInCycle * keys.number("IterDiv", 1), 1e-3, 1e12);
        const double turns = keys.number("ColorOffset") / entriesInCycle;
        look.offset = turns - std::floor(turns);
    }
    std::vector<std::string_view> lost;
    for (const char* key : {"ColorMethod", "MultiColor", "Slopes", "TextureEnabled", "UseOpenGL"}) {
        if (keys.number(key) != 0) lost.emplace_back(key);
    }
    for (const char* key : {"real", "imag", "BailoutNormPreset"}) {
        if (keys.number(key, 1) != 1) lost.emplace_back(key);
    }
    if (!lost.empty())
        place.notes.push_back(
            fmt::format("Its colouring is not reproduced in full ({}).", fmt::join(lost, ", ")));
}

std::string blueGreenRedText(Pixel colour) {
    return fmt::format("{},{},{},", colour & 0xFFU, colour >> 8U & 0xFFU, colour >> 16U & 0xFFU);
}

// The format spreads its colours evenly, so an uneven palette is sampled.
std::string kfrColoursText(const Palette& palette) {
    std::vector<Pixel> colours(palette.stops.size());
    std::ranges::transform(palette.stops, colours.begin(), &ColourStop::colour);
    if (palette.stops != Palette::evenlySpaced({}, colours).stops || colours.size() > 1024) {
        colours.clear();
        for (int i = 0; i < 256; ++i) colours.push_back(palette.at(i / 256.0));
    }
    std::string text;
    for (const Pixel colour : colours) text += blueGreenRedText(colour);
    return text;
}

}  // namespace

bool isKallesFraktaler(std::string_view text) {
    const KfrKeys keys(text);
    return std::ranges::any_of(
        std::array{"Re", "Im", "Zoom", "Iterations", "Colors", "FractalType", "HybridFormula"},
        [&](const char* key) { return keys.has(key); });
}

Place parseKallesFraktaler(std::string_view text) {
    const KfrKeys keys(text);
    requirePlainFormula(keys);
    const bool pointsUp = keys.number("ImagPointsUp") != 0;
    // Up to version 2.14 the angle was in radians, and turned the other way.
    const double angle = keys.number("RotateAngle", opposite(keys.number("Rotate")) * 180 / std::numbers::pi);
    const View home;
    Place place{.format = "Kalles Fraktaler"};
    place.scene.view = View{keys.text("Re", home.re()), keys.text("Im", home.im()),
                            keys.has("Zoom") ? spanOfZoom(keys.text("Zoom")) : home.span(),
                            pointsUp ? opposite(angle) : angle, !pointsUp};
    if (keys.has("Iterations"))
        place.scene.iterations = checkedIterations(keys.number("Iterations"), "Iterations");

    std::vector<std::string_view> missing{"Re", "Im", "Zoom"};
    std::erase_if(missing, [&](std::string_view key) { return keys.has(key); });
    if (!missing.empty())
        place.notes.push_back(
            fmt::format("It has no {}; the home view stands in.", fmt::join(missing, ", ")));
    if (keys.number("StretchAmount") != 0 || std::abs(keys.number("Ratio", 360) - 360) > 1e-3)
        place.notes.emplace_back("The picture was stretched; it is shown without the stretch.");
    if (keys.number("ExponentialMap") != 0)
        place.notes.emplace_back("The picture was an exponential map; it is shown flat.");
    readKfrColouring(keys, place);
    return place;
}

Palette parseKallesFraktalerPalette(std::string_view text) {
    return kfrPalette(KfrKeys(text));
}

std::string kallesFraktalerText(const Scene& scene, std::uint32_t iterations) {
    const View& view = scene.view;
    const Look& look = scene.look;
    // Only cyclic colouring carries over. For the others, a cycle of about the same length.
    const double cycle = look.mapping == Mapping::Cyclic || !scene.range
                             ? look.cycleLength
                             : 3 * scene.range->scale / look.density;
    // Keys that a file lacks keep their last values, so the formula is spelled out.
    return fmt::format(
        "Re: {}\r\nIm: {}\r\nZoom: {}\r\nIterations: {}\r\nRotateAngle: {}\r\nImagPointsUp: {:d}\r\n"
        "StretchAmount: 0\r\nFractalType: 0\r\nPower: 2\r\nUseHybridFormula: 0\r\n"
        "ColorMethod: 0\r\nSmooth: 1\r\nIterDiv: {}\r\nColorOffset: {}\r\nColors: {}\r\nInteriorColor: "
        "{}\r\n",
        view.re(), view.im(), zoomOfSpan(view.span()), iterations,
        view.mirrored() ? view.rotationDegrees() : opposite(view.rotationDegrees()), !view.mirrored(),
        cycle / entriesInCycle, std::lround(entriesInCycle * (look.offset - std::floor(look.offset))),
        kfrColoursText(look.palette), blueGreenRedText(look.palette.interior));
}

}  // namespace mandelscope
