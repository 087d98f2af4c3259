#include <CLI/CLI.hpp>

#include <QColor>
#include <QJsonArray>

#include "app/cli/commands.hpp"
#include "app/cli/session.hpp"
#include "app/files/locations/layer_numbers.hpp"
#include "app/files/locations/location_file.hpp"
#include "app/files/locations/look_file.hpp"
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

QJsonObject palettesJson(const std::vector<Palette>& palettes) {
    QJsonArray all;
    for (const Palette& palette : palettes) all.append(paletteJson(palette));
    return all.size() == 1 ? QJsonObject{{"palette", all.first()}} : QJsonObject{{"palettes", all}};
}

QJsonObject layerJson(const Layer& layer) {
    QJsonObject palette = paletteJson(layer.palette);
    palette.remove("interior");
    QJsonObject json{{"source", qString(nameOf(sourceNames, layer.source))},
                     {"blend", qString(nameOf(blendNames, layer.blend))},
                     {"visible", layer.visible},
                     {"palette", palette}};
    if (layer.source == Source::Counts) json["mapping"] = qString(nameOf(mappingNames, layer.mapping));
    for (const LayerNumber& number : layerNumbers) {
        if (number.matters(layer)) json[qString(number.key)] = layer.*number.member;
    }
    return json;
}

QJsonObject withLook(QJsonObject json, const Look& look) {
    json["palette"] = paletteJson(look.palette);
    json["colouring"] = QJsonObject{{"mapping", qString(nameOf(mappingNames, look.mapping))},
                                    {"density", look.density},
                                    {"cycle_length", look.cycleLength},
                                    {"offset", look.offset},
                                    {"relief", look.relief}};
    QJsonArray layers;
    for (const Layer& layer : look.layers) layers.append(layerJson(layer));
    if (!layers.empty()) json["layers"] = layers;
    return json;
}

QJsonObject placeJson(const Place& place) {
    const View& view = place.scene.view;
    const std::optional<std::uint32_t> iterations = place.scene.iterations;
    QJsonArray notes;
    for (const std::string& note : place.notes) notes.append(qString(note));
    const QJsonObject json{
        {"format", qString(place.format)},
        {"name", qString(place.name)},
        {"re", qString(view.re())},
        {"im", qString(view.im())},
        {"span", qString(view.span())},
        {"iterations", iterations ? QJsonValue(static_cast<qint64>(*iterations)) : QJsonValue()},
        {"rotation", view.rotationDegrees()},
        {"mirrored", view.mirrored()},
        {"notes", notes}};
    return place.hasLook ? withLook(json, place.scene.look) : json;
}

}  // namespace

void addInspectCommand(CLI::App& program) {
    const auto file = std::make_shared<std::string>();
    CLI::App* command =
        program.add_subcommand("inspect", "Print what a location, look or palette file holds, as JSON");
    command->add_option("FILE", *file, "A location, a picture that carries one, a look or a palette")
        ->required();
    command->add_flag("--json")->description("Changes nothing: the output is always JSON");
    command->callback([file] {
        const QString path = QString::fromStdString(*file);
        printJson(isPaletteFile(path) ? palettesJson(readPalettes(path))
                  : isLookFile(path)  ? withLook({}, readLook(path))
                                      : placeJson(readPlace(path)));
    });
}

}  // namespace mandelscope
