#include "core/fractal/plan/renderer.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/parallel.hpp"
#include "core/compute/ceilings.hpp"
#include "core/fractal/field/tile_launcher.hpp"
#include "core/fractal/reference/reference_orbit.hpp"

namespace mandelscope {

class Renderer::TileWorkload final : public Workload {
public:
    TileWorkload(FrameSpec frame, RenderSettings settings, std::map<int, Method> methods, Reference reference,
                 TileOrder order)
        : frame_(std::move(frame)),
          settings_(std::move(settings)),
          methods_(std::move(methods)),
          reference_(std::move(reference)),
          order_(std::move(order)) {}

    [[nodiscard]] std::string kind() const override {
        std::string kind = fmt::format("mandelbrot {} {}", nameOf(kernelFormNames, settings_.kernel),
                                       nameOf(precisionNames, settings_.precision));
        return kind + (resolvesPixels(frame_, false)  ? " shallow"
                       : resolvesPixels(frame_, true) ? " middle"
                                                      : " deep");
    }

    std::vector<Piece> cut(const SplitPlan& plan) override {
        tiles_ = order_.cut(plan);
        std::vector<Piece> pieces;
        pieces.reserve(tiles_.size());
        for (const TileRect& tile : tiles_) pieces.push_back(pieceFor(tile, frame_.size, plan.strategy));
        return pieces;
    }

    [[nodiscard]] std::string objection(const DeviceInfo& device) const override {
        const auto found = methods_.find(device.index);
        if (found == methods_.end()) return "it was switched on after this frame began";
        const Method method = found->second;
        if (method.doubles && !device.fp64) return "it has no fp64, and doubles were asked for";
        if (!method.perturbed) return {};
        const auto fits = [&](const auto& table) {
            return std::span(table->orbit).size_bytes() <= device.largestBuffer;
        };
        return (method.doubles ? fits(reference_.doubles) : fits(reference_.floats))
                   ? ""
                   : "the reference orbit is larger than its largest buffer";
    }

    [[nodiscard]] double mostWeight(const DeviceInfo& device) const override {
        return static_cast<double>(TileLauncher::mostPixels(device));
    }

    void prepare(Device& device) override { launcherFor(device); }

    void compute(Device& device, Lease& lease) override {
        std::vector<Rect> rects;
        for (const std::size_t piece : lease.pieces()) rects.push_back(tiles_[piece].rect);
        const std::vector<GridView<Count>> counts = launcherFor(device).compute(rects, lease);
        lease.claim(counts.size());
        const auto deliver = [&](std::size_t i) { order_.deliver(lease.pieces()[i], rects[i], counts[i]); };
        // A GPU fills memory several times faster than one core can copy it.
        constexpr std::size_t pixelsWorthAThread = 1U << 16U;
        const std::size_t threads =
            device.info().isCpu() ? 1 : counts.size() * rects.front().area() / pixelsWorthAThread;
        forEachInParallel(counts.size(), threads, deliver);
    }

    [[nodiscard]] const std::vector<TileRect>& tiles() const { return tiles_; }

    /// The same work with other tiles and another destination.
    [[nodiscard]] std::shared_ptr<TileWorkload> withOrder(TileOrder order) const {
        return std::make_shared<TileWorkload>(frame_, settings_, methods_, reference_, std::move(order));
    }

private:
    // Made anew for each lease, since another frame may have used the device's buffers in between.
    TileLauncher launcherFor(Device& device) const {
        return {device, frame_, settings_.kernel, methods_.at(device.info().index), reference_};
    }

