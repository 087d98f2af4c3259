#pragma once

#include <cstddef>
#include <vector>

#include <QIODevice>
#include <QString>

#include "core/base/values.hpp"

namespace mandelscope {

struct NpyArray {
    std::vector<std::size_t> shape;  ///< Empty for a single number.
    Values values;                   ///< In C order and the host's byte order, whatever the file's were.
};

/// Reads NumPy's floats, integers and booleans. A type that `Values` lacks is widened to one that holds
/// it exactly. Throws InputError, before memory is taken if there are more than `mostElements`.
NpyArray readNpy(const QString& path, std::size_t mostElements);
NpyArray readNpy(QIODevice& file, std::size_t mostElements);

}  // namespace mandelscope
