#include <CLI/CLI.hpp>

#include <QColor>
#include <QJsonArray>

#include "app/cli/commands.hpp"
#include "app/cli/session.hpp"
#include "app/files/locations/location_file.hpp"
#include "app/files/locations/palette_file.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {
namespace {

QJsonObject paletteJson(const Palette& palette) {
    QJsonArray colours;
    QJsonArray positions;
    for (const ColourStop& stop : palette.stops) {
        colours.append(QColor(stop.colour).name());
        positions.append(stop.position);
    }
    return {{"name", qString(palette.name)},
            {"interior", QColor(palette.interior).name()},
            {"colours", colours},
            {"positions", positions}};
}

QJsonObject placeJson(const Place& place) {
    const View& view = place.scene.view;
    const Look& look = place.scene.look;
    const std::optional<std::uint32_t> iterations = place.scene.iterations;
    QJsonArray notes;
    for (const std::string& note : place.notes) notes.append(qString(note));
    QJsonObject json{{"format", qString(place.format)},
                     {"name", qString(place.name)},
                     {"re", qString(view.re())},
                     {"im", qString(view.im())},
                     {"span", qString(view.span())},
                     {"iterations", iterations ? QJsonValue(static_cast<qint64>(*iterations)) : QJsonValue()},
                     {"rotation", view.rotationDegrees()},
                     {"mirrored", view.mirrored()},
                     {"notes", notes}};
    if (!place.hasLook) return json;
    json["palette"] = paletteJson(look.palette);
    json["colouring"] = QJsonObject{{"mapping", qString(nameOf(mappingNames, look.mapping))},
                                    {"density", look.density},
                                    {"cycle_length", look.cycleLength},
                                    {"offset", look.offset},
                                    {"relief", look.relief}};
    return json;
}

}  // namespace

void addInspectCommand(CLI::App& program) {
    const auto file = std::make_shared<std::string>();
    CLI::App* command =
        program.add_subcommand("inspect", "Print what a location or palette file holds, as JSON");
    command->add_option("FILE", *file, "A location, a PNG that carries one, or a palette")->required();
    command->add_flag("--json")->description("Changes nothing: the output is always JSON");
    command->callback([file] {
        const QString path = QString::fromStdString(*file);
        printJson(isPaletteFile(path) ? QJsonObject{{"palette", paletteJson(readPalette(path))}}
                                      : placeJson(readPlace(path)));
    });
}

}  // namespace mandelscope
