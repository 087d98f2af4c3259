#include "app/files/typed_number.hpp"

#include <charconv>
#include <string>

#include <QString>

namespace mandelscope {
namespace {

bool groupsDigits(QChar c, DecimalMark mark) {
    return c == (mark == DecimalMark::Comma ? u'.' : u',') ||
           QStringView(u"'’ \u00A0\u2009\u202F").contains(c);
}

// Respells a number for from_chars; empty if its digits are not grouped in threes.
std::string respelt(QStringView text, DecimalMark mark) {
    const auto isDigitAt = [&](qsizetype i) { return i >= 0 && i < text.size() && text[i].isDigit(); };
    std::string plain;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text[i];
        if (c.isDigit()) {
            plain.push_back(c.toLatin1());
        } else if (groupsDigits(c, mark)) {
            const bool afterDigits = isDigitAt(i - 1) && !isDigitAt(i - 4) && plain != "0" && plain != "-0" &&
                                     plain.find_first_of(".eE") == std::string::npos;
            if (!(afterDigits && isDigitAt(i + 1) && isDigitAt(i + 2) && isDigitAt(i + 3)) ||
                isDigitAt(i + 4))
                return {};
        } else if (c.category() == QChar::Symbol_Currency && (!isDigitAt(i - 1) || i + 1 == text.size())) {
            while (i + 1 < text.size() && text[i + 1].isSpace()) ++i;
        } else {
            plain.push_back(c == u',' ? '.' : c == u'−' ? '-' : c.toLatin1());
        }
    }
    if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
    return plain;
}

std::optional<TypedNumber> parseRespelt(const std::string& plain) {
    const char* end = plain.data() + plain.size();
    TypedNumber number;
    if (const auto read = std::from_chars(plain.data(), end, number.value);
        read.ec != std::errc() || read.ptr != end)
        return std::nullopt;
    std::int64_t exact = 0;
    const auto read = std::from_chars(plain.data(), end, exact);
    number.whole = read.ptr == end;
    if (number.whole && read.ec == std::errc()) number.exact = exact;
    return number;
}

}  // namespace

std::optional<TypedNumber> parseTypedNumber(QStringView text, DecimalMark mark) {
    text = text.trimmed();
    if (text.isEmpty()) return std::nullopt;
    if (mark == DecimalMark::Auto) {
        const bool commaLast = text.lastIndexOf(u',') > text.lastIndexOf(u'.');
        const auto likelier = parseTypedNumber(text, commaLast ? DecimalMark::Comma : DecimalMark::Point);
        return likelier ? likelier
                        : parseTypedNumber(text, commaLast ? DecimalMark::Point : DecimalMark::Comma);
    }
    // Accounts write a negative as (12) or 12-.
    if (text.startsWith(u'(') && text.endsWith(u')') && !text.sliced(1).contains(u'('))
        return parseTypedNumber(u'-' + text.sliced(1).chopped(1).toString(), mark);
    if (text.endsWith(u'-') && text.count(u'-') == 1 && text.size() > 1)
        return parseTypedNumber(u'-' + text.chopped(1).toString(), mark);
    const auto parse = [mark](QStringView part) { return parseRespelt(respelt(part.trimmed(), mark)); };
    if (text.back().category() == QChar::Symbol_Currency) return parse(text.chopped(1));
    if (text.back() == u'%') return parseRespelt(respelt(text.chopped(1).trimmed(), mark) + "e-2");
    const qsizetype slash = text.indexOf(u'/');
    if (slash < 0) return parse(text);
    const auto above = parse(text.first(slash));
    const auto below = parse(text.sliced(slash + 1));
    if (!above || !below || below->value == 0) return std::nullopt;
    return TypedNumber{above->value / below->value};
}

bool isNumber(QStringView text) {
    return parseTypedNumber(text).has_value();
}

}  // namespace mandelscope
