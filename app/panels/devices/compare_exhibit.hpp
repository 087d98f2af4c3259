#pragma once

#include "app/widgets/exhibit.hpp"
#include "core/fractal/plan/comparison.hpp"

class QComboBox;

namespace mandelscope {

class Chart;

/// Times the present view under every strategy, and charts the result.
class CompareExhibit : public Exhibit {
    Q_OBJECT

public:
    explicit CompareExhibit(Workspace& workspace);

    [[nodiscard]] const Comparison& comparison() const { return comparison_; }

protected:
    void start() override;
    void present() override;
    [[nodiscard]] bool timesTheFractal() const override { return true; }

private:
    void addOwnershipMaps();

    Comparison comparison_;
    QComboBox* measure_;
    Chart* chart_;
};

}  // namespace mandelscope
