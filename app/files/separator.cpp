#include "app/files/separator.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include <QRegularExpression>

#include "app/files/delimited_rows.hpp"

namespace mandelscope {
namespace {

/// One of a table's first lines, with a single character in place of each quoted cell and without a comment.
struct PlainLine {
    std::size_t number = 0;
    QString text;

    [[nodiscard]] QStringList words() const { return text.simplified().split(u' '); }
    [[nodiscard]] QStringList smallestParts() const {
        static const QRegularExpression anySeparator(R"([\s;|,]+)");
        return text.split(anySeparator, Qt::SkipEmptyParts);
    }
    [[nodiscard]] bool hasNumbers() const { return std::ranges::any_of(smallestParts(), isNumber); }
    [[nodiscard]] bool hasOnlyNumbers() const {
        return hasNumbers() && std::ranges::all_of(smallestParts(), isNumber);
    }
    [[nodiscard]] bool isNumbersBetween(QChar separator) const {
        return std::ranges::all_of(
            (separator == u' ' ? text.simplified() : text).split(separator, Qt::SkipEmptyParts), isNumber);
    }
    /// It has one that no number explains.
    [[nodiscard]] bool hasLooseComma() const {
        static const QRegularExpression notBetweenDigits(R"((?<!\d),|,(?!\d))");
        return text.contains(notBetweenDigits) || std::ranges::any_of(words(), [](const QString& word) {
                   return word.contains(u',') && !isNumber(word);
               });
    }
};

using PlainLines = std::vector<PlainLine>;

PlainLines firstLinesOf(QStringView text) {
    constexpr qsizetype mostLines = 1000;
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    static const QRegularExpression quotedCell(R"re((?<![^\s;|,])"((?:[^"]|"")*+)")re");
    static const QRegularExpression comment(R"((^| )#+( .*)?$)");
    PlainLines lines;
    for (QString line : text.left(1 << 18).toString().split(lineEnd).mid(0, mostLines)) {
        for (auto quoted = quotedCell.match(line); quoted.hasMatch();
             quoted = quotedCell.match(line, quoted.capturedStart()))
            line.replace(quoted.capturedStart(), quoted.capturedLength(),
                         isNumber(quoted.captured(1)) ? "0" : "x");
        lines.push_back({lines.size() + 1, line.remove(comment)});
    }
    std::erase_if(lines, [](const PlainLine& line) { return line.text.trimmed().isEmpty(); });
    return lines;
}

template <typename Test>
bool holdsForMost(const PlainLines& lines, Test test) {
    return 2 * std::ranges::count_if(lines, test) >= std::ssize(lines);
}

// A title may have a number too, so it has no say where most lines have nothing else.
PlainLines linesOfNumbers(PlainLines lines) {
    std::erase_if(lines, std::not_fn(&PlainLine::hasNumbers));
    if (holdsForMost(lines, &PlainLine::hasOnlyNumbers))
        std::erase_if(lines, std::not_fn(&PlainLine::hasOnlyNumbers));
    return lines;
}

bool commasSeparate(const PlainLines& lines, const PlainLine* header, DecimalMark mark) {
    const auto showsIt = [](const PlainLine& line) { return line.hasLooseComma() && line.hasOnlyNumbers(); };
    if (holdsForMost(lines, &PlainLine::hasLooseComma) || std::ranges::any_of(lines, showsIt)) return true;

    const auto doubtful = std::ranges::find_if(
        lines, [](const PlainLine& line) { return line.text.contains(u',') && !line.hasLooseComma(); });
    if (doubtful == lines.end() || mark == DecimalMark::Comma) return false;
    if (doubtful->words().size() > 1 && doubtful->isNumbersBetween(u' ')) return false;
    if (header != nullptr) return header->text.contains(u',');
    const qsizetype commas = doubtful->text.count(u',');
    if (!std::ranges::all_of(lines, [&](const PlainLine& line) { return line.text.count(u',') == commas; }))
        return false;
    if (commas > 1 || mark == DecimalMark::Point) return true;
    throw InputError(fmt::format(
        "line {}: '{}' could be one number or two; add a header, or name the decimal mark: point or comma",
        doubtful->number, doubtful->text.trimmed().left(40).toStdString()));
}

// Under "tags,n", the row "a;1,5" has two readings.
void checkIsNoHeaderWithCommas(const PlainLine& above, const PlainLines& lines) {
    const qsizetype commas = above.text.count(u',');
    const auto hasAsMany = [&](const PlainLine& line) { return line.text.count(u',') == commas; };
    if (commas == 0 || above.number + 1 != lines.front().number || !std::ranges::all_of(lines, hasAsMany))
        return;
    throw InputError(
        fmt::format("line {} has commas between its cells, but the rows have another separator too; "
                    "say which counts in a first line such as 'sep=,'",
                    above.number));
}

}  // namespace

std::optional<QChar> declaredSeparator(QStringView text) {
    const bool declared =
        text.startsWith(u"sep=") && text.size() > 5 && (text[5] == u'\n' || text[5] == u'\r');
    return declared ? std::optional(text[4]) : std::nullopt;
}

QChar findSeparator(QStringView text, DecimalMark mark) {
    if (const auto declared = declaredSeparator(text)) return *declared;
    const PlainLines all = firstLinesOf(text);
    PlainLines lines = linesOfNumbers(all);
    if (lines.empty()) lines = all;
    if (lines.empty()) return DelimitedRows::oneColumn;

    const auto mixesTabsAndSpaces = [](const PlainLine& line) {
        return line.isNumbersBetween(u' ') && !line.isNumbersBetween(u'\t');
    };
    const auto first = std::ranges::find(all, lines.front().number, &PlainLine::number);
    const PlainLine* header = first == all.begin() ? nullptr : &*std::prev(first);
    for (const QChar separator :
         QStringView(std::ranges::any_of(lines, mixesTabsAndSpaces) ? u";|" : u"\t;|")) {
        if (!holdsForMost(lines, [&](const PlainLine& line) { return line.text.contains(separator); }))
            continue;
        if (header != nullptr && !header->text.contains(separator)) checkIsNoHeaderWithCommas(*header, lines);
        return separator;
    }
    if (commasSeparate(lines, header, mark)) return u',';

    // "12 %" is one number. So is "1 234,50", but only beside lines that are surely one.
    const auto mayBeSeveral = [](const PlainLine& line) {
        return line.words().size() > 1 && line.isNumbersBetween(u' ');
    };
    const bool single = holdsForMost(lines, [](const PlainLine& line) { return isNumber(line.text); }) &&
                        !std::ranges::all_of(lines, mayBeSeveral);
    return single ? DelimitedRows::oneColumn : DelimitedRows::blanks;
}

}  // namespace mandelscope
