#include "core/lessons/conclusion.hpp"

#include <fmt/format.h>

#include "core/lessons/baselines.hpp"
#include "core/lessons/host_data.hpp"

namespace mandelscope {
namespace {

/// Timings on a busy machine drift by about this much.
constexpr double noticeableRatio = 1.15;

const std::vector<Measurement>* timesOf(const Form& form, const FormResults& results) {
    const auto found = results.find(form.name);
    const bool measured = found != results.end() && found->second.correct() && !found->second.times.empty();
    return measured ? &found->second.times : nullptr;
}

std::string speedUpInWords(double ratio) {
    if (ratio >= noticeableRatio) return fmt::format("{:.1f} times as fast as", ratio);
    if (ratio <= 1 / noticeableRatio) return fmt::format("{:.1f} times slower than", 1 / ratio);
    return "about as fast as";
}

void appendSentence(std::string& text, std::string_view more, std::string_view separator = " ") {
    if (!more.empty()) text.append(text.empty() ? "" : separator).append(more);
}

std::string againstBaselines(const Lesson& lesson, const FormResults& results, double seconds) {
    std::string text;
    for (const Form& form : lesson.forms) {
        const auto* times = timesOf(form, results);
        if (form.baseline.empty() || times == nullptr) continue;
        const double ratio = times->back().seconds / seconds;
        appendSentence(text, valueNamed(baselineNames, form.baseline) == Baseline::CopyCeiling
                                 ? fmt::format("It reached {:.0f} % of the copy ceiling.", 100 * ratio)
                                 : fmt::format("It was {} “{}”.", speedUpInWords(ratio), form.title));
    }
    return text;
}

}  // namespace

std::string observation(const Lesson& lesson, const FormResults& results) {
    if (lesson.kind == LessonKind::Mistake) {
        const auto broken = results.find(lesson.brokenForm().name);
        if (broken == results.end()) return {};
        const Outcome outcome = broken->second.outcome;
        if (outcome == Outcome::Wrong || outcome == Outcome::Overrun) return "wrong";
        return broken->second.correct() ? "right" : "error";
    }
    const auto* before = timesOf(lesson.brokenForm(), results);
    const auto* after = timesOf(lesson.fixedForm(), results);
    if (before == nullptr || after == nullptr) return {};
    const double ratio = before->back().seconds / after->back().seconds;
    return ratio >= noticeableRatio ? "faster" : ratio <= 1 / noticeableRatio ? "slower" : "same";
}

std::string conclusionOn(const Lesson& lesson, const Form& form, const TrialResult& result, bool edited) {
    std::string text = result.detail;
    if (lesson.tellsMemory && result.resultBytes > 0)
        appendSentence(
            text, fmt::format("The devices held {} kB for it.", withSeparators(result.resultBytes / 1000)));
    if (result.kernelGroupLimit > 0 && (lesson.tellsLimits || result.outcome == Outcome::Refused)) {
        appendSentence(text, fmt::format("This kernel's group limit is {}, and the device's {}.",
                                         result.kernelGroupLimit, result.deviceGroupLimit));
    }
    if (edited) return text;
    const bool lucky = result.outcome == Outcome::RightByLuck;
    if (lucky) appendSentence(text, form.luck);
    if (form.broken || result.correct())
        appendSentence(text, (lucky ? "It is still a mistake. " : "") + form.why, "\n\n");
    return text;
}

std::string conclusionOnSpeed(const Lesson& lesson, const FormResults& results, bool edited) {
    const std::string seen = observation(lesson, results);
    if (seen.empty() || lesson.kind != LessonKind::Speed) return {};
    const auto& before = *timesOf(lesson.brokenForm(), results);
    const auto& after = *timesOf(lesson.fixedForm(), results);
    const auto at = [&](const Measurement& point) {
        return fmt::format("{} = {}", lesson.problem.sweptSize,
                           withSeparators(static_cast<std::size_t>(point.size)));
    };
    const bool swept = after.size() > 1;
    std::string text = fmt::format(
        "{}“{}” was {} “{}”.", swept ? "At " + at(after.back()) + ", " : "", lesson.fixedForm().title,
        speedUpInWords(before.back().seconds / after.back().seconds), lesson.brokenForm().title);
    appendSentence(text, againstBaselines(lesson, results, after.back().seconds));
    if (swept) {
        appendSentence(text, fmt::format("At {} it was {} “{}”.", at(after.front()),
                                         speedUpInWords(before.front().seconds / after.front().seconds),
                                         lesson.brokenForm().title));
    }
    if (!edited && lesson.conclusions.contains(seen))
        appendSentence(text, lesson.conclusions.at(seen), "\n\n");
    return text;
}

}  // namespace mandelscope
