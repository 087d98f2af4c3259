#include "core/lessons/rig.hpp"

#include <fmt/format.h>

namespace mandelscope {
namespace {

constexpr std::size_t wordBytes = sizeof(std::uint32_t);
/// Each buffer adds its number to this, so that copying one guard over another shows too.
constexpr std::uint32_t guardWord = 0x7FC0FACE;

cl::NDRange rangeOf(const std::vector<std::size_t>& sizes) {
    if (sizes.empty()) return cl::NullRange;
    if (sizes.size() == 1) return {sizes[0]};
    return sizes.size() == 2 ? cl::NDRange(sizes[0], sizes[1]) : cl::NDRange(sizes[0], sizes[1], sizes[2]);
}

}  // namespace

Rig::Rig(cl::Device device, cl::Context context, bool guarded)
    : device_(std::move(device)),
      context_(std::move(context)),
      queue_(context_, device_, CL_QUEUE_PROFILING_ENABLE),
      guardCount_(guarded ? 4096 : 0) {}

std::string Rig::build(const std::string& source, const std::string& options, const std::string& kernel) {
    if (std::exchange(options_, options) == options) return {};
    const cl::Program program(context_, source);
    try {
        program.build({device_}, options.c_str());
    } catch (const cl::BuildError& error) {
        throw DeviceError(describe(error), program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
    }
    kernel_ = cl::Kernel(program, kernel.c_str());
    return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_);
}

std::size_t Rig::kernelGroupLimit() const {
    return kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_);
}

void Rig::load(const HostData& data, const std::string& result, std::size_t resultCount, ReadCall readCall) {
    result_ = result;
    readCall_ = readCall;
    memory_.clear();
    for (std::uint32_t guard = guardWord; const auto& [name, array] : data.arrays()) {
        const std::size_t count = name == result ? resultCount : array.words.size();
        const bool mapped = name == result && readCall == ReadCall::Map;
        const cl::Buffer buffer(context_, CL_MEM_READ_WRITE | (mapped ? CL_MEM_ALLOC_HOST_PTR : 0),
                                (count + guardCount_) * wordBytes);
        queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, count * wordBytes, array.words.data());
        const std::vector guards(guardCount_, guard++);
        if (guardCount_ > 0)
            queue_.enqueueWriteBuffer(buffer, CL_TRUE, count * wordBytes, guardCount_ * wordBytes,
                                      guards.data());
        memory_[name] = {buffer, count};
    }
}

Duration Rig::launch(const Step& step) {
    for (cl_uint index = 0; const Step::Argument& argument : step.arguments) {
        if (const auto* name = std::get_if<std::string>(&argument)) {
            kernel_.setArg(index, memory_.at(*name).buffer);
        } else if (const auto* local = std::get_if<LocalBytes>(&argument)) {
            kernel_.setArg(index, cl::Local(local->bytes));
        } else if (const auto* whole = std::get_if<std::int32_t>(&argument)) {
            kernel_.setArg(index, *whole);
        } else {
            kernel_.setArg(index, std::get<float>(argument));
        }
        ++index;
    }
    cl::Event event;
    const Instant start = Clock::now();
    queue_.enqueueNDRangeKernel(kernel_, rangeOf(step.offset), rangeOf(step.global), rangeOf(step.group),
                                nullptr, &event);
    queue_.finish();
    event.wait();
    const Duration seen = Clock::now() - start;
    const DriverStamps stamps = stampsOf(event);
    return stamps.arePlausible(seen) ? Duration(stamps.end - stamps.start) : seen;
}

void Rig::readResult(const ReadBack& read, HostArray& to) {
    const Memory& from = memory_.at(result_);
    std::uint32_t* first = to.words.data() + read.to;
    if (readCall_ == ReadCall::Buffer) {
        queue_.enqueueReadBuffer(from.buffer, CL_TRUE, read.from * wordBytes, read.width * wordBytes, first);
    } else if (readCall_ == ReadCall::Rectangle) {
        queue_.enqueueReadBufferRect(from.buffer, CL_TRUE, {read.from * wordBytes, 0, 0}, {0, 0, 0},
                                     {read.width * wordBytes, read.rows, 1}, read.fromPitch * wordBytes, 0,
                                     read.toPitch * wordBytes, 0, first);
    } else {
        auto* mapped = static_cast<std::uint32_t*>(
            queue_.enqueueMapBuffer(from.buffer, CL_TRUE, CL_MAP_READ, 0, from.count * wordBytes));
        for (std::size_t row = 0; row < read.rows; ++row)
            std::copy_n(mapped + read.from + row * read.fromPitch, read.width, first + row * read.toPitch);
        queue_.enqueueUnmapMemObject(from.buffer, mapped);
        queue_.finish();
    }
}

HostArray Rig::readWhole(const std::string& buffer, ElementType type) {
    const Memory& from = memory_.at(buffer);
    HostArray array{type, std::vector<std::uint32_t>(from.count)};
    queue_.enqueueReadBuffer(from.buffer, CL_TRUE, 0, from.count * wordBytes, array.words.data());
    return array;
}

std::string Rig::overruns() {
    if (guardCount_ == 0) return {};
    std::vector<std::uint32_t> guards(guardCount_);
    for (std::uint32_t guard = guardWord; const auto& [name, from] : memory_) {
        queue_.enqueueReadBuffer(from.buffer, CL_TRUE, from.count * wordBytes, guardCount_ * wordBytes,
                                 guards.data());
        const std::size_t written =
            guardCount_ - static_cast<std::size_t>(std::ranges::count(guards, guard++));
        if (written > 0) {
            return fmt::format("The kernel wrote {}{} element{} past the end of `{}`.",
                               guards.back() != guard - 1 ? "at least " : "", withSeparators(written),
                               written == 1 ? "" : "s", name);
        }
    }
    return {};
}

std::vector<Rig> makeRigs(const FoundDevice& whole, std::size_t count, bool guarded) {
    std::vector<Rig> rigs;
    if (count > 1 && whole.info.isCpu()) {
        try {
            for (const FoundDevice& part : findDevices(static_cast<int>(count))) {
                if (part.info.division == Division::SubDevice && part.info.platform == whole.info.platform &&
                    rigs.size() < count)
                    rigs.emplace_back(part.native->device, cl::Context(part.native->device), guarded);
            }
        } catch (const InputError&) {
            rigs.clear();  // It has too few cores, so queues stand in.
        }
    }
    const cl::Context context(whole.native->device);
    while (rigs.size() < count) rigs.emplace_back(whole.native->device, context, guarded);
    return rigs;
}

}  // namespace mandelscope
