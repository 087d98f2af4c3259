#include "app/playground/lesson_json.hpp"

#include <QCryptographicHash>
#include <QJsonDocument>

#include "app/widgets/text.hpp"
#include "core/base/embedded.hpp"

namespace mandelscope {
namespace {

/// Four digits are more than any timing has.
double shortMilliseconds(double seconds) {
    return QString::number(1000 * seconds, 'g', 4).toDouble();
}

QJsonObject measurementJson(const Measurement& point) {
    QJsonArray passes;
    for (const auto& pass : point.passes) {
        QJsonArray runs;
        for (const double seconds : pass) runs.append(shortMilliseconds(seconds));
        passes.append(runs);
    }
    return {{"size", point.size},
            {"bytes", point.bytes},
            {"ms", 1000 * point.fastest()},
            {"median_ms", 1000 * point.typical()},
            {"low_ms", 1000 * point.spread().low},
            {"high_ms", 1000 * point.spread().high},
            {"passes_ms", passes}};
}

TrialResult recordedResultIn(const QJsonObject& form) {
    TrialResult result{.outcome = valueNamed(outcomeNames, form["outcome"].toString().toStdString())};
    for (const auto& entry : form["times"].toArray()) {
        const QJsonObject point = entry.toObject();
        result.times.push_back({point["size"].toDouble(), point["bytes"].toDouble()});
        for (const auto& pass : point["passes_ms"].toArray()) {
            auto& runs = result.times.back().passes.emplace_back();
            for (const auto& run : pass.toArray()) runs.push_back(run.toDouble() / 1000);
        }
    }
    for (const auto& entry : form["commands"].toArray()) {
        const QJsonObject command = entry.toObject();
        const auto at = [&](const char* key) {
            return Instant() + fromSeconds(command[key].toDouble() / 1000);
        };
        result.events.push_back(
            {.name = command["name"].toString().toStdString(),
             .activity = valueNamed(activityNames, command["activity"].toString().toStdString()),
             .lane = command["queue"].toInt(),
             .queued = at("start_ms"),
             .start = at("start_ms"),
             .end = at("end_ms")});
    }
    return result;
}

}  // namespace

QJsonObject resultJson(const TrialResult& result) {
    QJsonArray findings;
    for (const Finding& finding : result.findings) {
        findings.append(QJsonObject{{"line", finding.line > 0 ? QJsonValue(finding.line) : QJsonValue()},
                                    {"kind", qString(finding.kind)},
                                    {"message", qString(finding.message)}});
    }
    QJsonArray times;
    for (const Measurement& point : result.times) times.append(measurementJson(point));
    return {{"correct", result.correct()},      {"outcome", qString(nameOf(outcomeNames, result.outcome))},
            {"detail", qString(result.detail)}, {"findings", findings},
            {"checked", result.checked},        {"inputs", static_cast<int>(result.inputs)},
            {"output", qString(result.output)}, {"times", times}};
}

QJsonArray eventsJson(const std::vector<TraceEvent>& events) {
    QJsonArray commands;
    for (const TraceEvent& event : events) {
        commands.append(QJsonObject{{"name", qString(event.name)},
                                    {"activity", qString(nameOf(activityNames, event.activity))},
                                    {"queue", event.lane},
                                    {"start_ms", inMilliseconds(event.start - events.front().start)},
                                    {"end_ms", inMilliseconds(event.end - events.front().start)}});
    }
    return commands;
}

QJsonArray recordingJson(const Recording& recording) {
    constexpr std::array touches{"read", "write", "atomic"};
    QJsonArray calls;
    for (const Recording::Call& call : recording.calls) {
        QJsonArray accesses;
        for (const Recording::Access& access : call.accesses) {
            accesses.append(QJsonObject{{"group", access.group},
                                        {"item", access.item},
                                        {"phase", access.phase},
                                        {"line", access.line},
                                        {"kind", touches.at(static_cast<std::size_t>(access.touch))},
                                        {"memory", qString(call.memories[access.memory].name)},
                                        {"offset", static_cast<qint64>(access.offset)},
                                        {"bytes", static_cast<qint64>(access.bytes)}});
        }
        QJsonArray notes;
        for (const LineNote& note : notesOn(call))
            notes.append(QJsonObject{
                {"phase", note.phase}, {"line", note.line}, {"text", qString(note.text)}, {"bad", note.bad}});
        calls.append(QJsonObject{{"kernel", qString(call.kernel)},
                                 {"group_size", call.groupSize},
                                 {"cut_short", call.cutShort},
                                 {"accesses", accesses},
                                 {"notes", notes}});
    }
    return calls;
}

QString fingerprintOf(const Lesson& lesson) {
    std::string all;
    for (const auto& [name, formula] : lesson.problem.sizes) all += name + formula;
    for (const std::string& value : lesson.problem.sweep) all += value;
    for (const Form& form : lesson.forms)
        all += form.name + form.baseline + form.code.kernel + form.code.launch;
    return QCryptographicHash::hash(QByteArray::fromStdString(all), QCryptographicHash::Sha1)
        .toHex()
        .left(12);
}

std::optional<RecordedResults> recordedResultsOf(const Lesson& lesson) {
    const std::string path = "resources/recorded/" + lesson.name + ".json";
    const auto file = std::ranges::find(embeddedFiles(), path, &EmbeddedFile::path);
    if (file == embeddedFiles().end()) return std::nullopt;
    const QJsonObject run =
        QJsonDocument::fromJson(QByteArray::fromStdString(std::string(file->content))).object();
    if (run["fingerprint"].toString() != fingerprintOf(lesson)) return std::nullopt;
    RecordedResults recorded{{.model = run["device"].toString().toStdString(),
                              .platform = run["platform"].toString().toStdString(),
                              .type = DeviceType::Gpu}};
    for (const auto& form : run["forms"].toArray())
        recorded.results[form.toObject()["form"].toString().toStdString()] =
            recordedResultIn(form.toObject());
    return recorded;
}

}  // namespace mandelscope
