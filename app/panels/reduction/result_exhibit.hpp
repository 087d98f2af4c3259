#pragma once

#include <optional>

#include "app/panels/reduction/reduction_exhibit.hpp"
#include "core/reduction/reducer.hpp"

namespace mandelscope {

class ShareBar;

/// The reduction's value, who computed it, and how it compares with the exact one and with a loop.
class ResultExhibit : public ReductionExhibit {
    Q_OBJECT

public:
    explicit ResultExhibit(Workspace& workspace);

    void follow(const Reduction& reduction) override;

private:
    struct Outcome {
        std::optional<Reduced> reduced;
        QString size;
        QString comparison;
    };

    void start() override;
    void present() override;

    Reduction reduction_;
    Outcome outcome_;
    QLabel* value_;
    QLabel* comparison_;
    ShareBar* shares_;
};

}  // namespace mandelscope
