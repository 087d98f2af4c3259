#include "core/base/parallel.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <exception>
#include <thread>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace mandelscope {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::size_t lineBytes = 64;
constexpr std::size_t pagesAtOnce = 4;

// Past the caches: an ordinary store first fetches the line, and a bus is slow to read one that a core holds.
void copyLine(const std::byte* from, std::byte* to) {
#ifdef __SSE2__
    for (std::size_t i = 0; i < lineBytes; i += sizeof(__m128i))
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
#else
    std::memcpy(to, from, lineBytes);
#endif
}

// A core fetches ahead within each page, so reading several side by side keeps more lines on their way.
void copyPages(const std::byte* from, std::byte* to) {
    for (std::size_t line = 0; line < pageBytes; line += lineBytes) {
        for (std::size_t at = line; at < pagesAtOnce * pageBytes; at += pageBytes) {
            __builtin_prefetch(from + at + pagesAtOnce * pageBytes, 0, 2);
            copyLine(from + at, to + at);
        }
    }
}

}  // namespace

std::size_t spareCores() {
    static const std::size_t cores = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U);
    return cores;
}

void forEachInParallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& body) {
    if (std::min({threads, spareCores(), count}) <= 1) {
        for (std::size_t i = 0; i < count; ++i) body(i);
        return;
    }
    std::exception_ptr failure;
    // Always as many, since OpenMP ends the threads that a smaller team leaves out.
#pragma omp parallel for num_threads(spareCores()) schedule(guided) default(none) shared(count, body, failure)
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

void copyInParallel(std::span<const std::byte> from, std::span<std::byte> to) {
    static const unsigned team = std::clamp(std::thread::hardware_concurrency() * 3 / 4, 1U, 12U);
    constexpr std::size_t stride = pagesAtOnce * pageBytes;
    const std::size_t head = std::min(from.size(), -reinterpret_cast<std::uintptr_t>(to.data()) % lineBytes);
    const std::size_t tail = from.size() - (from.size() - head) % stride;
#pragma omp parallel num_threads(team) default(none) shared(from, to, head, tail)
    {
#pragma omp for schedule(dynamic, 8) nowait
        for (std::size_t at = head; at < tail; at += stride) copyPages(&from[at], &to[at]);
#ifdef __SSE2__
        _mm_sfence();
#endif
    }
    std::ranges::copy(from.first(head), to.begin());
    std::ranges::copy(from.subspan(tail), to.subspan(tail).begin());
}

}  // namespace mandelscope
