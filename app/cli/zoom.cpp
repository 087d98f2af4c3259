#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <QRegularExpression>

#include "app/cli/commands.hpp"
#include "app/cli/picture_options.hpp"
#include "app/cli/session.hpp"
#include "app/export/film_export.hpp"
#include "core/trace/stopwatch.hpp"

namespace mandelscope {
namespace {

struct ZoomOptions {
    PictureOptions picture;
    int frames = 0;
    std::string range;
    std::string output;
    double framesPerSecond = 30;
    bool overlay = false;
    bool overwrite = false;
    DeviceOptions devices;
};

FrameRange parseFrameRange(const std::string& text, int frames) {
    const QRegularExpressionMatch match =
        QRegularExpression("^([0-9]{0,9}):([0-9]{0,9})$").match(QString::fromStdString(text));
    if (!match.hasMatch())
        throw InputError(fmt::format("--range '{}' is not A:B, as in 0:100 for the frames 0 to 99", text));
    return {match.captured(1).toInt(), match.captured(2).isEmpty() ? frames : match.captured(2).toInt()};
}

void zoomCommand(const ZoomOptions& options) {
    if (options.devices.repeat > 0)
        throw InputError("--repeat does not apply to a film; time one frame with render");
    auto [poster, name] = options.picture.chosen();
    poster.overlay = options.overlay;
    FilmExport order{.film = {poster, options.frames},
                     .name = name,
                     .path = QString::fromStdString(options.output),
                     .framesPerSecond = options.framesPerSecond,
                     .replace = options.overwrite};
    if (!options.range.empty()) order.range = parseFrameRange(options.range, options.frames);
    order.check();

    Session session(options.devices);
    options.picture.undoShear(session, order.film.last.scene);
    const Stopwatch watch(session.engine().trace());
    const FilmReport report = session.await([&](Job& job) { return exportFilm(job, order); });
    const Duration total = watch.lessCompilation();
    session.finish();
    const Timing timing{report.run, report.run.wall(), report.run.kernelTime()};
    if (options.devices.json) {
        QJsonObject json = timing.toJson();
        json["total_ms"] = inMilliseconds(total);
        json["rendered"] = report.rendered;
        json["kept"] = report.kept;
        printJson(json);
    } else {
        fmt::print("{} frames rendered, {} kept from before: {}", report.rendered, report.kept,
                   timing.toText());
    }
}

}  // namespace

void addZoomCommand(CLI::App& program) {
    const auto options = std::make_shared<ZoomOptions>();
    CLI::App* command =
        program.add_subcommand("zoom", "Render a film from the whole set to a place; run it again to resume");
    command->add_option("--frames", options->frames, "In the whole film")->required()->type_name("N");
    command->add_option("--range", options->range, "Only the frames A to B - 1, counted from 0")
        ->type_name("A:B");
    command
        ->add_option("-o,--output", options->output,
                     "A folder for PNG frames, or .mp4, .mkv, .mov, .webm or .avi")
        ->required()
        ->type_name("DIR|VIDEO");
    command->add_option("--fps", options->framesPerSecond, "A video's frames a second (default: 30)")
        ->type_name("X");
    command->add_flag("--overwrite", options->overwrite, "Replace another film's frames in the folder");
    command->add_flag("--overlay", options->overlay, "Colour, outline and number each device's slices");
    options->picture.addTo(*command);
    options->devices.addTo(*command);
    command->callback([options] { zoomCommand(*options); });
}

}  // namespace mandelscope
