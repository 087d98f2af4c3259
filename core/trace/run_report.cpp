#include "core/trace/run_report.hpp"

#include <algorithm>

namespace mandelscope {

void TimeSpent::add(const TraceEvent& event) {
    if (event.activity == Activity::Kernel) *this += {.kernel = event.duration(), .effort = event.effort};
    if (event.activity == Activity::Transfer) transfer += event.duration();
    if (event.activity == Activity::Compilation) compilation += event.duration();
    if (event.activity == Activity::SimulatedDelay) simulatedDelay += event.duration();
}

TimeSpent& TimeSpent::operator+=(const TimeSpent& other) {
    kernel += other.kernel;
    transfer += other.transfer;
    compilation += other.compilation;
    simulatedDelay += other.simulatedDelay;
    effort = {effort.flops + other.effort.flops, effort.bytes + other.effort.bytes,
              effort.doubles || other.effort.doubles};
    return *this;
}

Duration RunReport::kernelTime() const {
    Duration longest{};
    for (const DeviceShare& share : devices) longest = std::max(longest, share.spent.kernel);
    return longest;
}

double RunReport::work() const {
    double total = 0;
    for (const DeviceShare& share : devices) total += share.work;
    return total;
}

double RunReport::weight() const {
    double total = 0;
    for (const DeviceShare& share : devices) total += share.weight;
    return total;
}

std::vector<int> RunReport::owners() const {
    std::vector<int> owners;
    for (const LeaseRecord& lease : leases) {
        for (const std::size_t piece : lease.pieces) {
            owners.resize(std::max(owners.size(), piece + 1), -1);
            owners[piece] = lease.device;
        }
    }
    return owners;
}

void RunReport::append(const RunReport& later) {
    if (devices.empty()) {
        *this = later;
    } else {
        end += later.wall();
        for (const DeviceShare& more : later.devices) {
            const auto share = std::ranges::find(devices, more.device, &DeviceShare::device);
            if (share == devices.end()) {
                devices.push_back(more);
                continue;
            }
            share->pieces += more.pieces;
            share->leases += more.leases;
            share->weight += more.weight;
            share->work += more.work;
            share->busy += more.busy;
            share->spent += more.spent;
            share->failed |= more.failed;
            if (!more.note.empty()) share->note = more.note;
        }
    }
    leases.clear();
}

}  // namespace mandelscope
