#pragma once

#include "app/widgets/exhibit.hpp"
#include "core/reduction/request.hpp"

namespace mandelscope {

class ReductionExhibit : public Exhibit {
    Q_OBJECT

public:
    using Exhibit::Exhibit;

    /// What the panel's controls ask for. Its arrays are null while they cannot be had.
    virtual void follow(const Reduction& /*reduction*/) {}
};

/// Every digit that a value needs, as `reduce` prints it.
QString fullText(const Scalar& value);
/// "exact", or the difference from the exact value with its sign.
QString errorText(double error);

}  // namespace mandelscope
