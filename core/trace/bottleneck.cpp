#include "core/trace/bottleneck.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

namespace mandelscope {
namespace {

double meanIdleShare(const RunReport& run) {
    double sum = 0;
    for (const DeviceShare& device : run.devices) sum += tookPart(device) ? idleShare(run, device) : 0;
    return sum / static_cast<double>(std::ranges::count_if(run.devices, tookPart));
}

std::string sentenceFor(Cause cause, double share, const RunReport& run, const DeviceShare& idlest) {
    const double percent = 100 * share;
    switch (cause) {
        case Cause::Imbalance:
            return fmt::format("Imbalance: device {} was idle for {:.0f} % of the time.", idlest.device,
                               100 * idleShare(run, idlest));
        case Cause::LaunchOverhead:
            return fmt::format(
                "Launch overhead: the devices were idle for {:.0f} % of the time, mostly while work was "
                "started and collected.",
                100 * meanIdleShare(run));
        case Cause::Transfer:
            return fmt::format("Transfer: {:.0f} % of the devices' time went on moving data.", percent);
        case Cause::Compilation:
            return fmt::format("Compilation: {:.0f} % of the devices' time went on building kernels.",
                               percent);
        case Cause::SimulatedDelay:
            return fmt::format("Simulated slow-down: {:.0f} % of the devices' time was spent held back.",
                               percent);
        case Cause::Arithmetic:
            break;
    }
    return fmt::format("Arithmetic: the devices spent {:.0f} % of the time in kernels.", percent);
}

}  // namespace

bool tookPart(const DeviceShare& device) {
    return device.note.empty() || device.pieces > 0;
}

bool isPartOf(const RunReport& run, const TraceEvent& event) {
    return event.job == run.job && event.end > run.start && event.start < run.end;
}

double idleShare(const RunReport& run, const DeviceShare& device) {
    const TimeSpent& spent = device.spent;
    const Duration occupied = spent.kernel + spent.transfer + spent.simulatedDelay;
    return run.wall() > Duration::zero()
               ? std::clamp(1 - inSeconds(occupied) / inSeconds(run.wall()), 0.0, 1.0)
               : 0;
}

Bottleneck findBottleneck(const RunReport& run) {
    Duration total{};
    Duration withoutWork{};
    Duration overhead{};
    TimeSpent spent;
    const DeviceShare* idlest = nullptr;
    for (const DeviceShare& device : run.devices) {
        if (!tookPart(device)) continue;
        const Duration working = device.spent.kernel + device.spent.transfer + device.spent.simulatedDelay;
        const Duration away = std::max(Duration::zero(), run.wall() - device.busy);
        const Duration compiling = std::min(device.spent.compilation, away);
        total += std::max(run.wall(), device.busy);
        withoutWork += away - compiling;
        overhead += std::max(Duration::zero(), device.busy - working);
        spent += {device.spent.kernel, device.spent.transfer, compiling, device.spent.simulatedDelay};
        if (idlest == nullptr || device.busy < idlest->busy) idlest = &device;
    }
    if (idlest == nullptr || total <= Duration::zero()) return {.sentence = "There was nothing to compute."};

    // A device that is slowed on purpose stands for one that computes slowly, so that time is no loss.
    const std::array<std::pair<Duration, Cause>, 4> losses{{{withoutWork, Cause::Imbalance},
                                                            {overhead, Cause::LaunchOverhead},
                                                            {spent.transfer, Cause::Transfer},
                                                            {spent.compilation, Cause::Compilation}}};
    auto [time, cause] = std::ranges::max(losses);
    if (4 * (spent.kernel + spent.simulatedDelay) >= 3 * total) {
        cause = spent.simulatedDelay > spent.kernel ? Cause::SimulatedDelay : Cause::Arithmetic;
        time = std::max(spent.kernel, spent.simulatedDelay);
    }
    const double share = inSeconds(time) / inSeconds(total);
    return {cause, share, sentenceFor(cause, share, run, *idlest)};
}

}  // namespace mandelscope
