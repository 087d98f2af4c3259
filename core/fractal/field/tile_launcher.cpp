#include "core/fractal/field/tile_launcher.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

namespace mandelscope {
namespace {

using kernel_interface::patchSide;

// Setting a pixel up and storing its count costs about this many iterations.
constexpr double workPerPixel = 16;

int roundDownToPatch(int value) {
    return value & -patchSide;
}

// Patches lie on one grid for the whole picture, so a pixel has the same neighbours in any split.
Rect patchesCovering(const Rect& tile) {
    const int x = roundDownToPatch(tile.x);
    const int y = roundDownToPatch(tile.y);
    return {x, y, roundUp(tile.right() - x, patchSide), roundUp(tile.bottom() - y, patchSide)};
}

kernel_interface::Frame<double> describeFrame(const FrameSpec& frame, Method method,
                                              const Reference& reference) {
    const Wide right = frame.view.pixelRight(frame.size);
    const std::int32_t exponent = method.perturbed ? right.exponent : 0;
    const auto scaled = [&](Wide z) {
        z.exponent -= exponent;
        return kernel_interface::Complex<double>{narrow(z).real(), narrow(z).imag()};
    };
    const std::complex<double> centre = frame.view.roundedPointAt(frame.size.centre(), frame.size);
    return {.centre = scaled(method.perturbed ? frame.view.centreFrom(reference.centre)
                                              : widen(centre.real(), centre.imag())),
            .right = scaled(right),
            .down = scaled(frame.view.pixelDown(frame.size)),
            .halfWidth = frame.size.centre().x,
            .halfHeight = frame.size.centre().y,
            .exponent = exponent,
            .limit = static_cast<std::int32_t>(frame.iterations)};
}

kernel_interface::Frame<float> inFloats(const kernel_interface::Frame<double>& frame) {
    const auto rounded = [](kernel_interface::Complex<double> z) {
        return kernel_interface::Complex<float>{static_cast<float>(z.x), static_cast<float>(z.y)};
    };
    return {rounded(frame.centre),
            rounded(frame.right),
            rounded(frame.down),
            static_cast<float>(frame.halfWidth),
            static_cast<float>(frame.halfHeight),
            frame.exponent,
            frame.limit};
}

}  // namespace

/// What stays on a device from frame to frame.
struct TileLauncher::Memory {
    std::shared_ptr<const void> table;  ///< Declared before the buffers that may borrow its memory.
    Buffer orbit, wideOrbit, skips, reaches;
    std::int32_t lastPoint = 0;
    Buffer progressBuffer, tileBuffer, states, counts;
    kernel_interface::Progress progress;
    std::vector<Rect> tiles;
};

TileLauncher::Form TileLauncher::formFor(const DeviceInfo& info, KernelForm form, Method method) {
    const bool vectors = info.isCpu() && form == KernelForm::Tuned;
    Form chosen{
        .spec = {.defines = {{"DOUBLES", method.doubles}, {"WIDTH", vectors ? 16 : 1}}, .fixedShape = true},
        .groupSize = info.isCpu() ? 1U : 128U,
        .groupsPerUnit = info.isCpu() ? 1U : 8U,
        .stateBytes = vectors ? 8192U : 128U,
        .flopsPerStep = 7};
    const auto use = [&](const char* file, const char* name) {
        chosen.spec.file = fmt::format("fractal/{}.cl", file);
        chosen.spec.name = name;
    };
    if (method.perturbed) {
        use("deep", "deep");
        chosen.spec.defines.emplace_back("SKIPS", form == KernelForm::Tuned);
        chosen.flopsPerStep = 16;
    } else if (form == KernelForm::Plain) {
        use("plain", "plain");
        chosen.groupSize = info.isCpu() ? 64 : 256;
        chosen.groupsPerUnit = 64;
        chosen.stateBytes = 24;
        chosen.pullsWork = false;
        chosen.flopsPerStep = 8;
    } else if (vectors) {
        use("tuned_cpu", "tuned");
        // As many independent chains as the core's vector registers can hold.
        const int registersPerVector = (method.doubles ? 32 : 16) / std::clamp(info.floatVectorWidth, 8, 16);
        chosen.spec.defines.emplace_back("VECTORS", std::clamp(6 / registersPerVector, 2, 4));
    } else {
        use("tuned_gpu", "tuned");
    }
    return chosen;
}

std::size_t TileLauncher::mostPixels(const DeviceInfo& info) {
    const std::size_t wanted =
        info.isCpu() ? static_cast<std::size_t>(std::min(info.computeUnits, 16)) << 17U : 5U << 19U;
    return std::min(wanted, info.largestBuffer / sizeof(Count) / 2);
}

TileLauncher::TileLauncher(Device& device, const FrameSpec& frame, KernelForm form, Method method,
                           const Reference& reference)
    : device_(device),
      method_(method),
      form_(formFor(device.info(), form, method)),
      kernel_(device.kernel(form_.spec)),
      frame_(describeFrame(frame, method, reference)),
      memory_(device.remembered<Memory>("mandelbrot")),
      stepsPerSecond_(device.remembered<double>(
          fmt::format("mandelbrot {} {}", nameOf(kernelFormNames, form), method.describe()))) {
    const auto units = static_cast<std::size_t>(device.info().computeUnits);
    const std::size_t group = std::min(form_.groupSize, std::bit_floor(kernel_.maxGroupSize));
    shape_ = LaunchShape::line(units * form_.groupsPerUnit * form_.groupSize, group);

    const std::size_t countBytes = mostPixels(device.info()) * sizeof(Count);
    memory_.progressBuffer = device.scratch("mandelbrot progress", sizeof(memory_.progress));
    memory_.tileBuffer = device.scratch("mandelbrot tiles", 1024 * sizeof(Rect));
    memory_.states = device.scratch("mandelbrot states", shape_.global[0] * form_.stateBytes);
    memory_.counts = device.scratch("mandelbrot counts", countBytes);
    device.staging(countBytes);
    if (method.perturbed) method.doubles ? upload(reference.doubles) : upload(reference.floats);

    if (stepsPerSecond_ == 0) {
        // Drivers finish compiling in the first launch, so make that an empty one.
        memory_.progress = {};
        device.write(memory_.progressBuffer, std::as_bytes(std::span(&memory_.progress, 1)));
        launch({});
        device.finishWarmUp();
        // Low enough for the first launch to be short on any device.
        stepsPerSecond_ = 1e8 * static_cast<double>(units);
    }
}

void TileLauncher::warmUp(Device& device, KernelForm form, Method method) {
    const std::vector<Wide> orbit(3);
    const Reference reference{.floats = std::make_shared<ReferenceTable<float>>(orbit, std::stop_token()),
                              .doubles = std::make_shared<ReferenceTable<double>>(orbit, std::stop_token())};
    const TileLauncher launcher(device, {.size = {1, 1}}, form, method, reference);
}

template <typename Real>
void TileLauncher::upload(const std::shared_ptr<const ReferenceTable<Real>>& table) {
    if (memory_.table == table) return;
    const auto place = [&](Buffer& buffer, const auto& values) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
        buffer = {};
        // The parts of a CPU all read the host's one copy.
        buffer = device_.info().isCpu() ? device_.borrow(bytes, false) : device_.allocate(bytes.size());
        if (!device_.info().isCpu()) device_.write(buffer, bytes);
    };
    const auto replaced = std::exchange(memory_.table, nullptr);
    place(memory_.orbit, table->orbit);
    place(memory_.wideOrbit, table->wideOrbit);
    place(memory_.skips, table->skips);
    place(memory_.reaches, table->reaches);
    device_.finish();
    memory_.lastPoint = static_cast<std::int32_t>(table->wideOrbit.size() - 1);
    memory_.table = table;
}

