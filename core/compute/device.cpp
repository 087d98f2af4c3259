#include "core/compute/device.hpp"

#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/compute/opencl.hpp"
#include "core/compute/program_cache.hpp"

namespace mandelscope {
namespace {

// Some drivers number their events instead of timing them.
bool keepsTime(const cl::Context& context, const cl::CommandQueue& queue) {
    const cl_int word = 0;
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, sizeof word);
    cl::Event event;
    const Instant start = Clock::now();
    queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, sizeof word, &word, nullptr, &event);
    queue.finish();
    return stampsOf(event).arePlausible(Clock::now() - start);
}

// Drivers answer a launch past these limits with a bare code, or abort.
void checkLimits(const DeviceInfo& info, const Kernel& kernel, const LaunchShape& shape,
                 std::initializer_list<Argument> arguments) {
    const std::string& name = kernel.native->name;
    const std::size_t groupSize = shape.group[0] * shape.group[1] * shape.group[2];
    if (groupSize == 0 || groupSize > kernel.maxGroupSize) {
        throw InputError(fmt::format("a work-group of {} is outside the limit of 1 to {} for {} on {}",
                                     groupSize, kernel.maxGroupSize, name, info.name));
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (shape.group[axis] > info.maxGroupExtent[axis] || shape.global[axis] % shape.group[axis] != 0) {
            throw InputError(fmt::format("{} cannot run {} work-items in groups of {} along axis {} on {}",
                                         name, shape.global[axis], shape.group[axis], axis, info.name));
        }
    }
    std::size_t localBytes = kernel.native->ownLocalBytes;
    for (const Argument& argument : arguments) localBytes += argument.localBytes;
    if (localBytes > info.localMemory) {
        throw InputError(fmt::format("{} needs {} bytes of local memory; the limit on {} is {}", name,
                                     localBytes, info.name, info.localMemory));
    }
}

}  // namespace

struct Device::Driver {
    struct Command {
        TraceEvent event;
        cl::Event handle;
        std::optional<Instant> seenDone;  ///< Only if the host waited for this very command.
    };

    Driver(const cl::Device& device, const DeviceInfo& info)
        : context(device),
          stampedQueue(context, device, CL_QUEUE_PROFILING_ENABLE),
          programs(context, device, info),
          timedByHost(!keepsTime(context, stampedQueue)) {}

    void releaseStaging() {
        if (!staging.empty())
            stampedQueue.enqueueUnmapMemObject(stagingBuffer, std::exchange(staging, {}).data());
        stampedQueue.finish();
    }

    cl::Context context;
    cl::CommandQueue stampedQueue;
    cl::CommandQueue bareQueue;  ///< Made only when tracing is switched off.
    ProgramCache programs;
    bool timedByHost;  ///< Then each command is waited for before the next is given.
    cl::Buffer stagingBuffer;
    std::span<std::byte> staging;
    std::vector<Command> pending;
    bool tracing = true;

    cl::CommandQueue& queue() { return tracing ? stampedQueue : bareQueue; }
};

Device::Device(FoundDevice found, std::shared_ptr<TraceLog> trace)
    : found_(std::move(found)), trace_(std::move(trace)) {}

Device::~Device() {
    if (!driver_) return;
    try {
        driver_->releaseStaging();
    } catch (const cl::Error&) {
        driver_->staging = {};  // A lost device cannot unmap; releasing its context frees the memory.
    }
}

Device::Driver& Device::driver() {
    if (!found_.native) throw DeviceError("its driver was not started");
    if (!driver_) awaitDriver([&] { driver_ = std::make_unique<Driver>(found_.native->device, info()); });
    return *driver_;
}

void Device::awaitDriver(const std::function<void()>& call) {
    std::string fault;
    unansweredSince_ = Clock::now();
    try {
        if (!abandoned_) call();
    } catch (const cl::Error& error) {
        fault = describe(error);
        // Unwinding frees host memory that earlier commands may still use. The first fault is the one to
        // tell.
        if (driver_ && clFinish(driver_->queue()()) == CL_SUCCESS) driver_->pending.clear();
    }
    unansweredSince_ = Instant();
    if (abandoned_) throw DeviceError("it stopped answering");
    if (!fault.empty()) throw DeviceError(fault);
}

