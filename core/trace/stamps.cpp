#include "core/trace/stamps.hpp"

#include <algorithm>

namespace mandelscope {

void alignStamps(TraceEvent& event, const DriverStamps& stamps, Instant notBefore, Instant notAfter) {
    const Instant earliest = std::min(std::max(event.queued, notBefore), notAfter);
    const auto possible = static_cast<std::uint64_t>((notAfter - event.queued).count());
    // The two clocks may tick at slightly different rates.
    event.estimated =
        stamps.start == 0 || stamps.end < stamps.start || stamps.end - stamps.start > 2 * possible;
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
