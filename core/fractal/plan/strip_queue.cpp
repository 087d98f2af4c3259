#include "core/fractal/plan/strip_queue.hpp"

#include <utility>

namespace mandelscope {

StripQueue::StripQueue(Job& job, StripEncoder encode, int firstRow)
    : job_(job), encode_(std::move(encode)), rowsWritten_(firstRow) {}

void StripQueue::add(Strip strip) {
    {
        const std::scoped_lock lock(mutex_);
        if (failure_) std::rethrow_exception(failure_);
        waiting_.push_back(std::move(strip));
    }
    added_.notify_one();
    if (threads_.size() >= std::max(1U, std::thread::hardware_concurrency())) return;
    // All end as soon as one is asked to, since waking and joining them in turn takes milliseconds.
    const std::stop_source all =
        threads_.empty() ? std::stop_source(std::nostopstate) : threads_.front().get_stop_source();
    threads_.emplace_back([this, all](const std::stop_token& own) {
        const std::stop_callback passOn(own, [first = all]() mutable { first.request_stop(); });
        serve(all.stop_possible() ? all.get_token() : own);
    });
}

void StripQueue::waitForRowsAbove(int row) {
    std::unique_lock lock(mutex_);
    written_.wait(lock, job_.stopToken(), [&] { return failure_ || rowsWritten_ >= row; });
    if (failure_) std::rethrow_exception(failure_);
    job_.throwIfStopped();
}

void StripQueue::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (added_.wait(lock, closing, [&] { return !waiting_.empty(); }) && !closing.stop_requested() &&
           !failure_) {
        Strip strip = std::move(waiting_.front());
        waiting_.pop_front();
        try {
            encodeAndWrite(std::move(strip), lock);
        } catch (...) {
            if (!lock.owns_lock()) lock.lock();
            if (!failure_) failure_ = std::current_exception();
            written_.notify_all();
        }
    }
}

// A strip leaves the map before it is written, and the next is not due until it has been. So one thread
// writes at a time.
void StripQueue::encodeAndWrite(Strip strip, std::unique_lock<std::mutex>& lock) {
    const int top = strip.top;
    Encoded encoded{.bottom = top + strip.size.height};
    lock.unlock();
    {
        const HostSpan span = job_.traceHost("encoding");
        encoded.write = encode_(std::move(strip));
    }
    lock.lock();
    encoded_.emplace(top, std::move(encoded));
    while (auto due = encoded_.extract(rowsWritten_)) {
        lock.unlock();
        {
            const HostSpan span = job_.traceHost("writing");
            std::exchange(due.mapped().write, nullptr)();
        }
        lock.lock();
        rowsWritten_ = due.mapped().bottom;
        written_.notify_all();
    }
}

}  // namespace mandelscope