std::optional<Instant> Device::unansweredSince() const {
    const Instant since = unansweredSince_;
    return since == Instant() ? std::nullopt : std::optional(since);
}

void Device::beginTask(JobId job, LeaseId lease, std::stop_token stop) {
    job_ = job;
    lease_ = lease;
    stop_ = std::move(stop);
    account_ = {};
    Driver& own = driver();
    own.tracing = trace_->enabled();
    if (own.queue()() == nullptr) {
        awaitDriver([&] { own.bareQueue = cl::CommandQueue(own.context, found_.native->device); });
    }
}

Kernel Device::kernel(const KernelSpec& spec) {
    ProgramCache& programs = driver().programs;
    if (const Kernel* built = programs.find(spec)) return *built;
    const Instant start = Clock::now();
    Kernel built = programs.build(spec);
    recordCompilation(spec.file, start);
    return built;
}

Buffer Device::allocate(std::size_t bytes) {
    if (bytes > info().largestBuffer) {
        throw DeviceError(fmt::format("it is out of memory: a buffer of {} bytes is above its limit of {}",
                                      bytes, info().largestBuffer));
    }
    const cl::Context& context = driver().context;
    Buffer made{std::make_shared<NativeBuffer>(), bytes};
    awaitDriver([&] {
        made.native->buffer = cl::Buffer(context, CL_MEM_READ_WRITE, std::max<std::size_t>(bytes, 1));
    });
    return made;
}

Buffer Device::scratch(const std::string& name, std::size_t bytes) {
    Buffer& kept = scratch_[name];
    if (!kept.native || kept.bytes < bytes) {
        kept = {};
        kept = allocate(bytes);
    }
    return kept;
}

void Device::dropSpareScratch() {
    const auto isSpare = [](const auto& named) {
        constexpr std::size_t large = 8U << 20U;
        return named.second.bytes > large && named.second.native.use_count() == 1;
    };
    awaitDriver([&] { std::erase_if(scratch_, isSpare); });
}

