#pragma once

#include <functional>

#include <QDialog>

#include "app/workspace/workspace.hpp"

class QBoxLayout;
class QComboBox;
class QFormLayout;

namespace mandelscope {

class GradientEditor;

/// The gradient and how it is laid on the counts. It blocks nothing, and every change shows at once.
class ColourDialog : public QDialog {
    Q_OBJECT

public:
    ColourDialog(Workspace& workspace, QWidget* parent);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Scale {
        double least = 0;
        double most = 1;
        bool logarithmic = false;
        QString suffix;
    };

    QBoxLayout* makeGradientButtons();
    /// A slider and a field, shown while `applies` to the mapping.
    void addNumber(const QString& label, double Look::* number, const Scale& scale,
                   bool (*applies)(Mapping) = nullptr);
    void change(const std::function<void(Look&)>& edit);
    void pickColour(Pixel first, const std::function<void(Pixel)>& set);
    void importPalette();

    Navigator& navigator_;
    FileQueue& files_;
    GradientEditor* gradient_;
    QComboBox* mapping_;
    QFormLayout* form_;
    Look whenOpened_;
    std::vector<std::function<void(const Look&)>> displays_;
};

}  // namespace mandelscope
