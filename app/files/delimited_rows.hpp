#pragma once

#include <cstddef>
#include <vector>

#include <QStringView>

#include "core/base/errors.hpp"

namespace mandelscope {

struct TextRow {
    std::size_t line = 0;            ///< Counted from 1.
    std::vector<QStringView> cells;  ///< Trimmed and unquoted, without the empty ones at the end.

    [[nodiscard]] QStringView cell(std::size_t column) const {
        return column < cells.size() ? cells[column] : QStringView();
    }
    /// The first cell that is not empty.
    [[nodiscard]] QStringView label() const;
    [[nodiscard]] InputError errorAt(QStringView cell, std::string_view fault) const;
};

/// Walks the rows of a table, passing over empty ones and "# comments". The text must outlive it.
class DelimitedRows {
public:
    // Beside the characters that stand for themselves:
    static constexpr char16_t blanks = u' ';      ///< Any run of spaces and tabs.
    static constexpr char16_t oneColumn = u'\n';  ///< Each line is one cell.
    static constexpr char16_t list = u'[';        ///< Each item of "[1, 2, 3]" is a row.

    DelimitedRows(QStringView text, QChar separator);

    /// False at the end.
    bool next(TextRow& row);
    /// The next few hundred rows, without moving on.
    [[nodiscard]] std::vector<TextRow> sample() const;
    [[nodiscard]] QChar separator() const { return separator_; }
    /// The lines so far that held only a comment.
    [[nodiscard]] const std::vector<std::size_t>& comments() const { return comments_; }

private:
    [[nodiscard]] bool startsComment(qsizetype at) const;
    [[nodiscard]] bool endsCell(qsizetype at) const;
    [[nodiscard]] bool atLineEnd() const;
    QStringView nextCell();
    void finishLine();

    QStringView text_;
    QChar separator_;
    qsizetype at_ = 0;
    std::size_t line_ = 1;
    std::vector<std::size_t> comments_;
};

}  // namespace mandelscope
