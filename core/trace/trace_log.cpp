#include "core/trace/trace_log.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace mandelscope {

void TraceLog::record(TraceEvent event) {
    if (!enabled_) return;
    const std::scoped_lock lock(mutex_);
    if (event.activity == Activity::Compilation) compilations_.emplace(event.start, event.end);
    if (events_.size() == eventCapacity) events_.pop_front();
    events_.push_back(std::move(event));
}

void TraceLog::record(RunReport run) {
    if (!enabled_) return;
    run.leases = std::vector<LeaseRecord>();
    const std::scoped_lock lock(mutex_);
    if (runs_.size() == runCapacity) runs_.pop_front();
    runs_.push_back(std::move(run));
    onRun_();
}

std::vector<TraceEvent> TraceLog::events(std::size_t limit) const {
    const std::scoped_lock lock(mutex_);
    return {events_.end() - static_cast<std::ptrdiff_t>(std::min(limit, events_.size())), events_.end()};
}

Duration TraceLog::timeCompiling() const {
    const std::scoped_lock lock(mutex_);
    Duration total{};
    Instant counted;
    for (const auto& [start, end] : compilations_) {
        total += std::max(end, counted) - std::max(start, counted);
        counted = std::max(counted, end);
    }
    return total;
}

std::vector<RunReport> TraceLog::runs() const {
    const std::scoped_lock lock(mutex_);
    return {runs_.begin(), runs_.end()};
}

std::optional<HostWait> TraceLog::waitSinceLastRun(Duration least) const {
    const std::scoped_lock lock(mutex_);
    const Instant now = Clock::now();
    const Instant lastRun = runs_.empty() ? Instant() : runs_.back().end;
    const auto isLong = [&](Instant start, Instant end) { return end - std::max(start, lastRun) > least; };
    for (const auto& span : std::views::reverse(underWay_)) {
        if (!isLong(span->start, now)) continue;
        HostWait wait{*span, true};
        wait.span.end = now;
        return wait;
    }
    for (auto event = events_.rbegin(); event != events_.rend() && event->end > lastRun; ++event) {
        if (event->activity == Activity::Host && isLong(event->start, event->end)) return HostWait{*event};
    }
    return std::nullopt;
}

void TraceLog::clear() {
    const std::scoped_lock lock(mutex_);
    events_.clear();
    runs_.clear();
}

HostSpan::HostSpan(TraceLog& log, JobId job, std::string name) : log_(log) {
    event_.name = std::move(name);
    event_.job = job;
    event_.queued = event_.start = Clock::now();
    const std::scoped_lock lock(log_.mutex_);
    log_.underWay_.push_back(&event_);
}

HostSpan::~HostSpan() {
    {
        const std::scoped_lock lock(log_.mutex_);
        log_.underWay_.remove(&event_);
    }
    event_.end = Clock::now();
    log_.record(std::move(event_));
}

}  // namespace mandelscope
