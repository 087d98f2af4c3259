#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <QStringList>

#include "app/files/typed_number.hpp"
#include "core/base/values.hpp"

namespace mandelscope {

// Tables of numbers as people type them and spreadsheets save them. Errors are InputError, and name the line.

/// Rows of equal length, below any titles.
std::vector<std::vector<double>> parseNumberRows(QStringView text, DecimalMark mark = DecimalMark::Auto);

struct NumberColumn {
    QString name;
    Values values;                  ///< int64 if all are whole, otherwise float64.
    std::vector<std::size_t> gaps;  ///< For each empty cell among them, how many values came before it.
    std::string note;               ///< Which lines were read, and what was left out.
};

/// The names of the columns that hold numbers; one without a header is named by its number.
QStringList numberColumnsOf(QStringView text, DecimalMark mark = DecimalMark::Auto);

/// `column` is a header's name or a number from 1. It may be empty if only one column holds numbers.
NumberColumn parseNumberColumn(QStringView text, const QString& column, DecimalMark mark = DecimalMark::Auto);

}  // namespace mandelscope
