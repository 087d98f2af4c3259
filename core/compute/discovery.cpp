#include "core/compute/discovery.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "core/compute/hardware.hpp"
#include "core/compute/opencl.hpp"

namespace mandelscope {
namespace {

constexpr int mostAutomaticParts = 4;

int unitsOfPart(const DeviceInfo& whole, int part, int parts) {
    return (whole.computeUnits + part) / parts;
}

/// Empty if the driver refuses.
std::vector<cl::Device> subDevicesOf(const FoundDevice& whole, int parts) {
    // Never released: PoCL frees a queue on its own thread, some time after we let go of it,
    // and crashes if the queue's sub-device has gone by then.
    static auto& made = *new std::map<std::pair<cl_device_id, int>, std::vector<cl::Device>>;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);

    cl::Device parent = whole.native->device;
    std::vector<cl::Device>& subDevices = made[{parent(), parts}];
    if (!subDevices.empty()) return subDevices;
    std::vector<cl_device_partition_property> counts{CL_DEVICE_PARTITION_BY_COUNTS};
    for (int part = 0; part < parts; ++part) counts.push_back(unitsOfPart(whole.info, part, parts));
    counts.insert(counts.end(), {CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0});
    try {
        parent.createSubDevices(counts.data(), &subDevices);
    } catch (const cl::Error&) {
        subDevices.clear();
    }
    return subDevices;
}

/// Empty if it cannot be cut so.
std::vector<FoundDevice> cutIntoParts(const FoundDevice& whole, int parts) {
    if (parts < 2 || parts > whole.info.mostParts) return {};
    std::vector<FoundDevice> result(static_cast<std::size_t>(parts), whole);
    for (int number = 1; FoundDevice & part : result) {
        part.info.division = Division::SubDevice;
        part.info.computeUnits = unitsOfPart(whole.info, number - 1, parts);
        part.info.name += fmt::format(" (part {} of {})", number, parts);
        part.info.label += fmt::format(" {}/{}", number++, parts);
    }
    if (!whole.native) return result;
    const std::vector<cl::Device> subDevices = subDevicesOf(whole, parts);
    if (subDevices.size() != result.size()) return {};
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i].native =
            std::make_shared<NativeDevice>(NativeDevice{subDevices[i], whole.native->platform});
    return result;
}

std::vector<FoundDevice> twoQueuesOf(const FoundDevice& whole) {
    std::vector<FoundDevice> queues(2, whole);
    for (int number = 1; FoundDevice & queue : queues) {
        queue.info.division = Division::Queue;
        queue.info.name += fmt::format(" (queue {} of one device)", number);
        queue.info.label += fmt::format(" queue {}", number++);
    }
    return queues;
}

std::vector<FoundDevice> divide(const FoundDevice& whole, int cpuParts, bool alone) {
    const DeviceInfo& info = whole.info;
    if (!info.skippedBecause.empty()) return {whole};
    if (cpuParts == automaticParts && alone) {
        const int parts = info.isCpu() ? std::min(info.mostParts, mostAutomaticParts) : 1;
        auto subDevices = cutIntoParts(whole, parts);
        return subDevices.empty() ? twoQueuesOf(whole) : subDevices;
    }
    if (cpuParts <= 1 || !info.isCpu()) return {whole};
    auto subDevices = cutIntoParts(whole, cpuParts);
    if (subDevices.empty()) {
        throw InputError(fmt::format("{} cannot be cut into {} sub-devices: {}", info.model, cpuParts,
                                     cpuParts > info.computeUnits
                                         ? fmt::format("it has {} compute units", info.computeUnits)
                                         : "its driver refuses"));
    }
    return subDevices;
}

}  // namespace

std::vector<FoundDevice> numberDevices(std::vector<FoundDevice> wholes, int cpuParts) {
    const auto isUsed = [](const FoundDevice& device) { return device.info.skippedBecause.empty(); };
    std::ranges::stable_partition(wholes, isUsed);
    const auto used = std::ranges::count_if(wholes, isUsed);

    std::vector<FoundDevice> devices;
    for (const FoundDevice& whole : wholes) {
        for (FoundDevice& device : divide(whole, cpuParts, used == 1)) {
            device.info.index = static_cast<int>(devices.size());
            devices.push_back(std::move(device));
        }
    }
    return devices;
}

std::vector<FoundDevice> findDevices(int cpuParts) {
    const auto askAll = [] {
        std::vector<FoundDevice> wholes = askDrivers();
        markRedundantDevices(wholes);
        return wholes;
    };
    return numberDevices(hardwareFoundBy(askAll), cpuParts);
}

}  // namespace mandelscope
