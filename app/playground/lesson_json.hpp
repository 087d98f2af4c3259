#pragma once

#include <optional>
#include <string>

#include <QJsonArray>
#include <QJsonObject>

#include "app/playground/attempt.hpp"

namespace mandelscope {

/// `correct`, `outcome`, `findings`, `output`, `times` and more, as the command line prints them.
QJsonObject resultJson(const TrialResult& result);
QJsonArray eventsJson(const std::vector<TraceEvent>& events);
QJsonArray recordingJson(const Recording& recording);

/// Changes with anything that bears on the timings of the lesson's forms.
QString fingerprintOf(const Lesson& lesson);

/// Timings that come with the program, for those who have no GPU: what `lesson run --json` printed on one.
struct RecordedResults {
    DeviceInfo device;
    FormResults results;
};

/// Empty if the lesson has none, or has changed since they were measured.
std::optional<RecordedResults> recordedResultsOf(const Lesson& lesson);

}  // namespace mandelscope
