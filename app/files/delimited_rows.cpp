#include "app/files/delimited_rows.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include <QString>

namespace mandelscope {
namespace {

bool endsLine(QChar c) {
    return c == u'\n' || c == u'\r';
}

/// How well a delimiter brings out numbers.
struct DelimiterFit {
    std::size_t rowsWithNumbers = 0;
    std::size_t otherCells = 0;
    bool mixesThem = false;  ///< Some row has both. A title, with no numbers, does not count.
};

DelimiterFit fitOf(const std::vector<TextRow>& rows) {
    DelimiterFit fit;
    for (const TextRow& row : rows) {
        bool hasNumber = false;
        const std::size_t othersBefore = fit.otherCells;
        for (const QStringView cell : row.cells) {
            const bool number = parseTypedNumber(cell).has_value();
            hasNumber |= number;
            fit.otherCells += number || cell.isEmpty() ? 0 : 1;
        }
        fit.rowsWithNumbers += hasNumber ? 1 : 0;
        fit.mixesThem |= hasNumber && fit.otherCells > othersBefore;
    }
    return fit;
}

}  // namespace

DelimitedRows::DelimitedRows(QStringView text, DecimalMark mark) : text_(text) {
    const bool declared = text.startsWith(u"sep=") && text.size() > 5 && endsLine(text[5]);
    if (declared) at_ = 5;
    delimiter_ = declared ? text[4] : findDelimiter(mark);
}

DelimitedRows DelimitedRows::cutAt(QChar delimiter) const {
    DelimitedRows rows = *this;
    rows.delimiter_ = delimiter;
    return rows;
}

QChar DelimitedRows::findDelimiter(DecimalMark mark) const {
    std::map<char, DelimiterFit> fits;
    std::size_t most = 0;
    for (const char delimiter : {'\n', '\t', ';', '|', ',', ' '}) {
        fits[delimiter] = fitOf(cutAt(QLatin1Char(delimiter)).sample());
        most = std::max(most, fits[delimiter].rowsWithNumbers);
    }
    const auto plausible = [&](char delimiter) { return 2 * fits[delimiter].rowsWithNumbers >= most; };
    for (const char delimiter : {'\t', ';', '|'}) {
        const bool cuts = fits[delimiter].rowsWithNumbers > fits['\n'].rowsWithNumbers;
        const bool blanksCutMore =
            delimiter == '\t' && fits[' '].otherCells == 0 && fits['\t'].otherCells > 0;
        if (cuts && plausible(delimiter) && !blanksCutMore) return QLatin1Char(delimiter);
    }
    if (plausible('\n') && fits['\n'].otherCells <= std::min(fits[','].otherCells, fits[' '].otherCells))
        return commasSeparate(mark) ? u',' : u'\n';
    const bool cleaner =
        fits[' '].otherCells < fits[','].otherCells || (fits[','].mixesThem && !fits[' '].mixesThem);
    const bool blanks = !plausible(',') || (plausible(' ') && cleaner);
    return blanks ? u' ' : u',';
}

// Each line reads as one number, but "1,5" might also be two.
bool DelimitedRows::commasSeparate(DecimalMark mark) const {
    const std::vector<TextRow> lines = cutAt(u'\n').sample();
    const std::vector<TextRow> rows = cutAt(u',').sample();
    std::set<std::size_t> widths;
    std::size_t headerWidth = 0;
    for (const TextRow& row : rows) {
        if (parseTypedNumber(row.cells.back())) widths.insert(row.cells.size());
        if (widths.empty()) headerWidth = row.cells.size();
    }
    if (widths.empty() || widths == std::set<std::size_t>{1} || mark == DecimalMark::Comma) return false;
    if (headerWidth > 0) return headerWidth > 1;
    if (widths.size() > 1) return false;
    if (*widths.begin() > 2 || mark == DecimalMark::Point) return true;
    throw InputError(fmt::format(
        "line {}: '{}' could be one number or two; add a header, or name the decimal mark: point or comma",
        lines.front().line, lines.front().cells.front().toString().toStdString()));
}

bool DelimitedRows::endsCell(qsizetype at) const {
    if (at >= text_.size()) return true;
    const QChar c = text_[at];
    return c == delimiter_ || endsLine(c) || (delimiter_ == u' ' && c == u'\t');
}

QStringView DelimitedRows::nextCell() {
    while (!endsCell(at_) && text_[at_] == u' ') ++at_;
    const qsizetype start = at_;
    if (!endsCell(at_) && text_[at_] == u'"') {
        qsizetype close = text_.indexOf(u'"', start + 1);
        while (close >= 0 && text_.sliced(close).startsWith(u"\"\"")) close = text_.indexOf(u'"', close + 2);
        qsizetype after = close + 1;
        while (!endsCell(after) && text_[after] == u' ') ++after;
        // A quote that does not close a cell is only a character, so a stray one swallows no rows.
        if (close >= 0 && endsCell(after)) {
            const QStringView quoted = text_.sliced(start + 1, close - start - 1);
            line_ += static_cast<std::size_t>(quoted.count(u'\n'));
            at_ = after;
            return quoted.trimmed();
        }
    }
    while (!endsCell(at_)) ++at_;
    return text_.sliced(start, at_ - start).trimmed();
}

bool DelimitedRows::next(TextRow& row) {
    row.cells.clear();
    while (row.cells.empty() && at_ < text_.size()) {
        row.line = line_;
        const auto atLineEnd = [&] { return at_ >= text_.size() || endsLine(text_[at_]); };
        // A spreadsheet's errors, such as #N/A and #DIV/0!, are cells.
        const auto isComment = [](QStringView cell) {
            return cell.startsWith(u'#') && !cell.endsWith(u'!') && cell != u"#N/A" && cell != u"#NAME?";
        };
        for (;; ++at_) {
            const QStringView cell = nextCell();
            const bool opensLine =
                row.cells.empty() && (cell.size() > 1 || atLineEnd() || delimiter_ == u' ');
            if (isComment(cell) && (opensLine || delimiter_ == u' ') &&
                (cell.size() == 1 || !cell[1].isDigit())) {
                while (!atLineEnd()) ++at_;
            } else if (!cell.isEmpty() || delimiter_ != u' ') {
                row.cells.push_back(cell);
            }
            if (atLineEnd()) break;
        }
        at_ += text_.sliced(at_).startsWith(u"\r\n") ? 2 : 1;
        ++line_;
        while (!row.cells.empty() && row.cells.back().isEmpty()) row.cells.pop_back();
    }
    return !row.cells.empty();
}

std::vector<TextRow> DelimitedRows::sample() const {
    constexpr std::size_t most = 500;
    std::vector<TextRow> rows;
    DelimitedRows ahead = *this;
    for (TextRow row; rows.size() < most && ahead.next(row);) rows.push_back(row);
    return rows;
}

}  // namespace mandelscope
