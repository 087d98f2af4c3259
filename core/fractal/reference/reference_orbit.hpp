#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/fractal/field/request.hpp"
#include "core/fractal/reference/reference_table.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

class ExactOrbit;

/// What the devices need for a deep frame. A table is null if no device uses its format.
struct Reference {
    View centre;
    std::shared_ptr<const ReferenceTable<float>> floats;
    std::shared_ptr<const ReferenceTable<double>> doubles;
};

/// One point followed in full precision. It grows on demand, and keeps what it has when a job is cancelled.
class ReferenceOrbit {
public:
    /// Follows the centre of `view`, with digits to spare for zooming in on it.
    explicit ReferenceOrbit(View view);
    ReferenceOrbit(const ReferenceOrbit&) = delete;
    ReferenceOrbit& operator=(const ReferenceOrbit&) = delete;
    ~ReferenceOrbit();

    /// Whether it is near enough to the frame, and exact enough.
    [[nodiscard]] bool suits(const FrameSpec& frame) const;
    /// Follows the point as far as the frame needs and builds the tables that are asked for.
    Reference prepare(Job& job, const FrameSpec& frame, bool floats, bool doubles);

    [[nodiscard]] const View& centre() const { return reference_.centre; }
    [[nodiscard]] std::size_t length() const { return points_.size() - 1; }

private:
    [[nodiscard]] bool isEnoughFor(std::uint32_t iterations, double log2Span) const;
    void extend(Job& job, const FrameSpec& frame);

    Reference reference_;
    double finestLog2Span_;
    std::unique_ptr<ExactOrbit> exact_;
    std::vector<Wide> points_{Wide{}};
    Wide derivative_;  ///< Of the last point, by c.
};

}  // namespace mandelscope