Buffer Device::borrow(std::span<const std::byte> memory, bool writable) {
    if (memory.empty()) return allocate(0);
    const cl::Context& context = driver().context;
    const cl_mem_flags flags = CL_MEM_USE_HOST_PTR | (writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    Buffer made{std::make_shared<NativeBuffer>(), memory.size()};
    awaitDriver([&] {
        made.native->buffer =
            cl::Buffer(context, flags, memory.size(), const_cast<std::byte*>(memory.data()));
    });
    return made;
}

std::span<std::byte> Device::staging(std::size_t bytes) {
    Driver& own = driver();
    if (own.staging.size() < bytes) {
        awaitDriver([&] {
            own.releaseStaging();
            own.stagingBuffer = cl::Buffer(own.context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
            void* mapped = own.stampedQueue.enqueueMapBuffer(own.stagingBuffer, CL_TRUE,
                                                             CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
            own.staging = {static_cast<std::byte*>(mapped), bytes};
        });
    }
    return own.staging.first(bytes);
}

template <typename Enqueue>
void Device::enqueue(std::string name, Activity activity, Effort effort, Enqueue&& command, bool mayCompile) {
    Driver& own = driver();
    Driver::Command pending{{.name = std::move(name),
                             .activity = activity,
                             .lane = info().index,
                             .queued = Clock::now(),
                             .effort = effort}};
    awaitDriver([&] { std::forward<Enqueue>(command)(own.queue(), &pending.handle); });
    own.pending.push_back(std::move(pending));
    if (!own.timedByHost || !own.tracing) return;
    awaitCommands(mayCompile);
    own.pending.back().seenDone = Clock::now();
}

void Device::write(const Buffer& to, std::span<const std::byte> from, std::size_t offset) {
    if (from.empty()) return;
    enqueue("write", Activity::Transfer, {.bytes = static_cast<double>(from.size())},
            [&](cl::CommandQueue& queue, cl::Event* event) {
                queue.enqueueWriteBuffer(to.native->buffer, CL_FALSE, offset, from.size(), from.data(),
                                         nullptr, event);
            });
}

void Device::read(const Buffer& from, std::span<std::byte> to, std::size_t offset) {
    if (to.empty()) return;
    enqueue("read", Activity::Transfer, {.bytes = static_cast<double>(to.size())},
            [&](cl::CommandQueue& queue, cl::Event* event) {
                queue.enqueueReadBuffer(from.native->buffer, CL_FALSE, offset, to.size(), to.data(), nullptr,
                                        event);
            });
}

void Device::launch(const Kernel& kernel, const LaunchShape& shape, std::initializer_list<Argument> arguments,
                    Effort effort) {
    try {
        checkLimits(info(), kernel, shape, arguments);
    } catch (const InputError&) {
        finish();  // Unwinding frees host memory that earlier commands may still use.
        throw;
    }
    cl::Kernel& native = kernel.native->kernel;
    enqueue(
        kernel.native->name, Activity::Kernel, effort,
        [&](cl::CommandQueue& queue, cl::Event* event) {
            for (cl_uint index = 0; const Argument& argument : arguments) {
                if (argument.buffer != nullptr) {
                    native.setArg(index++, argument.buffer->buffer);
                } else if (argument.value.empty()) {
                    native.setArg(index++, cl::Local(argument.localBytes));
                } else {
                    native.setArg(index++, argument.value.size(), argument.value.data());
                }
            }
            const auto range = [](const std::array<std::size_t, 3>& n) {
                return cl::NDRange(n[0], n[1], n[2]);
            };
            queue.enqueueNDRangeKernel(native, cl::NullRange, range(shape.global), range(shape.group),
                                       nullptr, event);
        },
        !std::exchange(kernel.native->launched, true));
}

void Device::awaitCommands(bool mayCompile) {
    awaitDriver([&] {
        // A compiler gets a minute before the watchdog starts to count.
        if (mayCompile) unansweredSince_ = Clock::now() + std::chrono::minutes(1);
        driver_->queue().finish();
        for (const Driver::Command& command : driver_->pending) {
            const cl_int status = command.handle.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
            if (status < 0) throw cl::Error(status, "a queued command");
        }
    });
}

void Device::finishUntraced() {
    awaitCommands(true);
    driver_->pending.clear();
}

void Device::finishWarmUp() {
    if (driver().pending.empty()) return;
    const std::string name = driver_->pending.back().event.name;
    const Instant start = driver_->pending.front().event.queued;
    finishUntraced();
    recordCompilation("first launch of " + name, start);
}

void Device::recordCompilation(const std::string& what, Instant start) {
    record({.name = fmt::format("{} for device {}", what, info().index),
            .activity = Activity::Compilation,
            .queued = start,
            .start = start,
            .end = Clock::now()});
}

Duration Device::finish(const std::function<Effort()>& effort) {
    Driver& own = driver();
    if (own.pending.empty()) return {};
    awaitCommands(false);
    const Instant seenDone = Clock::now();
    std::vector<Driver::Command> commands = std::exchange(own.pending, {});
    const Instant firstQueued = commands.front().event.queued;
    const Duration kernelBefore = account_.spent.kernel;
    Instant previousEnd = firstQueued;
    for (auto& [event, handle, seenAlone] : commands) {
        const bool stamped = own.tracing && !own.timedByHost;
        alignStamps(event, stamped ? stampsOf(handle) : DriverStamps{}, previousEnd,
                    seenAlone.value_or(seenDone));
        previousEnd = event.end;
        if (effort && event.activity == Activity::Kernel) event.effort = effort();
        record(std::move(event));
    }
    simulateDelay(seenDone - firstQueued);
    return account_.spent.kernel - kernelBefore;
}

void Device::record(TraceEvent event) {
    event.job = job_;
    event.lease = lease_;
    account_.spent.add(event);
    trace_->record(std::move(event));
}

void Device::simulateDelay(Duration realTime) {
    const Duration owed = fromSeconds(inSeconds(realTime) * (slowdown_ - 1));
    const Duration repaid = std::min(owed, overslept_);
    overslept_ -= repaid;
    const Duration delay = owed - repaid;
    if (delay <= Duration::zero()) return;
    const Instant start = Clock::now();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, stop_, start + delay, [] { return false; });
    const Instant end = Clock::now();
    account_.delayCutShort += std::max(Duration::zero(), start + delay - end);
    overslept_ = std::clamp<Duration>(end - start - delay, {}, std::chrono::milliseconds(2));
    record({.name = "simulated slow-down",
            .activity = Activity::SimulatedDelay,
            .lane = info().index,
            .queued = start,
            .start = start,
            .end = end});
}

}  // namespace mandelscope
