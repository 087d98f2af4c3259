#include "app/cli/picture_options.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "app/cli/session.hpp"
#include "app/files/locations/formats.hpp"
#include "app/files/locations/palette_file.hpp"
#include "app/files/shelves.hpp"

namespace mandelscope {
namespace {

Place placeToDraw(const std::string& file) {
    const QString path = QString::fromStdString(file);
    if (isPaletteFile(path))
        throw InputError(fmt::format("'{}' is a palette, not a location: give it to --palette", file));
    if (isLookFile(path))
        throw InputError(fmt::format("'{}' is a look, not a location: give it to --look", file));
    Place place = file.empty() ? Place() : readPlace(path);
    for (const std::string& note : place.notes) fmt::print(stderr, "mandelscope: note: {}\n", note);
    return place;
}

/// Empty if the text is a path: it has a dot or a slash, and names a file or nothing in the library.
std::optional<Look> namedOnShelf(Shelf shelf, const std::string& text) {
    const QString name = QString::fromStdString(text);
    const bool mayBePath = text.find_first_of("./") != std::string::npos;
    if (mayBePath && QFile::exists(name)) return std::nullopt;
    std::optional look = findOnShelf(shelf, name);
    if (look || mayBePath) return look;
    throw InputError(fmt::format("{} '{}' is not one of {}", shelf == Shelf::Looks ? "look" : "palette", text,
                                 namesOnShelf(shelf).join(", ").toStdString()));
}

void changeLook(Look& look, const PictureOptions& options) {
    if (options.look) {
        const std::optional named = namedOnShelf(Shelf::Looks, *options.look);
        look = named ? *named : readLook(QString::fromStdString(*options.look));
    }
    const std::optional named =
        options.palette ? namedOnShelf(Shelf::Palettes, *options.palette) : std::nullopt;
    if (options.paletteEntry && (named || !options.palette))
        throw InputError("--palette-entry needs a file for --palette");
    if (options.palette)
        look.palette = named ? named->palette
                             : readPalette(QString::fromStdString(*options.palette), options.paletteEntry);
    if (options.cycleLength) look.mapping = Mapping::Cyclic;
    look.mapping = options.mapping.value_or(look.mapping);
    look.density = options.density.value_or(look.density);
    look.cycleLength = options.cycleLength.value_or(look.cycleLength);
    look.offset = options.offset.value_or(look.offset);
    look.relief = options.relief.value_or(look.relief);
    checkLook(look);
}

}  // namespace

void PictureOptions::addTo(CLI::App& command) {
    const auto addText = [&](const char* flag, std::optional<std::string>& value, const char* type,
                             const char* help) {
        command
            .add_option_function<std::string>(
                flag, [&value](const std::string& text) { value = text; }, help)
            ->type_name(type);
    };
    const auto addNumber = [&](const char* flag, std::optional<double>& value, const char* type,
                               const char* help) {
        const auto set = [&value, flag](const std::string& text) { value = parseNumber(text, flag); };
        command.add_option_function<std::string>(flag, set, help)->type_name(type);
    };
    command.add_option("FILE", file, "A location, or a PNG that carries one; the options override it");
    addText("--re", re, "X", "The centre's real part");
    addText("--im", im, "Y", "The centre's imaginary part");
    addText("--span", span, "S", "The picture's height in the plane");
    addNumber("--rotation", rotation, "DEGREES", "Turns the picture clockwise, unless it is mirrored");
    addText("--iterations", iterations, "N|auto", "The iteration limit (default: auto)");
    addText("--name", name, "TEXT", "The place's name, kept in its location");
    command.add_option("--size", size, "In pixels (default: 1920x1080)")->type_name("WxH");
    command.add_option("--supersample", sampling.grid, "Average N x N samples for each pixel, up to 8")
        ->type_name("N");
    command.add_option("--samples", sampling.jittered, "Average jittered samples, up to 1024 a pixel")
        ->type_name("N");

    addText("--look", look, "NAME|FILE", "One of the library, or a file; the options below adjust its base");
    addText("--palette", palette, "NAME|FILE",
            "One of the library, or a .ugr, .ggr, .gpl, .map, .kfp or location file");
    addText("--palette-entry", paletteEntry, "NAME|N", "Which of a .ugr file's palettes");
    addNamedOption(command, "--mapping", "How counts become colours (default: fitted)",
                   listOfNames(mappingNames, "|"),
                   [this](const std::string& chosenName) { mapping = valueNamed(mappingNames, chosenName); });
    addNumber("--density", density, "X", "How often the palette repeats, unless cyclic (default: 1)");
    addNumber("--cycle-length", cycleLength, "N", "Iterations in one turn of the palette; implies cyclic");
    addNumber("--offset", offset, "TURNS", "Shifts the palette");
    addNumber("--relief", relief, "X", "Relief shading, from 0 to 1");

    addChoice(command, "--split", strategyNames, settings.strategy, "How the devices share the tiles");
    command.add_option("--tile", settings.tileSize, "A tile's side (default: 64)")->type_name("PIXELS");
    addChoice(command, "--kernel", kernelFormNames, settings.kernel, "The kernel");
    addChoice(command, "--precision", precisionNames, settings.precision, "The number format");
}

PictureOptions::Chosen PictureOptions::chosen() const {
    Poster poster{.sampling = sampling, .settings = settings};
    poster.size = parseSize(size);
    const Place place = placeToDraw(file);
    Scene& scene = poster.scene = place.framedFor(poster.size);
    const View filed = scene.view;
    scene.view = View{re.value_or(filed.re()), im.value_or(filed.im()), span.value_or(filed.span()),
                      rotation.value_or(filed.rotationDegrees()), filed.mirrored()};
    if (re || im || span) scene.forgetResolved();
    if (iterations == "auto") {
        scene.iterations.reset();
        scene.resolvedLimit.reset();
    } else if (iterations) {
        scene.iterations = checkedIterations(parseNumber(*iterations, "--iterations"), "--iterations");
    }
    changeLook(scene.look, *this);
    checkLimits(poster);
    return {poster, name.value_or(place.name)};
}

}  // namespace mandelscope
