#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "core/fractal/plan/strip.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

/// Called for each strip, on any thread and in any order. What it returns is then called for one strip at a
/// time, from the top: so the first compresses, and the second writes.
using StripEncoder = std::function<std::function<void()>(Strip)>;

/// Encodes strips on all of the host's cores while the devices go on. For the job's thread.
class StripQueue {
public:
    StripQueue(Job& job, StripEncoder encode, int firstRow);

    /// Both throw what an earlier strip's encoding or writing threw.
    void add(Strip strip);
    void waitForRowsAbove(int row);

private:
    struct Encoded {
        int bottom = 0;
        std::function<void()> write;
    };

    void serve(const std::stop_token& closing);
    void encodeAndWrite(Strip strip, std::unique_lock<std::mutex>& lock);

    Job& job_;
    StripEncoder encode_;
    std::mutex mutex_;
    std::condition_variable_any added_;
    std::condition_variable_any written_;
    std::deque<Strip> waiting_;
    std::map<int, Encoded> encoded_;  ///< By their top row.
    int rowsWritten_;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;
};

}  // namespace mandelscope
