#include "app/cli/lesson_commands.hpp"

#include <fmt/ranges.h>

#include <QJsonArray>

#include "app/cli/session.hpp"
#include "app/playground/attempt.hpp"
#include "app/widgets/text.hpp"
#include "core/lessons/conclusion.hpp"

namespace mandelscope {
namespace {

LessonFolder lessonsFor(const LessonOptions& options) {
    return options.folder.empty() ? LessonFolder{builtInLessons()} : readLessonFolder(options.folder);
}

Lesson chosenLesson(const LessonOptions& options) {
    const LessonFolder all = lessonsFor(options);
    const auto found = std::ranges::find(all.lessons, options.name, &Lesson::name);
    if (found != all.lessons.end()) return *found;
    for (const std::string& complaint : all.complaints) {
        if (complaint.starts_with(options.name + ".toml")) throw InputError(complaint);
    }
    throw InputError(fmt::format("there is no lesson '{}', only {}", options.name, listOfNames(all.lessons)));
}

std::vector<Attempt> chosenAttempts(const Lesson& lesson, const LessonOptions& options) {
    const Form& form = !options.form.empty() ? lesson.form(options.form)
                       : options.broken      ? lesson.brokenForm()
                                             : lesson.fixedForm();
    Attempt chosen{form, form.code};
    if (!options.kernelFile.empty()) chosen.code.kernel = readLessonFile(options.kernelFile);
    if (!options.launchFile.empty()) chosen.code.launch = readLessonFile(options.launchFile);
    if (chosen.edited() && !form.baseline.empty())
        throw InputError(fmt::format("the form '{}' has no code to replace", form.name));
    if (lesson.kind == LessonKind::Mistake || options.broken || !options.form.empty()) return {chosen};
    std::vector<Attempt> all;
    all.reserve(lesson.forms.size());
    for (const Form& each : lesson.forms) all.push_back(&each == &form ? chosen : Attempt{each, each.code});
    return all;
}

DeviceInfo chosenLessonDevice(const LessonOptions& options, bool risky) {
    std::vector<DeviceInfo> devices;
    for (const FoundDevice& found : findDevices(options.subDevices)) devices.push_back(found.info);
    DeviceInfo device = defaultLessonDevice(devices, risky);
    for (const int index : options.devices) {
        if (index < 0 || index >= std::ssize(devices))
            throw InputError(
                fmt::format("there is no device {}: they run from 0 to {}", index, devices.size() - 1));
    }
    if (!options.devices.empty()) device = devices[static_cast<std::size_t>(options.devices.front())];
    if (risky && !device.isCpu() && !options.allowGpu)
        throw InputError(
            fmt::format("{} Add --allow-gpu to run it on {} all the same.", gpuWarning, device.model));
    return device;
}

QJsonObject formJson(const Attempt& attempt, const TrialResult& result, const std::string& conclusion) {
    QJsonArray findings;
    for (const Finding& finding : result.findings) {
        findings.append(QJsonObject{{"line", finding.line > 0 ? QJsonValue(finding.line) : QJsonValue()},
                                    {"kind", qString(finding.kind)},
                                    {"message", qString(finding.message)}});
    }
    QJsonArray times;
    for (const Measurement& point : result.times)
        times.append(QJsonObject{{"size", point.size}, {"ms", 1000 * point.seconds}, {"bytes", point.bytes}});
    return {{"form", qString(attempt.form.name)},
            {"correct", result.correct()},
            {"outcome", qString(nameOf(outcomeNames, result.outcome))},
            {"findings", findings},
            {"conclusion", qString(conclusion)},
            {"output", qString(result.output)},
            {"times", times}};
}

/// The fields of the first form that went wrong, or else of the fixed one, with every form's findings.
QJsonObject summaryJson(const Lesson& lesson, const QJsonArray& forms) {
    QJsonObject summary = forms.first().toObject();
    QJsonArray findings;
    for (const auto& entry : forms) {
        const QJsonObject form = entry.toObject();
        if (summary["correct"].toBool() &&
            (!form["correct"].toBool() || form["form"] == qString(lesson.fixedForm().name)))
            summary = form;
        for (const auto& finding : form["findings"].toArray()) findings.append(finding);
    }
    summary["findings"] = findings;
    summary["forms"] = forms;
    summary["lesson"] = qString(lesson.name);
    return summary;
}

void printForm(const Attempt& attempt, const TrialResult& result, const std::string& conclusion,
               bool checked) {
    fmt::print("\n{}: {}\n{}\n", attempt.form.title, titleOf(result.outcome), conclusion);
    for (const Measurement& point : result.times) {
        fmt::print("  {}{:10.4f} ms{}\n", result.times.size() > 1 ? fmt::format("{:>10}", point.size) : "",
                   1000 * point.seconds,
                   point.bytes > 0 ? fmt::format("{:9.1f} GB/s", point.bytes / point.seconds / 1e9) : "");
    }
    for (const Finding& finding : result.findings)
        fmt::print("  {}{}\n", finding.line > 0 ? fmt::format("line {}: ", finding.line) : "",
                   finding.message);
    if (checked && result.findings.empty() && attempt.form.baseline.empty())
        fmt::print("  Oclgrind found nothing.\n");
    if (!result.output.empty()) fmt::print("Output:\n{}\n", result.output);
    std::fflush(stdout);
}

}  // namespace

void listLessons(const LessonOptions& options) {
    const LessonFolder all = lessonsFor(options);
    if (!all.complaints.empty()) throw InputError(fmt::to_string(fmt::join(all.complaints, "\n")));
    QJsonArray list;
    for (const Lesson& lesson : all.lessons) {
        QJsonArray forms;
        for (const Form& form : lesson.forms)
            forms.append(QJsonObject{
                {"name", qString(form.name)}, {"title", qString(form.title)}, {"broken", form.broken}});
        const std::string_view kind = nameOf(lessonKindNames, lesson.kind);
        list.append(QJsonObject{{"name", qString(lesson.name)},
                                {"title", qString(lesson.title)},
                                {"kind", qString(kind)},
                                {"forms", forms}});
        if (!options.json)
            fmt::print("{:24} {:8} {} ({})\n", lesson.name, kind, lesson.title, listOfNames(lesson.forms));
    }
    if (options.json) printJson(list);
}

void runLesson(const LessonOptions& options) {
    const Lesson lesson = chosenLesson(options);
    const std::vector<Attempt> attempts = chosenAttempts(lesson, options);
    const DeviceInfo device = chosenLessonDevice(options, anyIsRisky(lesson, attempts));
    if (!options.json) fmt::print("{}, on {}\n", lesson.title, hardwareName(device));

    FormResults results;
    QJsonArray forms;
    for (const Attempt& attempt : attempts) {
        const auto findings = options.check ? checkAttempt(lesson, attempt) : std::vector<Finding>();
        TrialResult& result = results[attempt.form.name] = runAttempt(lesson, attempt, device);
        if (result.findings.empty()) result.findings = findings;
        const std::string conclusion = conclusionOn(lesson, attempt.form, result, attempt.edited());
        forms.append(formJson(attempt, result, conclusion));
        if (!options.json) printForm(attempt, result, conclusion, options.check);
    }

    const std::string speed =
        conclusionOnSpeed(lesson, results, std::ranges::any_of(attempts, &Attempt::edited));
    if (!options.json) return fmt::print("{}", speed.empty() ? "" : "\n" + speed + "\n");
    QJsonObject summary = summaryJson(lesson, forms);
    summary["device"] = qString(device.model);
    if (!speed.empty()) summary["conclusion"] = qString(speed);
    printJson(summary);
}

}  // namespace mandelscope
