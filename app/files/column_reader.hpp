#pragma once

#include "app/files/number_table.hpp"
#include "app/files/table_layout.hpp"

namespace mandelscope {

/// Throws InputError, naming the line, unless the cell is one number.
TypedNumber numberIn(const TextRow& row, QStringView cell, DecimalMark mark, QChar separator);

/// Gathers one column, row by row.
class ColumnReader {
public:
    ColumnReader(const TableLayout& layout, std::size_t column, DecimalMark mark, QChar separator)
        : width_(layout.width()), column_(column), mark_(mark), separator_(separator) {}

    void take(const TextRow& row);
    /// `linesLeftOut` are those that `take` was not given.
    NumberColumn finish(const QString& name, std::vector<std::size_t> linesLeftOut);

private:
    void checkWidth(const TextRow& row);

    std::size_t width_;
    std::size_t column_;
    DecimalMark mark_;
    QChar separator_;
    std::vector<double> reals_;
    std::vector<std::int64_t> wholes_;
    std::vector<std::size_t> gaps_;
    std::vector<std::size_t> footers_;
    bool allWhole_ = true;
    bool spaced_ = false;
    std::size_t firstLine_ = 0;
    std::size_t lastLine_ = 0;
    std::size_t sentences_ = 0;
    TextRow sentence_;
    TextRow firstFooter_;
    std::optional<TextRow> tooLarge_;
};

}  // namespace mandelscope
