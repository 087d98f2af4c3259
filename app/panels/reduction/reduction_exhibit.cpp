#include "app/panels/reduction/reduction_exhibit.hpp"

#include <cmath>

#include <fmt/core.h>

#include "app/widgets/text.hpp"

namespace mandelscope {

QString fullText(const Scalar& value) {
    return qString(toText(value));
}

QString errorText(double error) {
    if (error == 0) return Exhibit::tr("exact");
    if (!std::isfinite(error)) return Exhibit::tr("not finite");
    const bool whole = std::abs(error) < 1e12 && error == std::trunc(error);
    return qString(whole ? fmt::format("{:+}", error) : fmt::format("{:+.3g}", error));
}

}  // namespace mandelscope
