#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "app/files/locations/toml_formats.hpp"

namespace mandelscope {
namespace {

constexpr int locationVersion = 1;

std::string tomlString(std::string_view text) {
    std::ostringstream out;
    const toml::value<std::string> value{std::string(text)};
    out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string tomlColour(Pixel colour) {
    return fmt::format("\"#{:06x}\"", colour & 0xFFFFFFU);
}

std::string tomlArray(const std::vector<std::string>& items) {
    constexpr std::size_t perLine = 8;
    if (items.size() <= perLine) return fmt::format("[{}]", fmt::join(items, ", "));
    std::string text = "[";
    for (std::size_t i = 0; i < items.size(); ++i)
        text += (i % perLine == 0 ? "\n    " : " ") + items[i] + ",";
    return text + "\n]";
}

std::string paletteSection(const Palette& palette) {
    std::vector<Pixel> pixels;
    std::vector<std::string> colours;
    std::vector<std::string> positions;
    for (const ColourStop& stop : palette.stops) {
        pixels.push_back(stop.colour);
        colours.push_back(tomlColour(stop.colour));
        positions.push_back(fmt::format("{}", stop.position));
    }
    std::string text =
        fmt::format("\n[palette]\nname = {}\ninterior = {}\ncolours = {}\n", tomlString(palette.name),
                    tomlColour(palette.interior), tomlArray(colours));
    if (palette.stops != Palette::evenlySpaced({}, pixels).stops)
        text += "positions = " + tomlArray(positions) + "\n";
    return text;
}

std::string rangeSection(const ColourRange& range, bool withQuantiles) {
    std::string text =
        fmt::format("\n[range]\nlow = {}\nscale = {}\nphase = {}\n", range.low, range.scale, range.phase);
    if (!withQuantiles || range.quantiles.counts.size() < 2) return text;
    std::vector<std::string> counts;
    counts.reserve(range.quantiles.counts.size());
    for (const double count : range.quantiles.counts) counts.push_back(fmt::format("{}", count));
    return text + "quantiles = " + tomlArray(counts) + "\n";
}

Palette paletteIn(const toml::table& file) {
    const std::optional name = tomlValue<std::string>(file, "palette.name");
    Palette palette = Look().palette;
    if (const auto listed = file.at_path("palette.colours")) {
        if (!listed.is_array() || listed.as_array()->empty() || listed.as_array()->size() > mostColourStops)
            throw InputError(fmt::format("palette.colours must list 1 to {} colours", mostColourStops));
        std::vector<Pixel> colours;
        for (const toml::node& colour : *listed.as_array())
            colours.push_back(parseColour(excerpt(colour.value_or(std::string()))));
        palette = Palette::evenlySpaced(name.value_or(""), colours);
    } else if (name) {
        palette = builtInPalette(excerpt(*name));
    }
    if (const auto positions = file.at_path("palette.positions")) {
        if (!positions.is_array() || positions.as_array()->size() != palette.stops.size())
            throw InputError("palette.positions must list one number for each colour");
        double previous = 0;
        for (std::size_t i = 0; i < palette.stops.size(); ++i) {
            previous =
                checkedRange(positions[i].value_or(-1.0), previous, 1, "the next of palette.positions,");
            palette.stops[i].position = previous;
        }
    }
    if (const std::optional interior = tomlValue<std::string>(file, "palette.interior"))
        palette.interior = parseColour(excerpt(*interior));
    return palette;
}

void readColours(const toml::table& file, Scene& scene) {
    const auto number = [&](std::string_view path, double usual) {
        return tomlValue<double>(file, path).value_or(usual);
    };
    Look& look = scene.look;
    look.palette = paletteIn(file);
    if (const std::optional mapping = tomlValue<std::string>(file, "colouring.mapping"))
        look.mapping = valueNamed(mappingNames, excerpt(*mapping));
    look.density = number("colouring.density", look.density);
    look.cycleLength = number("colouring.cycle_length", look.cycleLength);
    look.offset = number("colouring.offset", look.offset);
    look.relief = number("colouring.relief", look.relief);
    checkLook(look);
    if (!file.contains("range")) return;
    ColourRange& range = scene.range.emplace();
    range.low = checkedRange(number("range.low", range.low), -1e12, 1e12, "range.low");
    range.scale = checkedRange(number("range.scale", range.scale), 1e-3, 1e12, "range.scale");
    range.phase = checkedRange(number("range.phase", range.phase), -1e6, 1e6, "range.phase");
    if (const toml::array* quantiles = file.at_path("range.quantiles").as_array()) {
        checkedRange(static_cast<double>(quantiles->size()), 2, Quantiles::mostCounts,
                     "the length of range.quantiles,");
        double previous = -1e3;
        for (const toml::node& count : *quantiles) {
            previous = checkedRange(count.value_or(-1e9), previous, 1e12, "the next of range.quantiles,");
            range.quantiles.counts.push_back(previous);
        }
    }
}

Place readOwnFormat(const toml::table& file) {
    const std::optional version = tomlValue<double>(file, "version");
    if (version > locationVersion) {
        throw InputError(
            fmt::format("it is in format version {}, from a newer Mandelscope; this one reads up to {}",
                        *version, locationVersion));
    }
    if (version != locationVersion)
        throw InputError(fmt::format("it lacks the line version = {}", locationVersion));

    const auto required = [&](std::string_view path) {
        if (std::optional text = tomlValue<std::string>(file, path)) return std::string(trimmed(*text));
        throw InputError(fmt::format("{} is missing", path));
    };
    Place place{.format = "Mandelscope", .hasLook = file.contains("colouring") || file.contains("palette")};
    place.name = tomlValue<std::string>(file, "name").value_or("");
    place.scene.view = View{required("view.re"), required("view.im"), required("view.span"),
                            tomlValue<double>(file, "view.rotation").value_or(0),
                            tomlValue<bool>(file, "view.mirrored").value_or(false)};
    if (file.at_path("view.iterations").value<std::string>() != "auto") {
        if (const std::optional iterations = tomlValue<double>(file, "view.iterations"))
            place.scene.iterations = checkedIterations(*iterations, "view.iterations");
    }
    if (const std::optional limit = tomlValue<double>(file, "view.resolved_limit"))
        place.scene.resolvedLimit = checkedIterations(*limit, "view.resolved_limit");
    readColours(file, place.scene);
    return place;
}

}  // namespace

Place parseTomlPlace(std::string_view text) {
    constexpr const char* unknown =
        "it is not a location of Mandelscope, Kalles Fraktaler, Fraktaler 3 or XaoS";
    // toml++ recurses once for each part of a dotted key, without a limit of its own.
    constexpr std::ptrdiff_t mostDots = 10'000;
    if (std::ranges::count(text, '.') > mostDots)
        throw InputError(fmt::format("{}: it has more than the limit of {} dots", unknown, mostDots));
    toml::table file;
    try {
        file = toml::parse(text);
    } catch (const toml::parse_error& error) {
        if (error.source().begin.line == 1 && !text.starts_with("program")) throw InputError(unknown);
        throw InputError(fmt::format("line {}: {}", error.source().begin.line, error.description()));
    }
    if (file["program"].value<std::string>() == "mandelscope") return readOwnFormat(file);
    if (isFraktaler3(file)) return readFraktaler3(file);
    throw InputError(unknown);
}

std::string locationText(const Scene& scene, std::string_view name) {
    const View& view = scene.view;
    const Look& look = scene.look;
    std::string text = fmt::format("program = \"mandelscope\"\nversion = {}\n", locationVersion);
    if (!name.empty()) text += fmt::format("name = {}\n", tomlString(name));
    text += fmt::format(
        "\n[view]\nre = \"{}\"\nim = \"{}\"\nspan = \"{}\"\nrotation = {}\nmirrored = {}\niterations = {}\n",
        view.re(), view.im(), view.span(), view.rotationDegrees(), view.mirrored(),
        scene.iterations ? std::to_string(*scene.iterations) : "\"auto\"");
    if (!scene.iterations && scene.resolvedLimit)
        text += fmt::format("resolved_limit = {}\n", *scene.resolvedLimit);
    text += fmt::format(
        "\n[colouring]\nmapping = \"{}\"\ndensity = {}\ncycle_length = {}\noffset = {}\nrelief = {}\n",
        nameOf(mappingNames, look.mapping), look.density, look.cycleLength, look.offset, look.relief);
    text += paletteSection(look.palette);
    if (scene.range) text += rangeSection(*scene.range, look.usesHistogram());
    return text;
}

}  // namespace mandelscope
