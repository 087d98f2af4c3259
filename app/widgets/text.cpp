#include "app/widgets/text.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace mandelscope {
namespace {

QString roughly(double value) {
    return QLocale().toString(value, 'f', std::abs(value) < 9.95 && value != 0 ? 1 : 0);
}

}  // namespace

QString durationText(Duration duration) {
    const double ms = inMilliseconds(duration);
    if (ms >= 120'000) return roughly(ms / 60'000) + " min";
    if (ms >= 999.5) return roughly(ms / 1000) + " s";
    return ms >= 0.1 ? roughly(ms) + " ms" : roughly(ms * 1000) + " µs";
}

QString siText(double value, const QString& unit) {
    constexpr std::array prefixes{"", "k", "M", "G", "T", "P"};
    std::size_t prefix = 0;
    for (; std::abs(value) >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) value /= 1000;
    return QStringLiteral("%1 %2%3").arg(roughly(value), prefixes.at(prefix), unit).simplified();
}

QString percentText(double fraction) {
    return fraction > 0 && fraction < 0.005 ? QStringLiteral("<1 %")
                                            : QStringLiteral("%1 %").arg(std::lround(100 * fraction));
}

QString magnitudeText(double log2, int digits) {
    const double log10 = log2 * std::numbers::ln2 / std::numbers::ln10;
    const double scale = std::pow(10, digits - 1);
    double exponent = std::floor(log10);
    double mantissa = std::round(scale * std::pow(10, log10 - exponent)) / scale;
    if (mantissa >= 10) {
        mantissa = 1;
        ++exponent;
    }
    if (exponent >= -3 && exponent < 6)
        return QString::number(mantissa * std::pow(10, exponent), 'g', std::max(digits, 6));
    return QString::number(mantissa, 'g', digits) + 'e' + QString::number(exponent, 'f', 0);
}

QString magnificationText(double octaves) {
    return magnitudeText(octaves, 2) + "×";
}

QLabel* bodyLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* mutedLabel(const QString& text) {
    QLabel* label = bodyLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = bodyLabel(text);
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

}  // namespace mandelscope
