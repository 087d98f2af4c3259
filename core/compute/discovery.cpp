#include "core/compute/discovery.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "core/compute/opencl.hpp"

namespace mandelscope {
namespace {

constexpr int mostAutomaticParts = 4;

DeviceType typeOf(const cl::Device& device) {
    const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
    if ((type & CL_DEVICE_TYPE_GPU) != 0) return DeviceType::Gpu;
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceType::Cpu : DeviceType::Accelerator;
}

std::string busAddressOf(const cl::Device& device) {
    if (device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_pci_bus_info") == std::string::npos) return {};
    cl_device_pci_bus_info_khr bus{};
    device.getInfo(CL_DEVICE_PCI_BUS_INFO_KHR, &bus);
    return fmt::format("{}:{}:{}.{}", bus.pci_domain, bus.pci_bus, bus.pci_device, bus.pci_function);
}

FoundDevice inspect(const cl::Platform& platform, const cl::Device& device) {
    DeviceInfo info;
    info.model = device.getInfo<CL_DEVICE_NAME>();
    info.model.erase(info.model.find_last_not_of(' ') + 1);
    info.name = info.model;
    info.vendor = device.getInfo<CL_DEVICE_VENDOR>();
    info.platform = platform.getInfo<CL_PLATFORM_NAME>();
    info.driver = device.getInfo<CL_DRIVER_VERSION>();
    info.type = typeOf(device);
    info.label = deviceTypeNames.at(static_cast<std::size_t>(info.type)).description;
    info.computeUnits = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    info.clockMegahertz = static_cast<int>(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>());
    info.fp64 = device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
    info.sharesHostMemory = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0;
    info.floatVectorWidth = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>());
    info.globalMemory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
    info.largestBuffer = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    info.localMemory = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    info.constantMemory = device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
    info.maxGroupSize = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    const auto extents = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    std::copy_n(extents.begin(), std::min<std::size_t>(3, extents.size()), info.maxGroupExtent.begin());
    return {std::move(info), std::make_shared<NativeDevice>(NativeDevice{device}), busAddressOf(device),
            device.getInfo<CL_DEVICE_VENDOR_ID>()};
}

std::vector<FoundDevice> wholeDevices() {
    // While PoCL is starting for one thread, it hands another half-made devices.
    static std::mutex oneAtATime;
    const std::lock_guard lock(oneAtATime);
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error&) {
        return {};  // The loader reports "no driver" as an error.
    }
    std::vector<FoundDevice> found;
    for (const cl::Platform& platform : platforms) {
        try {
            std::vector<cl::Device> devices;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
            for (const cl::Device& device : devices) found.push_back(inspect(platform, device));
        } catch (const cl::Error&) {
            continue;  // A driver left over from removed hardware must not hide the working ones.
        }
    }
    return found;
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
    if (!subDevices.empty() || parts > whole.info.computeUnits) return subDevices;
    std::vector<cl_device_partition_property> counts{CL_DEVICE_PARTITION_BY_COUNTS};
    for (int part = 0; part < parts; ++part) counts.push_back((whole.info.computeUnits + part) / parts);
    counts.insert(counts.end(), {CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0});
    try {
        parent.createSubDevices(counts.data(), &subDevices);
    } catch (const cl::Error&) {
        subDevices.clear();
    }
    return subDevices;
}

std::vector<FoundDevice> cutIntoParts(const FoundDevice& whole, int parts) {
    std::vector<FoundDevice> result;
    for (const cl::Device& subDevice : subDevicesOf(whole, parts)) {
        FoundDevice& part = result.emplace_back(whole);
        part.native = std::make_shared<NativeDevice>(NativeDevice{subDevice});
        part.info.division = Division::SubDevice;
        part.info.computeUnits = static_cast<int>(subDevice.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
        part.info.name += fmt::format(" (part {} of {})", result.size(), parts);
        part.info.label += fmt::format(" {}/{}", result.size(), parts);
    }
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
        const int parts = info.isCpu() ? std::min(info.computeUnits, mostAutomaticParts) : 1;
        auto subDevices = parts > 1 ? cutIntoParts(whole, parts) : std::vector<FoundDevice>();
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

bool isSameHardware(const FoundDevice& a, const FoundDevice& b) {
    if (a.info.platform == b.info.platform || a.info.type != b.info.type) return false;
    if (a.info.isCpu()) return true;
    if (!a.busAddress.empty() && !b.busAddress.empty()) return a.busAddress == b.busAddress;
    return a.vendorId == b.vendorId;  // Drivers spell one card's name differently.
}

}  // namespace

void markRedundantDevices(std::vector<FoundDevice>& devices) {
    for (auto device = devices.begin(); device != devices.end(); ++device) {
        const auto twin = std::find_if(devices.begin(), device, [&](const FoundDevice& earlier) {
            return earlier.info.skippedBecause.empty() && isSameHardware(earlier, *device);
        });
        if (device->info.platform == "Oclgrind") {
            device->info.skippedBecause = "a simulator, hundreds of times slower than hardware";
        } else if (twin != device) {
            device->info.skippedBecause = "the same hardware is in use under " + twin->info.platform;
        }
    }
}

std::vector<FoundDevice> findDevices(int cpuParts) {
    std::vector<FoundDevice> wholes = wholeDevices();
    markRedundantDevices(wholes);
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

}  // namespace mandelscope
