#pragma once

#include <QComboBox>

#include "app/panels/lessons/workbench.hpp"

namespace mandelscope {

/// Chooses among the open lesson's forms that have code, and marks those that are edited.
class FormChoice : public QComboBox {
    Q_OBJECT

public:
    /// Each lesson starts on its first broken form, or on its first fixed one.
    FormChoice(Workbench& bench, bool startsBroken);

    [[nodiscard]] const Form& form() const;

signals:
    void formChanged();

private:
    void showTitles();

    Workbench& bench_;
};

}  // namespace mandelscope
