#pragma once

#include <QByteArray>
#include <QJsonDocument>
#include <QMap>
#include <QString>
#include <QStringList>

namespace mandelscope {

struct ProgramResult {
    int status = -1;  ///< -1 if it crashed or did not end.
    QByteArray output;
    std::string errors;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(output); }
};

/// Runs the built program without a display, as a user's script would.
ProgramResult runProgram(const QStringList& arguments, const QMap<QString, QString>& environment = {});

QByteArray contentsOf(const QString& path);
void writeTestFile(const QString& path, const QByteArray& contents);

}  // namespace mandelscope
