#pragma once

#include <QWidget>

#include "app/workspace/workspace.hpp"
#include "core/reduction/request.hpp"

class QBoxLayout;
class QLabel;

namespace mandelscope {

/// A part of the panel that shows what a job finds: a heading with controls, a body and a caption.
/// It works only while it is on screen, and catches up when it comes back.
class Exhibit : public QWidget {
    Q_OBJECT

public:
    Exhibit(Workspace& workspace, const QString& name, const QString& heading);

    /// What the panel's controls ask for. Its arrays are null while they cannot be had.
    virtual void follow(const Reduction& /*reduction*/) {}
    [[nodiscard]] bool busy() const { return bridge_.busy(); }

protected:
    /// Submits the job.
    virtual void start() = 0;
    /// Shows the results so far, in the present theme.
    virtual void present() = 0;
    void restart();

    void addControl(const QString& label, const char* name, QWidget* control);
    void addRestartButton();
    void addBody(QWidget* body);
    void setCaption(const QString& text);

    /// Stores each of a job's results, partial or final, and presents it.
    template <typename Result>
    std::function<void(const Result&)> keepIn(Result& member) {
        return [this, &member](const Result& result) {
            member = result;
            present();
        };
    }

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] Bridge& bridge() { return bridge_; }

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    Workspace& workspace_;
    Bridge bridge_;
    QBoxLayout* column_;
    QBoxLayout* controls_;
    QLabel* caption_;
    bool stale_ = true;
};

/// Every digit that a value needs, as `reduce` prints it.
QString fullText(const Scalar& value);
/// "exact", or the difference from the exact value with its sign.
QString errorText(double error);

}  // namespace mandelscope