    FrameSpec frame_;
    RenderSettings settings_;
    std::map<int, Method> methods_;
    Reference reference_;
    TileOrder order_;
    std::vector<TileRect> tiles_;
};

std::string FrameReport::describeMethods() const {
    std::set<std::string> names;
    for (const auto& [device, method] : methods) names.insert(method.describe());
    return fmt::format("{}", fmt::join(names, " and "));
}

void FrameReport::paintOwners(Grid<std::int32_t>& owners, int top) const {
    for (const LeaseRecord& lease : run.leases) {
        for (const std::size_t piece : lease.pieces)
            owners.fill(tiles[piece].rect.movedBy(0, -top), lease.device);
    }
}

Renderer::Renderer() = default;
Renderer::~Renderer() = default;

std::map<int, Method> Renderer::methodsFor(Job& job, const FrameSpec& frame, const RenderSettings& settings) {
    const bool speedMatters = settings.precision == Precision::Auto && doublesAreBetter(frame);
    std::map<int, Method> methods;
    for (const DeviceInfo& device : job.devices({.devices = settings.devices})) {
        DoubleSupport support{.present = device.fp64, .fast = device.fp64};
        if (speedMatters && device.fp64 && !device.isCpu()) {
            try {
                if (!fastDoublesByModel_.contains(device.model)) {
                    fastDoublesByModel_[device.model] = job.onDevice(device.index, hasFastDoubles);
                }
                support.fast = fastDoublesByModel_[device.model];
            } catch (const std::runtime_error&) {
                continue;  // The device has just been set aside, and the run will report why.
            }
        }
        methods[device.index] = chooseMethod(frame, settings, support);
    }
    return methods;
}

// Weighted slices are cut before any tile is computed, so a new device first does a sample of them.
void Renderer::measureUnknownSpeeds(Job& job, const FrameSpec& frame, const RenderSettings& settings,
                                    const TileWorkload& workload) {
    constexpr int samplesAcross = 6;
    constexpr int sampleSide = 32;
    const auto sample = [&frame](const SplitPlan& /*plan*/) {
        std::vector<TileRect> tiles;
        for (int row = 0; row < samplesAcross; ++row) {
            for (int column = 0; column < samplesAcross; ++column) {
                tiles.push_back({{frame.size.width * column / samplesAcross,
                                  frame.size.height * row / samplesAcross, sampleSide, sampleSide}});
            }
        }
        return tiles;
    };
    for (const DeviceInfo& device : job.devices({.devices = settings.devices})) {
        if (job.speed(device.index, workload.kind()) > 0 || !workload.objection(device).empty()) continue;
        try {
            job.run(workload.withOrder({.cut = sample, .deliver = [](auto&&...) {}}),
                    {.devices = {device.index}, .rehearsal = true});
        } catch (const std::runtime_error&) {
            continue;  // As above.
        }
    }
}

FrameReport Renderer::render(Job& job, const FrameSpec& frame, const RenderSettings& settings,
                             const TileOrder& order) {
    checkLimits(frame, settings);
    FrameReport report{.methods = methodsFor(job, frame, settings)};
    const auto uses = [&](Method method) {
        return std::ranges::any_of(report.methods, [&](const auto& entry) { return entry.second == method; });
    };
    const bool floats = uses({.doubles = false, .perturbed = true});
    const bool doubles = uses({.doubles = true, .perturbed = true});
    const std::string stage = job.stage().empty() ? "Rendering" : job.stage();
    Reference reference;
    if (floats || doubles) {
        const Instant start = Clock::now();
        if (!orbit_ || !orbit_->suits(frame)) {
            orbit_ = std::make_unique<ReferenceOrbit>(
                order.focus ? frame.view.centredOn(*order.focus, frame.size) : frame.view);
        }
        reference = orbit_->prepare(job, frame, floats, doubles);
        report.reference = Clock::now() - start;
    }

    RunOptions options = order.run;
    options.strategy = settings.strategy;
    options.devices = settings.devices;
    const auto workload = std::make_shared<TileWorkload>(
        frame, settings, report.methods, reference, TileOrder{.cut = order.cut, .deliver = order.deliver});
    if (settings.strategy == Strategy::Weighted) measureUnknownSpeeds(job, frame, settings, *workload);
    job.setStage(stage);
    report.run = job.run(workload, options);
    report.tiles = workload->tiles();
    return report;
}

FrameReport Renderer::render(Job& job, const FrameSpec& frame, const RenderSettings& settings,
                             CountGrid& counts, int top, const RunOptions& run) {
    const Rect area = Rect::covering(counts.size()).movedBy(0, top);
    return render(
        job, frame, settings,
        {.cut =
             [&](const SplitPlan& plan) { return Tiling(frame.size, area, settings.tileSize, plan).tiles(); },
         .deliver = [&](std::size_t /*tile*/, const Rect& rect,
                        GridView<Count> tile) { counts.paste(tile, rect.x, rect.y - top); },
         .run = run});
}

void Renderer::warmUp(Job& job, const RenderSettings& settings) {
    const View deep("0", "0", "1e-30");
    for (const FrameSpec& frame : {FrameSpec{View("0", "0", "1e-6"), {1, 1}}, FrameSpec{deep, {1, 1}},
                                   FrameSpec{deep, {1, 1}, mostIterations}}) {
        for (const auto& [index, method] : methodsFor(job, frame, settings)) {
            job.onDevice(index, [&, chosen = method](Device& device) {
                if (device.info().fp64 || !chosen.doubles)
                    TileLauncher::warmUp(device, settings.kernel, chosen);
            });
        }
    }
}

}  // namespace mandelscope
