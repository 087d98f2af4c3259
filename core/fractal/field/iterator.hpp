#pragma once

#include <cstddef>
#include <span>

#include "core/fractal/field/batch.hpp"
#include "core/fractal/field/request.hpp"
#include "core/fractal/reference/regions.hpp"
#include "core/schedule/workload.hpp"

namespace mandelscope {

/// Fills a batch's field, on one device. On that device's thread.
class Iterator {
public:
    /// Builds the kernel.
    Iterator(Device& device, KernelForm form, Method method, Channels channels);

    /// Gives the device the reference of one of a frame's regions, if the method needs it. It keeps those of
    /// the other regions too, and drops the rest.
    void upload(const Region& region, std::span<const Region> all);

    /// Computes the samples that the batch has listed. With `mayDropTiles` it stops when the lease's time is
    /// up, and drops the tiles that it has not begun. The batch lies in the region that was uploaded last.
    void iterate(Batch& batch, const FrameSpec& frame, const Region& region, Lease& lease, bool mayDropTiles);

private:
    struct Memory;
    struct Form {
        KernelSpec spec;
        std::size_t groupSize = 1;
        std::size_t groupsPerUnit = 1;
        std::size_t stateBytes = 0;  ///< For each work-item. The kernel does not compile if it needs more.
        bool pullsWork = true;       ///< Otherwise the host steps it through the pixels, a launch at a time.
        double flopsPerStep = 0;
    };

    static Form formFor(Device& device, KernelForm form, Method method, Channels channels);
    template <typename Real>
    void upload(const std::shared_ptr<const ReferenceTable<Real>>& table);
    void launch(const kernel_interface::Launch& launch, const Buffer& tiles, const Buffer& convergedAt,
                const Buffer& field);
    [[nodiscard]] std::uint32_t budgetFor(double seconds, std::uint32_t busy) const;

    Device& device_;
    Method method_;
    Form form_;
    Kernel kernel_;
    LaunchShape shape_;
    kernel_interface::Frame<double> frame_;
    Memory& memory_;
    double& stepsPerSecond_;  ///< Of all work-items together.
};

}  // namespace mandelscope
