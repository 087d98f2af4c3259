#include "core/schedule/engine.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

#include "core/base/system.hpp"

namespace mandelscope {
namespace {

std::atomic<bool> threadWasLeftBehind = false;

}  // namespace

/// A thread that runs tasks in order, and stops the older ones when a new one comes.
class Engine::Channel {
public:
    explicit Channel(bool interactive)
        : thread_([this, interactive](const std::stop_token& closing) {
              // The devices' and the drivers' threads inherit it.
              if (interactive) lowerThreadPriority();
              serve(closing);
          }) {}

    /// A task without a stop source is never cancelled.
    void add(std::optional<std::stop_source> stop, std::function<void()> task) {
        const std::scoped_lock lock(mutex_);
        if (stop) std::exchange(newest_, *stop).request_stop();
        tasks_.push_back(std::move(task));
        changed_.notify_one();
    }

    void cancel() {
        const std::scoped_lock lock(mutex_);
        newest_.request_stop();
    }

private:
    void serve(const std::stop_token& closing) {
        std::unique_lock lock(mutex_);
        while (changed_.wait(lock, closing, [&] { return !tasks_.empty(); })) {
            std::function<void()> task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            std::exchange(task, nullptr)();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::function<void()>> tasks_;
    std::stop_source newest_;
    std::jthread thread_;
};

Engine::Engine(EngineOptions options)
    : interactive_(options.interactive),
      trace_(std::make_shared<TraceLog>(std::move(options.onRunFinished))),
      pool_(std::make_shared<DevicePool>(trace_, options.watchdog, options.interactive,
                                         std::move(options.onDevicesChanged))) {
    setCpuParts(options.cpuParts);
}

Engine::~Engine() {
    shutDown();
}

void Engine::setCpuParts(int parts) {
    auto open =
        std::make_shared<std::packaged_task<void()>>([this, parts] { pool_->open(findDevices(parts)); });
    {
        const std::scoped_lock lock(mutex_);
        opened_ = open->get_future().share();
    }
    enqueue({.channel = "find devices"}, {}, [open](Job&) { (*open)(); });
}

std::shared_future<void> Engine::whenOpened() {
    const std::scoped_lock lock(mutex_);
    return opened_;
}

JobId Engine::enqueue(JobOptions options, std::stop_source stop, std::function<void(Job&)> work) {
    const std::scoped_lock lock(mutex_);
    const JobId id = ++lastJob_;
    std::unique_ptr<Channel>& channel = channels_[options.channel];
    if (!channel) channel = std::make_unique<Channel>(interactive_);
    const std::stop_token token = stop.get_token();
    const auto replaces = options.cancelsEarlier ? std::optional(std::move(stop)) : std::nullopt;
    channel->add(replaces, [this, id, token, options = std::move(options), work = std::move(work)] {
        Job job(*pool_, *trace_, id, options.priority, token, options.onProgress);
        work(job);
        if (options.onEnd) options.onEnd();
    });
    return id;
}

void Engine::cancel(const std::string& channel) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = channels_.find(channel); found != channels_.end()) found->second->cancel();
}

void Engine::shutDown() {
    std::unique_lock lock(mutex_);
    auto channels = std::exchange(channels_, {});
    lock.unlock();
    for (const auto& [name, channel] : channels) channel->cancel();
    channels.clear();
    if (!pool_->close()) threadWasLeftBehind = true;
}

bool Engine::anyDriverIsStuck() {
    return threadWasLeftBehind;
}

}  // namespace mandelscope
