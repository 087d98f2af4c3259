#include "core/trace/stamps.hpp"

#include <algorithm>

namespace mandelscope {

bool DriverStamps::arePlausible(Duration seen) const {
    // No command gets through a driver this quickly: such stamps are counted or made up.
    constexpr std::uint64_t quickest = 20;
    if (start == 0 || end < start || end - std::min(queued, start) < quickest) return false;
    // The two clocks may tick at slightly different rates.
    return end - start <= 2 * static_cast<std::uint64_t>(seen.count());
}

void alignStamps(TraceEvent& event, const DriverStamps& stamps, Instant notBefore, Instant notAfter) {
    const Instant earliest = std::min(std::max(event.queued, notBefore), notAfter);
    const auto possible = static_cast<std::uint64_t>((notAfter - event.queued).count());
    event.estimated = !stamps.arePlausible(notAfter - event.queued);
    if (event.estimated) {
        event.start = earliest;
        event.end = notAfter;
        return;
    }
    const bool waitIsKnown =
        stamps.queued != 0 && stamps.queued <= stamps.start && stamps.start - stamps.queued <= possible;
    const Duration wait(waitIsKnown ? stamps.start - stamps.queued : 0);
    const Duration work = std::min(Duration(stamps.end - stamps.start), notAfter - earliest);
    event.start = std::clamp(event.queued + wait, earliest, notAfter - work);
    event.end = event.start + work;
}

}  // namespace mandelscope
