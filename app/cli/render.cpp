#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/picture_options.hpp"
#include "app/cli/session.hpp"
#include "app/export/picture_export.hpp"

namespace mandelscope {
namespace {

struct RenderOptions {
    PictureOptions picture;
    bool overlay = false;
    std::string image;
    std::string counts;
    std::string owners;
    std::string location;
    DeviceOptions devices;
};

void renderCommand(const RenderOptions& options) {
    auto [poster, name] = options.picture.chosen();
    poster.overlay = options.overlay;
    PictureExport files(poster,
                        {QString::fromStdString(options.image), QString::fromStdString(options.counts),
                         QString::fromStdString(options.owners), QString::fromStdString(options.location)},
                        name);
    Session session(options.devices);
    Survey settled;
    FrameReport report;
    Duration reference{};
    Timing timing = session.await([&](Job& job) {
        Renderer renderer;
        settled = files.settle(job, renderer);
        reference = settled.reference;
        int rehearsals = options.devices.repeat;  // The warm-up, and all but the last of the repeats.
        return timeRuns(options.devices.repeat, [&] {
            report = rehearsals-- > 0 ? files.rehearse(job, renderer, settled)
                                      : files.write(job, renderer, settled);
            reference += report.reference;
            return report.run;
        });
    });
    session.finish();

    // The shares that are reported must be those that the files show.
    if (!options.owners.empty() || options.overlay) timing.run = report.run;
    if (options.devices.json) {
        QJsonObject json = timing.toJson();
        json["reference_ms"] = inMilliseconds(reference);
        json["iterations"] = static_cast<qint64>(settled.iterations);
        json["method"] = QString::fromStdString(report.describeMethods());
        printJson(json);
    } else {
        fmt::print("{}x{}, {} iterations, {}: {}", poster.size.width, poster.size.height, settled.iterations,
                   report.describeMethods(), timing.toText());
    }
}

}  // namespace

void addRenderCommand(CLI::App& program) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App* command =
        program.add_subcommand("render", "Compute one picture, and report how the devices shared it");
    options->picture.addTo(*command);
    command->add_option("-o,--output", options->image, "Write the picture; a PNG carries its location")
        ->type_name("IMAGE");
    command->add_flag("--overlay", options->overlay, "Tint and outline each device's tiles");
    command->add_option("--counts", options->counts, "Write the smooth counts as float64")
        ->type_name("F.npy");
    command->add_option("--owners", options->owners, "Write each pixel's device as int32")
        ->type_name("F.npy");
    command
        ->add_option("--save-location", options->location,
                     "Write the location: .mandel.toml, .kfr or .f3.toml")
        ->type_name("FILE");
    options->devices.addTo(*command);
    command->callback([options] { renderCommand(*options); });
}

}  // namespace mandelscope
