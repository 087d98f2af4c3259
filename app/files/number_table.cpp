#include "app/files/number_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <QRegularExpression>

#include "app/files/delimited_rows.hpp"

namespace mandelscope {
namespace {

InputError cellError(const TextRow& row, QStringView cell, std::string_view fault) {
    return InputError{
        fmt::format("line {}: '{}' {}", row.line, cell.left(40).toString().toStdString(), fault)};
}

// A mistyped or missing number is not a name: it must be reported, not passed over as a header.
bool isColumnName(QStringView cell) {
    static const QRegularExpression missing(R"(^([-+.,]*\d\S*|n/?a|null|none|-+|#.+)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return !cell.isEmpty() && !parseTypedNumber(cell) && !missing.match(cell).hasMatch();
}

/// Where a table's numbers are, judged by its first rows.
struct TableLayout {
    explicit TableLayout(const DelimitedRows& source) : rows(source.sample()) {
        for (const TextRow& row : rows) width = std::max(width, row.cells.size());
        const auto hasNumber = [](const TextRow& row) {
            return std::ranges::any_of(row.cells,
                                       [](auto cell) { return parseTypedNumber(cell).has_value(); });
        };
        const auto first = std::ranges::find_if(rows, hasNumber);
        for (std::size_t column = 0; column < width; ++column) {
            int lead = 0;
            bool any = false;
            for (auto row = first; row != rows.end(); ++row) {
                const bool number = parseTypedNumber(row->cell(column)).has_value();
                lead += number ? 1 : row->cell(column).isEmpty() ? 0 : -1;
                any |= number;
            }
            if (any && lead >= 0) numeric.push_back(column);
        }
        while (firstData < rows.size() && !startsData(firstData)) ++firstData;
    }

    [[nodiscard]] bool startsData(std::size_t index) const {
        const TextRow& row = rows[index];
        const auto filled = [&](std::size_t column) { return !row.cell(column).isEmpty(); };
        const auto named = [&](std::size_t column) { return isColumnName(row.cell(column)); };
        const auto names = std::ranges::count_if(numeric, named);
        if (names == std::ranges::count_if(numeric, filled)) return false;
        const bool underHeader = index > 0 && rows[index - 1].cells.size() >= rows.back().cells.size() &&
                                 std::ranges::all_of(numeric, [&](std::size_t column) {
                                     return isColumnName(rows[index - 1].cell(column));
                                 });
        // pandas heads unnamed columns ",0,1".
        const bool numbered = index == 0 && rows.size() > 1 && row.cell(0).isEmpty() && row.cell(1) == u"0" &&
                              rows[1].cell(0) == u"0";
        return underHeader || (names == 0 && !numbered);
    }

    /// The first row above the data that is as wide as the data: titles are narrower, units come later.
    [[nodiscard]] QString nameOf(std::size_t column) const {
        QString name = QString::number(column + 1);
        for (std::size_t above = firstData; above-- > 0;) {
            const TextRow& row = rows[above];
            if (row.cell(column).isEmpty() || row.cells.size() <= (numeric.empty() ? 0 : numeric.back()))
                break;
            name = row.cell(column).toString();
            if (width == 1 || above == 0 || rows[above - 1].line + 1 != row.line) break;
        }
        return name;
    }

    [[nodiscard]] QStringList names() const {
        QStringList all;
        for (const std::size_t column : numeric) all.append(nameOf(column));
        return all;
    }

    [[nodiscard]] std::size_t find(const QString& wanted) const {
        for (const auto sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            for (std::size_t column = 0; column < width; ++column) {
                if (nameOf(column).compare(wanted.trimmed(), sensitivity) == 0) return column;
            }
        }
        if (const std::size_t number = wanted.toULongLong(); number >= 1 && number <= width)
            return number - 1;
        if (numeric.empty()) throw InputError("it has no column of numbers");
        if (wanted.isEmpty() && numeric.size() == 1) return numeric.front();
        const std::string list = names().join(", ").toStdString();
        if (wanted.isEmpty()) throw InputError("it has several columns of numbers; choose a column: " + list);
        throw InputError(
            fmt::format("it has no column '{}'; those with numbers are {}", wanted.toStdString(), list));
    }

    std::vector<TextRow> rows;
    std::size_t width = 0;
    std::vector<std::size_t> numeric;
    std::size_t firstData = 0;
};

// The first number that only one mark can explain settles it. "1,234" alone does not.
DecimalMark markOfColumn(DelimitedRows rows, std::size_t column) {
    std::optional<TextRow> doubtful;
    DecimalMark elsewhere = DecimalMark::Auto;
    for (TextRow row; rows.next(row);) {
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const QStringView cell = row.cells[i];
            if (i != column && elsewhere != DecimalMark::Auto) continue;
            if (!cell.contains(u',') && !cell.contains(u'.')) continue;
            const bool point = parseTypedNumber(cell, DecimalMark::Point).has_value();
            const bool comma = parseTypedNumber(cell, DecimalMark::Comma).has_value();
            if (point != comma) elsewhere = point ? DecimalMark::Point : DecimalMark::Comma;
            if (point != comma && i == column) return elsewhere;
            // Files with semicolons come from places where a point may group thousands.
            const bool open = point && comma && (cell.contains(u',') || rows.delimiter() == u';');
            if (open && i == column && !doubtful) doubtful = row;
        }
    }
    if (!doubtful) return DecimalMark::Point;
    if (elsewhere != DecimalMark::Auto) return elsewhere;
    throw cellError(*doubtful, doubtful->cell(column),
                    "could have thousands or decimals; name the decimal mark: point or comma");
}

bool isTotalRow(const TextRow& row) {
    static const QRegularExpression total(R"(^((grand )?totals?|sum|summe|gesamt):?$)",
                                          QRegularExpression::CaseInsensitiveOption);
    return std::ranges::any_of(row.cells, [](QStringView cell) { return total.match(cell).hasMatch(); });
}

}  // namespace

std::vector<std::vector<double>> parseNumberRows(QStringView text, DecimalMark mark) {
    DelimitedRows rows(text, mark);
    std::vector<std::vector<double>> table;
    std::optional<std::ptrdiff_t> margin;
    TextRow title;
    for (TextRow row; rows.next(row);) {
        const auto first = std::ranges::find_if_not(row.cells, &QStringView::isEmpty);
        if (table.empty() && isColumnName(*first)) {
            title = row;
            continue;
        }
        // "O 1 0" above a row of three is a slip, not a title.
        const auto isNumber = [](QStringView cell) { return parseTypedNumber(cell).has_value(); };
        if (table.empty() && title.cells.size() == row.cells.size() && title.cells.size() > 1 &&
            std::all_of(title.cells.begin() + 1, title.cells.end(), isNumber))
            throw cellError(title, title.cells.front(), "is not a number");
        margin = margin.value_or(first - row.cells.begin());
        std::vector<double>& numbers = table.emplace_back();
        for (auto cell = std::min(first, row.cells.begin() + std::min(*margin, std::ssize(row.cells)));
             cell != row.cells.end(); ++cell) {
            const auto number = parseTypedNumber(*cell, mark);
            if (!number) throw cellError(row, *cell, "is not a number");
            numbers.push_back(number->value);
        }
        if (numbers.size() != table.front().size()) {
            throw InputError(fmt::format("line {} has {} numbers, but the first row has {}", row.line,
                                         numbers.size(), table.front().size()));
        }
    }
    return table;
}

std::vector<ColumnHeading> numberColumnsOf(QStringView text, DecimalMark mark) {
    const TableLayout layout{DelimitedRows(text, mark)};
    std::vector<ColumnHeading> headings;
    headings.reserve(layout.numeric.size());
    for (const std::size_t column : layout.numeric) headings.push_back({layout.nameOf(column), column});
    return headings;
}

NumberColumn parseNumberColumn(QStringView text, const ColumnChoice& column, DecimalMark mark) {
    DelimitedRows rows(text, mark);
    const TableLayout layout(rows);
    if (layout.rows.empty()) return {.values = std::vector<std::int64_t>(), .note = "no rows"};
    const auto* typed = std::get_if<QString>(&column);
    const std::size_t index = typed != nullptr ? layout.find(*typed) : std::get<std::size_t>(column);
    TextRow row;
    for (std::size_t above = 0; above < layout.firstData; ++above) rows.next(row);
    if (mark == DecimalMark::Auto) mark = markOfColumn(rows, index);

    NumberColumn result{.name = layout.nameOf(index)};
    std::vector<double> reals;
    std::vector<std::int64_t> wholes;
    std::optional<TextRow> tooLarge;
    TextRow last;
    bool allWhole = true;
    // Where a blank or a comma both separates cells and sits inside one, the columns shift.
    const bool mayShift = rows.delimiter() == u' ' || rows.delimiter() == u',';
    std::size_t width = 0;
    for (std::size_t i = layout.firstData - std::min<std::size_t>(layout.firstData, 1);
         i <= layout.firstData && i < layout.rows.size(); ++i)
        width = std::max(width, layout.rows[i].cells.size());
    while (rows.next(row)) {
        if (mayShift && row.cells.size() > width && layout.firstData > 0)
            throw InputError(fmt::format("line {} has {} cells, not {}", row.line, row.cells.size(), width));
        const QStringView cell = row.cell(index);
        if (cell.isEmpty()) {
            result.gaps.push_back(reals.size());
            continue;
        }
        const auto number = parseTypedNumber(cell, mark);
        if (!number || cell.contains(u'/')) throw cellError(row, cell, "is not a number");
        if (number->whole && !number->exact && !tooLarge) tooLarge = row;
        allWhole &= number->whole;
        reals.push_back(number->value);
        if (allWhole) wholes.push_back(number->exact.value_or(0));
        std::swap(last, row);
    }
    if (allWhole && tooLarge) throw cellError(*tooLarge, tooLarge->cell(index), "does not fit in 64 bits");

    std::erase(result.gaps, reals.size());
    const bool total = reals.size() > 1 && isTotalRow(last);
    const std::size_t count = reals.size() - (total ? 1 : 0);
    reals.resize(count);
    wholes.resize(allWhole ? count : 0);
    result.values = allWhole ? Values(std::move(wholes)) : Values(std::move(reals));
    result.note = fmt::format("{} numbers in column {}", count, result.name.toStdString());
    if (layout.firstData < layout.rows.size())
        result.note += fmt::format(", from line {}", layout.rows[layout.firstData].line);
    if (!result.gaps.empty()) result.note += fmt::format("; empty cells left out: {}", result.gaps.size());
    if (total) result.note += fmt::format("; the total on line {} is left out", last.line);
    result.leftOut = total || !result.gaps.empty();
    return result;
}

}  // namespace mandelscope
