#include "core/trace/bottleneck.hpp"

#include <algorithm>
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
        case Cause::Memory:
            return fmt::format(
                "Memory: the devices spent {:.0f} % of the time in kernels, which do little with each byte.",
                percent);
        case Cause::Kernels:
            return fmt::format("Kernels: the devices spent {:.0f} % of the time in them.", percent);
        case Cause::Arithmetic:
            break;
    }
    return fmt::format("Arithmetic: the devices spent {:.0f} % of the time in kernels.", percent);
}

// The side of the roofline's ridge on which the kernels of the busiest device lie.
Cause limitOfKernels(const RunReport& run, const std::map<int, Ridge>& ridges) {
    const DeviceShare& busiest = *std::ranges::max_element(
        run.devices, {}, [](const DeviceShare& device) { return device.spent.kernel; });
    const Effort& effort = busiest.spent.effort;
    if (effort.bytes <= 0) return Cause::Kernels;
    const double intensity = effort.flops / effort.bytes;
    if (const auto ridge = ridges.find(busiest.device); ridge != ridges.end()) {
        const double turn = effort.doubles ? ridge->second.doubles : ridge->second.floats;
        return intensity < turn ? Cause::Memory : Cause::Arithmetic;
    }
    // From a consumer GPU's doubles to its floats, real ridges lie between these.
    constexpr double lowestRidge = 0.6;
    constexpr double highestRidge = 100;
    return intensity < lowestRidge    ? Cause::Memory
           : intensity > highestRidge ? Cause::Arithmetic
                                      : Cause::Kernels;
}

/// Where the devices' time went, from the run's start to its end.
struct Accounts {
    explicit Accounts(const RunReport& of) : run(of) {
        for (const DeviceShare& device : run.devices) {
            if (!tookPart(device)) continue;
            const Duration working =
                device.spent.kernel + device.spent.transfer + device.spent.simulatedDelay;
            const Duration away = std::max(Duration::zero(), run.wall() - device.busy);
            const Duration compiling = std::min(device.spent.compilation, away);
            total += std::max(run.wall(), device.busy);
            withoutWork += away - compiling;
            overhead += std::max(Duration::zero(), device.busy - working);
            spent += {device.spent.kernel, device.spent.transfer, compiling, device.spent.simulatedDelay};
            if (idlest == nullptr || device.busy < idlest->busy) idlest = &device;
        }
    }

    [[nodiscard]] bool isEmpty() const { return idlest == nullptr || total <= Duration::zero(); }
    [[nodiscard]] Bottleneck blame(Cause cause, Duration time) const {
        const double share = inSeconds(time) / inSeconds(total);
        return {cause, share, sentenceFor(cause, share, run, *idlest)};
    }

    const RunReport& run;
    Duration total{};
    Duration withoutWork{};
    Duration overhead{};
    TimeSpent spent;
    const DeviceShare* idlest = nullptr;
};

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

Bottleneck findBottleneck(const RunReport& run, const std::map<int, Ridge>& ridges) {
    const Accounts accounts(run);
    const TimeSpent& spent = accounts.spent;
    if (accounts.isEmpty() || 4 * (spent.kernel + spent.simulatedDelay) < 3 * accounts.total)
        return largestLoss(run);
    return spent.simulatedDelay > spent.kernel ? accounts.blame(Cause::SimulatedDelay, spent.simulatedDelay)
                                               : accounts.blame(limitOfKernels(run, ridges), spent.kernel);
}

Bottleneck largestLoss(const RunReport& run) {
    const Accounts accounts(run);
    if (accounts.isEmpty()) return {.sentence = "There was nothing to compute."};
    // A device that is slowed on purpose stands for one that computes slowly, so that time is no loss.
    const auto [time, cause] = std::max({std::pair{accounts.withoutWork, Cause::Imbalance},
                                         {accounts.overhead, Cause::LaunchOverhead},
                                         {accounts.spent.transfer, Cause::Transfer},
                                         {accounts.spent.compilation, Cause::Compilation}});
    return accounts.blame(cause, time);
}

}  // namespace mandelscope
