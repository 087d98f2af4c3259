#pragma once

// Private to core/lessons. It goes round Device, which would stop a mistake before the driver saw it.

#include <map>
#include <string>
#include <vector>

#include "core/compute/discovery.hpp"
#include "core/compute/opencl.hpp"
#include "core/lessons/host_data.hpp"
#include "core/lessons/launch.hpp"
#include "core/trace/clock.hpp"

namespace mandelscope {

/// One device's queue, kernel and buffers, for a trial. Failures throw cl::Error.
class Rig {
public:
    /// `guarded` follows each buffer with spare memory, in which a short overrun is caught and harmless.
    Rig(cl::Device device, cl::Context context, bool guarded);

    /// Returns the compiler's log. Throws DeviceError with that log if the source does not build.
    std::string build(const std::string& source, const std::string& options, const std::string& kernel);
    [[nodiscard]] std::size_t kernelGroupLimit() const;

    /// Copies every array to the device. The buffer of the result gets `resultCount` elements.
    void load(const HostData& data, const std::string& result, std::size_t resultCount, ReadCall readCall);
    /// Waits for the kernel, and returns its time.
    Duration launch(const Step& step);
    void readResult(const ReadBack& read, HostArray& to);
    [[nodiscard]] HostArray readWhole(const std::string& buffer, ElementType type);
    /// What was written past the end of a buffer, in words; empty if nothing was.
    [[nodiscard]] std::string overruns();

private:
    struct Memory {
        cl::Buffer buffer;
        std::size_t count = 0;
    };

    cl::Device device_;
    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Kernel kernel_;
    std::string options_;
    std::size_t guardCount_;
    std::map<std::string, Memory> memory_;
    std::string result_;
    ReadCall readCall_ = ReadCall::Buffer;
};

/// `count` rigs on this hardware: its sub-devices if it can be cut so, or else as many queues.
std::vector<Rig> makeRigs(const FoundDevice& whole, std::size_t count, bool guarded);

}  // namespace mandelscope
