#pragma once

#include <optional>
#include <set>
#include <string>

#include <QWidget>

#include "app/playground/formula_trial.hpp"
#include "app/workspace/workspace.hpp"

class QLabel;
class QPushButton;

namespace mandelscope {

class MarkedCode;

/// The editor of the user's own formula, and the one gate through which new code reaches the picture: it is
/// shown here, the user asks for it to run, and it passes a trial in a child process.
class CodePage : public QWidget {
public:
    explicit CodePage(Workspace& workspace);

    /// Shows the code of an opened file. Its scene comes only once the user has agreed.
    void offer(const Scene& scene);
    void startWriting();

private:
    void follow();
    void setCode(const std::string& code);
    void showOffer(std::optional<Scene> scene);
    void run(bool mayUseGpu);
    void warnOfGpu();
    void showFaults(const std::vector<CodeFault>& faults);

    Workspace& workspace_;
    Bridge trial_;
    QLabel* warning_;
    MarkedCode* editor_;
    QLabel* status_;
    QPushButton* run_;
    QPushButton* decline_;
    std::optional<Scene> offered_;
    Formula drawn_;
    std::string tried_;
    std::set<std::string> passed_;
};

}  // namespace mandelscope
