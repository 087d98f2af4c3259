#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/names.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

enum class VolumeKernel : std::uint8_t { ItemPerCell, LocalTable, FourCells, GroupPerCell };

inline constexpr std::array<Named<VolumeKernel>, 4> volumeKernelNames{{
    {VolumeKernel::ItemPerCell, "item-per-cell", "A work-item for each cell."},
    {VolumeKernel::LocalTable, "local-table", "The same, with the table cached in local memory."},
    {VolumeKernel::FourCells, "four-cells", "Four cells to a work-item."},
    {VolumeKernel::GroupPerCell, "group-per-cell", "A work-group for each cell, which ends in a tree."},
}};

/// A cube whose every cell is the summed potential of `terms` point charges.
struct VolumeSpec {
    static constexpr int longestEdge = 400;
    static constexpr int mostTerms = 4096;

    int edge = 161;
    int terms = 192;

    [[nodiscard]] std::size_t cells() const {
        return Size{edge, edge}.area() * static_cast<std::size_t>(edge);
    }
};

struct VolumeSum {
    VolumeSpec spec;
    std::vector<float> cells;  ///< Along x, then y, then z.
    RunReport run;

    [[nodiscard]] GridView<float> slice(int z) const;
};

/// Throws InputError past the limits of `VolumeSpec`.
VolumeSum sumVolume(Job& job, VolumeSpec spec, VolumeKernel kernel, RunOptions options = {});

/// Cells spread through the volume, or all of a small one, against the host's doubles.
struct VolumeCheck {
    std::size_t cells = 0;
    double worstError = 0;  ///< Relative to the sum of the cell's terms' sizes.
    bool passed = false;    ///< Within what float rounding explains.
};
VolumeCheck checkVolume(const VolumeSum& volume);

struct VolumeRace {
    struct Entry {
        VolumeKernel kernel = VolumeKernel::ItemPerCell;
        Duration time{};  ///< In kernels.
        VolumeCheck check;
    };

    std::vector<Entry> entries;
    std::shared_ptr<const VolumeSum> volume;  ///< The latest kernel's.
};

/// Runs and checks every kernel, telling of each as it is done.
VolumeRace raceVolumeKernels(Job& job, VolumeSpec spec, const std::function<void(VolumeRace)>& onEntry);

}  // namespace mandelscope
