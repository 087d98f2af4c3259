#pragma once

#include "app/panels/reduction/reduction_exhibit.hpp"
#include "core/reduction/speed.hpp"

class QComboBox;

namespace mandelscope {

class Chart;
class TimedDevices;

/// The ladder of kernels and the host's loops in GB/s, under the device's copy bandwidth.
class SpeedExhibit : public ReductionExhibit {
    Q_OBJECT

public:
    explicit SpeedExhibit(Workspace& workspace);

    [[nodiscard]] const Ladder& ladder() const { return ladder_; }

private:
    void start() override;
    void present() override;

    Ladder ladder_;
    std::vector<int> timed_;
    TimedDevices* device_;
    QComboBox* length_;
    Chart* chart_;
};

/// One kernel's speed at each work-group size, with its own limit and the device's.
class GroupsExhibit : public ReductionExhibit {
    Q_OBJECT

public:
    explicit GroupsExhibit(Workspace& workspace);

    [[nodiscard]] const GroupSweep& sweep() const { return sweep_; }

private:
    void start() override;
    void present() override;

    GroupSweep sweep_;
    TimedDevices* device_;
    QComboBox* rung_;
    Chart* chart_;
};

}  // namespace mandelscope
