#include "core/base/parallel.hpp"

#include <algorithm>
#include <exception>
#include <thread>

namespace mandelscope {

void forEachInParallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& body) {
    // Half the cores, since CPU devices are at work on them too.
    static const std::size_t spareCores = std::min(std::thread::hardware_concurrency() / 2, 8U);
    const auto team = static_cast<int>(std::min({threads, spareCores, count}));
    if (team <= 1) {
        for (std::size_t i = 0; i < count; ++i) body(i);
        return;
    }
    std::exception_ptr failure;
#pragma omp parallel for num_threads(team) schedule(guided) default(none) shared(count, body, failure)
    for (std::size_t i = 0; i < count; ++i) {
        try {
            body(i);
        } catch (...) {
#pragma omp critical
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace mandelscope
