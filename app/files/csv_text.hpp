#pragma once

#include <string>

#include <QRegularExpression>
#include <QString>

namespace mandelscope {

/// Anybody's text as a cell of CSV. A spreadsheet would run a cell that starts like a formula, even in
/// quotes, and in some countries it starts a new cell at each semicolon.
inline std::string csvText(QString text) {
    static const QRegularExpression formula(R"((^|[;\t\r\n])(?=[\s"]*[-=+@]))");
    return '"' + text.replace(formula, "\\1'").replace('"', "\"\"").toStdString() + '"';
}

}  // namespace mandelscope
