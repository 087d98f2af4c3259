#pragma once

#include <cstddef>
#include <vector>

#include <QStringView>

#include "app/files/typed_number.hpp"

namespace mandelscope {

struct TextRow {
    std::size_t line = 0;            ///< Counted from 1.
    std::vector<QStringView> cells;  ///< Trimmed and unquoted, without the empty ones at the end.

    [[nodiscard]] QStringView cell(std::size_t column) const {
        return column < cells.size() ? cells[column] : QStringView();
    }
};

/// Walks the rows of a table, passing over empty ones and # comments. The text must outlive it.
class DelimitedRows {
public:
    /// Finds what separates the cells: tabs, semicolons, bars, commas or blanks.
    /// Throws InputError if "1,5" could be one number or two, and `mark` does not tell.
    DelimitedRows(QStringView text, DecimalMark mark);

    /// False at the end.
    bool next(TextRow& row);
    /// The next few hundred rows, without moving on.
    [[nodiscard]] std::vector<TextRow> sample() const;
    /// A space stands for any run of blanks.
    [[nodiscard]] QChar delimiter() const { return delimiter_; }

private:
    [[nodiscard]] DelimitedRows cutAt(QChar delimiter) const;
    [[nodiscard]] QChar findDelimiter(DecimalMark mark) const;
    [[nodiscard]] bool commasSeparate(DecimalMark mark) const;
    [[nodiscard]] bool endsCell(qsizetype at) const;
    QStringView nextCell();

    QStringView text_;
    QChar delimiter_;
    qsizetype at_ = 0;
    std::size_t line_ = 1;
};

}  // namespace mandelscope
