#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/trace/run_report.hpp"
#include "core/trace/trace_event.hpp"

namespace mandelscope {

/// Work on the host that keeps the user waiting, such as a long reference orbit.
struct HostWait {
    TraceEvent span;  ///< If it is still under way, it ends now, and is not yet among the events.
    bool underWay = false;
};

/// The most recent commands and runs. The oldest are forgotten, so memory is bounded. Any thread may call.
class TraceLog {
public:
    static constexpr std::size_t eventCapacity = 100'000;
    static constexpr std::size_t runCapacity = 600;

    /// `onRun` is called, on the job's thread, after each run has been recorded.
    explicit TraceLog(std::function<void()> onRun = [] {}) : onRun_(std::move(onRun)) {}

    void record(TraceEvent event);
    /// Keeps the run's totals, without its leases.
    void record(RunReport run);

    /// Oldest first, at most `limit` of the newest.
    [[nodiscard]] std::vector<TraceEvent> events(std::size_t limit = eventCapacity) const;
    [[nodiscard]] std::vector<RunReport> runs() const;
    /// The host's newest work that has gone on for longer than `least` since the last run ended.
    [[nodiscard]] std::optional<HostWait> waitSinceLastRun(Duration least) const;
    void clear();
    /// The time so far in which at least one compilation was under way.
    [[nodiscard]] Duration timeCompiling() const;

    /// Off only to measure what tracing costs: devices then neither stamp nor record their commands.
    void setEnabled(bool enabled) { enabled_ = enabled; }
    [[nodiscard]] bool enabled() const { return enabled_; }

private:
    friend class HostSpan;

    std::function<void()> onRun_;
    mutable std::mutex mutex_;
    std::deque<TraceEvent> events_;
    std::deque<RunReport> runs_;
    std::list<const TraceEvent*> underWay_;
    std::multimap<Instant, Instant> compilations_;  ///< From start to end.
    std::atomic<bool> enabled_ = true;
};

/// Records its own lifetime on the host's lane.
class HostSpan {
public:
    HostSpan(TraceLog& log, JobId job, std::string name);
    HostSpan(const HostSpan&) = delete;
    HostSpan& operator=(const HostSpan&) = delete;
    ~HostSpan();

    [[nodiscard]] Duration elapsed() const { return Clock::now() - event_.start; }

private:
    TraceLog& log_;
    TraceEvent event_;
};

}  // namespace mandelscope
