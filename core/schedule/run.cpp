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

}  // namespace mandelscope
