#pragma once

#include <map>
#include <vector>

#include "app/panels/lessons/notebook.hpp"
#include "app/playground/attempt.hpp"
#include "core/lessons/conclusion.hpp"

namespace mandelscope {

/// The open lesson, the learner's edits of it, and what has been measured. Every view draws from this.
class Workbench : public QObject {
    Q_OBJECT

public:
    explicit Workbench(Workspace& workspace);

    [[nodiscard]] Notebook& notebook() { return notebook_; }
    [[nodiscard]] Bridge& bridge() { return bridge_; }

    [[nodiscard]] const Lesson& lesson() const { return lesson_; }
    /// Forgets the results, and runs nothing.
    void open(const Lesson& lesson);

    /// The form with its code as it is now.
    [[nodiscard]] Attempt attemptAt(const Form& form) const;
    void edit(const Form& form, const Code& code);

    /// Results from other hardware are dropped, since they could not be compared.
    void run(const std::vector<Attempt>& attempts, const DeviceInfo& device);
    void check(const Attempt& attempt);

    [[nodiscard]] const FormResults& results() const { return results_; }
    [[nodiscard]] const DeviceInfo& device() const { return device_; }
    /// Whether the form's result came from edited code.
    [[nodiscard]] bool ranEdited(const Form& form) const;

signals:
    void opened();
    void edited();
    void resultsChanged();
    void ran(const mandelscope::Attempt& attempt, const mandelscope::TrialResult& result);
    void checked(const mandelscope::Attempt& attempt, const std::vector<mandelscope::Finding>& findings);

private:
    [[nodiscard]] QString pageName(const Form& form, const QString& suffix) const;

    Notebook notebook_;
    Bridge bridge_;
    Lesson lesson_ = builtInLessons().front();
    FormResults results_;
    std::map<std::string, Code> ranCode_;
    DeviceInfo device_;
};

}  // namespace mandelscope
