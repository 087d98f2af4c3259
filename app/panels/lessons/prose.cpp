#include "app/panels/lessons/prose.hpp"

#include <QRegularExpression>

#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {

QString proseHtml(std::string_view text) {
    static const QRegularExpression code("`([^`\n]+)`");
    return qString(text)
        .trimmed()
        .toHtmlEscaped()
        .replace(code, "<code>\\1</code>")
        .replace("\n\n", "<p style='margin-top:6px; margin-bottom:0'>")
        .replace('\n', "<br>");
}

QLabel* proseLabel() {
    QLabel* label = bodyLabel();
    label->setTextFormat(Qt::RichText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString colouredHtml(const QString& html, const QColor& colour) {
    return QStringLiteral("<span style='color:%1'>%2</span>").arg(colour.name(), html);
}

QString outcomeHtml(Outcome outcome) {
    const QColor colour = outcome == Outcome::Right         ? goodColour()
                          : outcome == Outcome::RightByLuck ? seriesColour(6)
                                                            : badColour();
    return colouredHtml("<b>" + qString(titleOf(outcome)) + "</b>", colour);
}

QString conclusionsHtml(const Workbench& bench) {
    const Lesson& lesson = bench.lesson();
    if (bench.results().empty()) return {};
    const bool edited = bench.ranEdited(lesson.brokenForm()) || bench.ranEdited(lesson.fixedForm());
    const QString block = "<p style='margin-top:12px; margin-bottom:0'>";
    QString html =
        colouredHtml(QObject::tr("On %1").arg(proseHtml(hardwareName(bench.device()))), mutedColour());
    const std::string speed = conclusionOnSpeed(lesson, bench.results(), edited);
    if (!speed.empty()) html += block + proseHtml(speed);
    for (const Form& form : lesson.forms) {
        const auto found = bench.results().find(form.name);
        if (found == bench.results().end()) continue;
        const TrialResult& result = found->second;
        html += block + QStringLiteral("<b>%1%2:</b> %3<br>%4")
                            .arg(proseHtml(form.title), bench.ranEdited(form) ? QObject::tr(" (edited)") : "",
                                 outcomeHtml(result.outcome),
                                 proseHtml(conclusionOn(lesson, form, result, bench.ranEdited(form))));
    }
    return html;
}

QString buttonText(std::string_view text) {
    return qString(text).replace('&', "&&").remove('`');
}

}  // namespace mandelscope
