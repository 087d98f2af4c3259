#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include <QStringList>

#include "app/playground/attempt.hpp"

namespace mandelscope {

inline constexpr qsizetype mostSubmissions = 10'000;

/// One submission's row.
struct Mark {
    QString file;
    TrialResult result;  ///< Without the values that a lesson shows.

    /// "line 7: Data race: ...", one after another.
    [[nodiscard]] QString findingsText() const;
};

/// A kernel or a launch, as an editor has saved it. Throws InputError.
std::string readCodeFile(const QString& path);

/// The paths in their order, with each folder replaced by the .cl files in and below it, sorted by name.
/// Throws InputError for a folder without any, or for too many.
QStringList submissionsIn(const QStringList& paths);

/// Runs each file's kernel in place of that of the run's only attempt. Whatever goes wrong with one file
/// goes into its own mark. Throws Cancelled.
void grade(const LessonRun& run, const QStringList& files, const std::function<void(const Mark&)>& onMark,
           const std::stop_token& stop = {});

/// CSV, in which no cell is taken for a formula.
QByteArray marksTable(const std::vector<Mark>& marks);

}  // namespace mandelscope
