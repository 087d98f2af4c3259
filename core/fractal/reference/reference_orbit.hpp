#pragma once

#include <memory>
#include <optional>

#include "core/fractal/field/request.hpp"
#include "core/fractal/reference/lap.hpp"
#include "core/fractal/reference/reference_table.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

struct Demand;
struct Orbits;

/// What the devices need for a deep frame.
struct Reference {
    struct InFormat {
        std::shared_ptr<const ReferenceTable> table;  ///< Null if no device uses this format.
        std::optional<Lap> lap;
    };

    View centre;
    InFormat floats;
    InFormat doubles;

    [[nodiscard]] const InFormat& in(Method method) const { return method.doubles ? doubles : floats; }
};

/// One point followed in full precision. It grows on demand, and keeps what it has when a job is cancelled.
class ReferenceOrbit {
public:
    /// Follows the centre of `view`, with digits to spare for zooming in on it.
    explicit ReferenceOrbit(const View& view);
    ReferenceOrbit(const ReferenceOrbit&) = delete;
    ReferenceOrbit& operator=(const ReferenceOrbit&) = delete;
    ~ReferenceOrbit();

    /// Whether it is near enough to the frame, and exact enough.
    [[nodiscard]] bool suits(const FrameSpec& frame) const;
    /// Follows the point as far as the frame needs and builds the tables that are asked for. If that takes
    /// long, it may take up a neighbour from the disk cache instead.
    Reference prepare(Job& job, const FrameSpec& frame, bool floats, bool doubles);

    /// The view that it was made for.
    [[nodiscard]] const View& origin() const { return origin_; }

private:
    void extend(Job& job, const Demand& demand);

    View origin_;
    std::unique_ptr<Orbits> orbits_;
    Reference reference_;
    Duration unsavedWork_{};
};

}  // namespace mandelscope