void TileLauncher::launch(const kernel_interface::Launch& launch) {
    const auto floatFrame = inFloats(frame_);
    const Argument frame = method_.doubles ? Argument(frame_) : Argument(floatFrame);
    const Memory& m = memory_;
    if (method_.perturbed) {
        device_.launch(kernel_, shape_,
                       {frame, launch, m.progressBuffer, m.tileBuffer, m.states, m.counts, m.orbit,
                        m.wideOrbit, m.skips, m.reaches, m.lastPoint});
    } else {
        device_.launch(kernel_, shape_, {frame, launch, m.progressBuffer, m.tileBuffer, m.states, m.counts});
    }
}

// The steps that each work-item may take so that the launch lasts `seconds`, if `busy` of them have work.
std::uint32_t TileLauncher::budgetFor(double seconds, std::uint32_t busy) const {
    // However few work-items are busy, one of a GPU's gets no faster than this.
    constexpr double fastestGpuItem = 1e7;
    const double perItem =
        device_.info().isCpu()
            ? stepsPerSecond_ /
                  std::max<double>(busy, static_cast<double>(shape_.group[0]) * device_.info().computeUnits)
            : std::min(stepsPerSecond_ / busy, fastestGpuItem);
    const double fitsTheGroupCounter = 0x1p30 / static_cast<double>(shape_.group[0]);
    return static_cast<std::uint32_t>(std::clamp(perItem * seconds, 64.0, fitsTheGroupCounter));
}

