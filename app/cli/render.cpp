#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <QFileInfo>
#include <QImage>
#include <QImageWriter>

#include "app/cli/commands.hpp"
#include "app/cli/session.hpp"
#include "app/files/npy_writer.hpp"
#include "core/colour/colour_map.hpp"
#include "core/mandelbrot/survey.hpp"

namespace mandelscope {
namespace {

struct RenderOptions {
    std::string re = "-0.75";
    std::string im = "0";
    std::string span = "2.5";
    std::optional<std::uint32_t> iterations;
    std::string size = "1920x1080";
    RenderSettings settings;
    std::string image;
    std::string counts;
    std::string owners;
    DeviceOptions devices;
};

void renderCommand(const RenderOptions& options) {
    FrameSpec frame{View(options.re, options.im, options.span), parseSize(options.size),
                    options.iterations.value_or(1)};
    checkLimits(frame, options.settings);
    if (frame.size.area() > mostPixelsHeld)
        throw InputError(fmt::format("size '{}' is above the limit of 16384 x 16384 pixels", options.size));
    const std::vector shape{static_cast<std::size_t>(frame.size.height),
                            static_cast<std::size_t>(frame.size.width)};
    Session session(options.devices);
    CountGrid counts(frame.size);
    FrameReport report;
    Duration reference{};
    Survey settled{frame.iterations};
    const Timing timing = session.await([&](Job& job) {
        Renderer renderer;
        if (!options.iterations || !options.image.empty())
            settled = survey(job, renderer, frame.view, frame.size, options.iterations, options.settings);
        frame.iterations = settled.iterations;
        return timeRuns(options.devices.repeat, [&] {
            report = renderer.render(job, frame, options.settings, counts);
            reference += report.reference;
            return report.run;
        });
    });

    if (!options.counts.empty()) {
        NpyWriter<double> file(QString::fromStdString(options.counts), shape);
        std::vector<double> smooth;
        for (const Count& count : counts.cells()) smooth.push_back(count.smooth());
        file.append(smooth);
        file.commit();
    }
    if (!options.owners.empty()) {
        NpyWriter<std::int32_t> file(QString::fromStdString(options.owners), shape);
        Grid<std::int32_t> owners(frame.size);
        report.paintOwners(owners);
        file.append(owners.cells());
        file.commit();
    }
    if (!options.image.empty()) {
        const QString path = QString::fromStdString(options.image);
        const PixelGrid pixels = ColourMap({}, settled.range).paint(counts.view(), frame.size.height);
        OutputFile file(path);
        QImageWriter writer(&file.device(), QFileInfo(path).suffix().toLatin1());
        if (!writer.write(QImage(reinterpret_cast<const uchar*>(pixels.cells().data()), frame.size.width,
                                 frame.size.height, QImage::Format_RGB32))) {
            throw InputError(
                fmt::format("cannot write '{}': {}", options.image, writer.errorString().toStdString()));
        }
        file.commit();
    }
    session.finish();

    if (options.devices.json) {
        QJsonObject json = timing.toJson();
        json["reference_ms"] = inMilliseconds(reference);
        json["iterations"] = static_cast<qint64>(frame.iterations);
        json["method"] = QString::fromStdString(report.describeMethods());
        printJson(json);
    } else {
        fmt::print("{}x{}, {} iterations, {}: {}", frame.size.width, frame.size.height, frame.iterations,
                   report.describeMethods(), timing.toText());
    }
}

}  // namespace

void addRenderCommand(CLI::App& program) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App* command =
        program.add_subcommand("render", "Compute one picture, and report how the devices shared it");
    command->add_option("--re", options->re, "The centre's real part")->type_name("X");
    command->add_option("--im", options->im, "The centre's imaginary part")->type_name("Y");
    command->add_option("--span", options->span, "The picture's height in the plane")->type_name("S");
    command->add_option("--iterations", options->iterations, "The iteration limit (default: automatic)")
        ->type_name("N");
    command->add_option("--size", options->size, "In pixels (default: 1920x1080)")->type_name("WxH");
    addChoice(*command, "--split", strategyNames, options->settings.strategy,
              "How the devices share the tiles");
    command->add_option("--tile", options->settings.tileSize, "A tile's side (default: 64)")
        ->type_name("PIXELS");
    addChoice(*command, "--kernel", kernelFormNames, options->settings.kernel, "The kernel");
    addChoice(*command, "--precision", precisionNames, options->settings.precision, "The number format");
    command->add_option("-o,--output", options->image, "Write the picture")->type_name("IMAGE");
    command->add_option("--counts", options->counts, "Write the smooth counts as float64")
        ->type_name("F.npy");
    command->add_option("--owners", options->owners, "Write each pixel's device as int32")
        ->type_name("F.npy");
    options->devices.addTo(*command);
    command->callback([options] { renderCommand(*options); });
}

}  // namespace mandelscope
