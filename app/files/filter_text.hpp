#pragma once

#include <QString>

#include "app/files/typed_number.hpp"
#include "core/convolution/filter.hpp"

namespace mandelscope::convolution {

// Errors are InputError, and name the line or the row.

/// Rows of weights as people type them and spreadsheets save them.
Filter parseFilter(QStringView text, DecimalMark mark = DecimalMark::Auto);

/// A file of such text, or a .npy array.
Filter readFilter(const QString& path, DecimalMark mark = DecimalMark::Auto);

/// A preset, as in "sobel" or "gaussian:2.5"; otherwise the file of that name.
Filter filterNamed(const QString& name, DecimalMark mark = DecimalMark::Auto);

/// Text that pastes into a spreadsheet, and that `parseFilter` reads back exactly.
QString filterText(const Filter& filter);

}  // namespace mandelscope::convolution