// Launches again and again, each time with a budget that lasts a few milliseconds, since a kernel
// cannot be recalled. When the lease's time is up, tiles that no work-item has begun are dropped.
void TileLauncher::runUntilDone(kernel_interface::Launch& next, Lease& lease) {
    const auto items = static_cast<std::uint32_t>(shape_.global[0]);
    const std::uint32_t slotPixels = next.slotWidth * next.slotHeight;
    const Instant deadline = Clock::now() + lease.planned();
    const double seconds = std::clamp(1.25 * inSeconds(lease.planned()), 0.002, 0.010) / device_.slowdown();
    const auto realTime = [&] { return Clock::now() - device_.account().spent.simulatedDelay; };
    kernel_interface::Progress& progress = memory_.progress;

    for (std::uint32_t unfinished = 0;; lease.throwIfStopped()) {
        const std::uint32_t fresh = std::min(items, next.endPixel - next.firstPixel);
        next.resumes = unfinished > 0 ? 1 : 0;
        next.budget = budgetFor(seconds, unfinished > 0 ? unfinished : fresh);
        const kernel_interface::Progress before = progress;
        const auto steps = [&] { return progress.steps() - before.steps(); };
        const Instant start = realTime();
        launch(next);
        device_.read(memory_.progressBuffer, std::as_writable_bytes(std::span(&progress, 1)));
        device_.finish([&] {
            const double pixels = form_.pullsWork ? std::min(progress.nextPixel, next.endPixel) -
                                                        std::min(before.nextPixel, next.endPixel)
                                                  : fresh;
            return Effort{steps() * form_.flopsPerStep, pixels * sizeof(Count), method_.doubles};
        });
        const double took = inSeconds(realTime() - start);
        lease.addWork(steps());
        unfinished = progress.unfinished - before.unfinished;

        // A launch that was not full shows only that the device is at least this fast.
        const double shown = std::max(steps(), static_cast<double>(next.budget) * unfinished) / took;
        stepsPerSecond_ = std::max(shown, stepsPerSecond_ * std::min(1.0, 1.5 * seconds / took));

        const std::uint32_t begun = form_.pullsWork ? progress.nextPixel : next.firstPixel + items;
        if (Clock::now() > deadline)
            next.endPixel = std::min(next.endPixel, roundUp(std::max(begun, 1U), slotPixels));
        if (unfinished > 0) continue;
        if (begun >= next.endPixel) return;
        next.firstPixel = begun;
    }
}

std::vector<GridView<Count>> TileLauncher::compute(std::span<const Rect> tiles, Lease& lease) {
    Size slot;
    memory_.tiles.clear();
    for (const Rect& tile : tiles) {
        const Rect covered = patchesCovering(tile);
        const Size grown{std::max(slot.width, covered.width), std::max(slot.height, covered.height)};
        if (!memory_.tiles.empty() && grown.area() * (memory_.tiles.size() + 1) > mostPixels(device_.info()))
            break;
        slot = grown;
        memory_.tiles.push_back(covered);
    }
    const std::span<const std::byte> tileBytes = std::as_bytes(std::span(memory_.tiles));
    memory_.tileBuffer = device_.scratch("mandelbrot tiles", tileBytes.size());
    memory_.counts = device_.scratch("mandelbrot counts", memory_.tiles.size() * slot.area() * sizeof(Count));
    lease.throwIfStopped();
    static constexpr kernel_interface::Progress nothingYet;
    memory_.progress = nothingYet;
    device_.write(memory_.tileBuffer, tileBytes);
    device_.write(memory_.progressBuffer, std::as_bytes(std::span(&nothingYet, 1)));

    kernel_interface::Launch next{.endPixel = static_cast<std::uint32_t>(memory_.tiles.size() * slot.area()),
                                  .slotWidth = static_cast<std::uint32_t>(slot.width),
                                  .slotHeight = static_cast<std::uint32_t>(slot.height)};
    runUntilDone(next, lease);

    const std::span<std::byte> bytes = device_.staging(next.endPixel * sizeof(Count));
    device_.read(memory_.counts, bytes);
    device_.finish();

    std::vector<GridView<Count>> results;
    for (std::size_t i = 0; i * slot.area() < next.endPixel; ++i) {  // Not the tiles that were dropped.
        const GridView<Count> whole{reinterpret_cast<const Count*>(bytes.data()) + i * slot.area(), slot,
                                    slot.width};
        results.push_back(whole.part(tiles[i].movedBy(-memory_.tiles[i].x, -memory_.tiles[i].y)));
        lease.addWork(workPerPixel * static_cast<double>(tiles[i].area()));
    }
    return results;
}

}  // namespace mandelscope
