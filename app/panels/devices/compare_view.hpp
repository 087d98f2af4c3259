#pragma once

#include <QWidget>

#include "app/workspace/workspace.hpp"
#include "core/fractal/plan/comparison.hpp"

class QComboBox;
class QLabel;

namespace mandelscope {

class Chart;

/// Races the present view under every strategy, and charts the result.
class CompareView : public QWidget {
    Q_OBJECT

public:
    explicit CompareView(Workspace& workspace);

    void compare();
    [[nodiscard]] const Comparison& comparison() const { return comparison_; }

private:
    void showComparison(const Comparison& comparison);

    Workspace& workspace_;
    Bridge bridge_;
    Comparison comparison_;
    QComboBox* measure_;
    QLabel* verdict_;
    Chart* chart_;
};

}  // namespace mandelscope
