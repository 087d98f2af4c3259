#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/count.hpp"
#include "core/fractal/field/request.hpp"
#include "core/fractal/reference/reference_orbit.hpp"
#include "core/schedule/workload.hpp"

namespace mandelscope {

/// Runs one frame's kernel on one device. On that device's thread.
class TileLauncher {
public:
    /// Builds the kernel and, for a perturbed method, uploads the reference.
    TileLauncher(Device& device, const FrameSpec& frame, KernelForm form, Method method,
                 const Reference& reference);

    /// Builds a kernel ahead of its first frame.
    static void warmUp(Device& device, KernelForm form, Method method);

    /// The most pixels that a lease should have, which bounds the buffers.
    static std::size_t mostPixels(const DeviceInfo& info);

    /// Computes the first of these tiles, and as many more as the lease has time for. Returns their
    /// counts, which stay valid until the device's next launch.
    std::vector<GridView<Count>> compute(std::span<const Rect> tiles, Lease& lease);

private:
    struct Memory;
    struct Form {
        KernelSpec spec;
        std::size_t groupSize = 1;
        std::size_t groupsPerUnit = 1;
        std::size_t stateBytes = 0;  ///< At least the size of the kernel's saved state.
        bool pullsWork = true;       ///< Otherwise the host steps it through the pixels, a launch at a time.
        double flopsPerStep = 0;
    };

    static Form formFor(const DeviceInfo& info, KernelForm form, Method method);
    template <typename Real>
    void upload(const std::shared_ptr<const ReferenceTable<Real>>& table);
    void launch(const kernel_interface::Launch& launch);
    [[nodiscard]] std::uint32_t budgetFor(double seconds, std::uint32_t busy) const;
    void runUntilDone(kernel_interface::Launch& next, Lease& lease);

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
