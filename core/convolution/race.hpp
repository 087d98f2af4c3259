#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/convolution/request.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope::convolution {

inline constexpr std::array raceWidths{3, 5, 7, 9, 11, 13, 15, 17};
inline constexpr std::array raceSides{1024, 2048, 4096, 8192, 16384};

/// A square filter on a square picture of one channel.
struct Heat {
    int width = 0;
    int side = 0;

    bool operator==(const Heat&) const = default;
};

/// One variant's time in one heat. Its result was right.
struct Lap {
    Variant variant = Variant::Plain;
    Heat heat;
    Duration kernel{};
    Duration wall{};         ///< From host memory to host memory.
    Duration preparation{};  ///< Building and tuning kernels, which no budget counts.
    Duration quickestWall{};
};

struct Race {
    std::vector<Lap> laps;
    int leftOutForTime = 0;
    int leftOutForMemory = 0;

    [[nodiscard]] const Lap* find(Variant variant, Heat heat) const;
};

/// `tuned` with its transfers against `openmp-pixels`, in the heats that both have run.
struct FairTest {
    struct Wins {
        std::vector<Heat> heats;
        double largestRatio = 0;
    };
    Wins openCl, openMp;
    std::vector<Heat> tooClose;  ///< The loser's best run came within a tenth of the winner's median.
};

FairTest fairTestOf(const Race& race, const std::vector<Heat>& heats);

/// All widths at the centre's side, and all sides at its width. The most telling heats come first.
std::vector<Heat> heatsThrough(Heat centre);

/// Times every variant in every heat, leaving out what memory or the budget would not allow.
/// Throws if a result is wrong. `onLap` hears of the race so far.
Race race(
    Job& job, const std::vector<Heat>& heats, Duration budget,
    const std::function<void(const Race&)>& onLap = [](const Race&) {});

/// `separable` gets a Gaussian. The others get a filter that allows no shortcut.
Request raceRequest(Variant variant, int width);

/// Whether the runs are those of a loop, which pins its pictures once, or each as if it were the only one.
enum class Reuse : std::uint8_t { Pinned, None };

/// Verifies one run, and then takes the medians of `runs` more: down to three if they are long.
/// `memory` has the source's size.
Lap timeLap(Job& job, const std::shared_ptr<const Planes>& source, const std::shared_ptr<Planes>& memory,
            const Request& request, int runs, RunOptions options = {}, Reuse reuse = Reuse::Pinned);

}  // namespace mandelscope::convolution
