#include "app/panels/lessons/marked_code.hpp"

#include <QApplication>
#include <Qsci/qscilexer.h>
#include <Qsci/qscistyle.h>

#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {
namespace {

/// Above those of any lexer.
constexpr int findingStyle = 200;

// Scintilla does not wrap an annotation.
QString wrappedAt(const QString& text, int columns) {
    QStringList lines{{}};
    for (const QString& word : text.split(' ')) {
        if (!lines.back().isEmpty() && lines.back().size() + word.size() > columns) lines.emplace_back();
        lines.back() += " " + word;
    }
    return lines.join('\n');
}

}  // namespace

MarkedCode::MarkedCode(bool numbered)
    : numbered_(numbered), good_(markerDefine(Background)), bad_(markerDefine(Background)) {
    setAnnotationDisplay(AnnotationStandard);
    setAutoIndent(true);
    setWrapMode(numbered ? WrapWord : WrapNone);
    setWrapIndentMode(WrapIndentIndented);
    restyleMarks();
}

void MarkedCode::mark(int line, Mark kind) {
    markerAdd(line, kind == Mark::Good ? good_ : bad_);
}

void MarkedCode::showFindings(const std::vector<Finding>& findings) {
    markerDeleteAll();
    clearAnnotations();
    const qreal letter = QFontMetricsF(lexer()->font(0)).horizontalAdvance('0');
    const int columns = std::max(30, static_cast<int>((viewport()->width() - marginWidth(0)) / letter) - 5);
    QMap<int, QStringList> notes;
    for (const Finding& finding : findings) {
        if (finding.line > 0)
            notes[std::min(finding.line, lines()) - 1] << wrappedAt(qString(finding.message), columns);
    }
    for (const auto& [line, texts] : notes.asKeyValueRange()) {
        mark(line, Mark::Bad);
        annotate(line, texts.join('\n'), findingStyle);
    }
    if (!notes.isEmpty()) ensureLineVisible(notes.firstKey());
}

void MarkedCode::changeEvent(QEvent* event) {
    CodeView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) restyleMarks();
}

void MarkedCode::restyleMarks() {
    for (auto [marker, colour] : {std::pair(good_, goodColour()), std::pair(bad_, badColour())}) {
        colour.setAlpha(48);
        setMarkerBackgroundColor(colour, marker);
    }
    const QsciStyle style(findingStyle, {}, badColour(), QApplication::palette().base().color(),
                          lexer()->font(0));
    style.apply(this);
    if (!numbered_) setMarginWidth(0, 0);
}

}  // namespace mandelscope
