#include "core/schedule/run.hpp"

#include <algorithm>
#include <utility>

namespace mandelscope {

std::optional<std::size_t> Run::seatOf(const Worker& worker) const {
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        if (seats[seat].worker.get() == &worker && !seats[seat].retired) return seat;
    }
    return std::nullopt;
}

// Beside a big GPU, a CPU that joins in takes the cores that feed the GPU, and loses more than it adds.
void Run::chooseBystanders(const std::vector<double>& speeds, double work) {
    constexpr double negligibleShare = 0.08;
    constexpr double shortRunSeconds = 0.25;
    const double fastest = std::ranges::max(speeds);
    if (options.strategy != Strategy::Adaptive || work > shortRunSeconds * fastest) return;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        seats[seat].standsBy = speeds[seat] > 0 && speeds[seat] < negligibleShare * fastest;
        if (seats[seat].standsBy) seats[seat].worker->growHopeful(kind);
    }
}

bool Run::needs(std::size_t seat) const {
    return !seats[seat].standsBy ||
           std::ranges::all_of(seats, [](const Seat& other) { return other.standsBy || other.retired; });
}

void Run::startIfReady() {
    const auto settled = [](const Seat& seat) { return seat.prepared || seat.retired; };
    if (started || (options.startTogether && !std::ranges::all_of(seats, settled))) return;
    started = true;
    report.start = report.end = Clock::now();
}

void Run::retire(std::size_t seat, bool failed, const std::string& why) {
    seats[seat].retired = true;
    seats[seat].delivering = false;
    seats[seat].stop.request_stop();
    report.devices[seat].failed = failed;
    report.devices[seat].note = why;
    scheduler->retire(seat);
    startIfReady();
    changed.notify_all();
}

void Run::end(std::exception_ptr reason) {
    if (!over) error = std::move(reason);
    over = true;
    for (Seat& seat : seats) seat.stop.request_stop();
    changed.notify_all();
}

double Worker::speedAt(const std::string& kind) const {
    const auto pace = paces.find(kind);
    return pace == paces.end() ? 0 : pace->second.work / pace->second.seconds;
}

void Worker::measure(const std::string& kind, double work, Duration time) {
    constexpr double memory = 0.8;
    if (work <= 0 || time <= Duration::zero()) return;
    Pace& pace = paces[kind];
    pace = {pace.work * memory + work, pace.seconds * memory + inSeconds(time)};
}

void Worker::growHopeful(const std::string& kind) {
    Pace& pace = paces[kind];
    pace = {pace.work * 0.92, pace.seconds * 0.9};
}

}  // namespace mandelscope
