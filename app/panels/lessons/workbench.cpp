#include "app/panels/lessons/workbench.hpp"

#include <QCryptographicHash>

namespace mandelscope {

Workbench::Workbench(Workspace& workspace)
    : notebook_(workspace), bridge_(workspace.engine(), "lesson", Priority::Panel, nullptr) {
    connect(&workspace, &Workspace::cancelRequested, &bridge_, &Bridge::cancel);
}

void Workbench::open(const Lesson& lesson) {
    bridge_.cancel();
    lesson_ = lesson;
    results_.clear();
    emit opened();
    emit resultsChanged();
}

// Lessons of one name in different folders must not share their edits.
QString Workbench::pageName(const Form& form, const QString& suffix) const {
    QByteArray name = QByteArray::fromStdString(lesson_.name + "." + form.name).toPercentEncoding();
    if (!lesson_.folder.empty())
        name +=
            "." + QCryptographicHash::hash(lesson_.folder.native(), QCryptographicHash::Sha1).toHex().left(8);
    return name + suffix;
}

Attempt Workbench::attemptAt(const Form& form) const {
    return {form,
            {notebook_.page(pageName(form, ".cl")).value_or(form.code.kernel),
             notebook_.page(pageName(form, ".toml")).value_or(form.code.launch)}};
}

void Workbench::edit(const Form& form, const Code& code) {
    const auto keep = [&](const QString& suffix, const std::string& text, const std::string& original) {
        notebook_.setPage(pageName(form, suffix), text == original ? std::nullopt : std::optional(text));
    };
    keep(".cl", code.kernel, form.code.kernel);
    keep(".toml", code.launch, form.code.launch);
    emit edited();
}

bool Workbench::ranEdited(const Form& form) const {
    return results_.contains(form.name) && ranCode_.at(form.name) != form.code;
}

void Workbench::run(const std::vector<Attempt>& attempts, const DeviceInfo& device) {
    if (!isSameHardware(device_, device)) results_.clear();
    device_ = device;
    for (const Attempt& attempt : attempts) results_.erase(attempt.form.name);

    using Finished = std::pair<Attempt, TrialResult>;
    const auto deliver = bridge_.relay<Finished>([this](const Finished& finished) {
        const auto& [attempt, result] = finished;
        results_[attempt.form.name] = result;
        ranCode_[attempt.form.name] = attempt.code;
        emit ran(attempt, result);
        emit resultsChanged();
    });
    bridge_.submit(
        [lesson = lesson_, attempts, device, deliver](Job& job) {
            for (double done = 0; const Attempt& attempt : attempts) {
                job.setStage(attempt.form.title);
                job.setProgress(done++ / static_cast<double>(attempts.size()));
                deliver({attempt, runAttempt(lesson, attempt, device, job.stopToken())});
            }
        },
        [] {});
    emit resultsChanged();
}

void Workbench::check(const Attempt& attempt) {
    bridge_.submit(
        [lesson = lesson_, attempt](Job& job) {
            job.setStage("Checking under Oclgrind");
            return checkAttempt(lesson, attempt, job.stopToken());
        },
        [this, attempt](const std::vector<Finding>& findings) { emit checked(attempt, findings); });
}

}  // namespace mandelscope
