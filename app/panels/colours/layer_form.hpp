#pragma once

#include <QWidget>

#include "app/panels/colours/number_field.hpp"
#include "app/panels/colours/selected_coat.hpp"

class QComboBox;
class QFormLayout;

namespace mandelscope {

/// The settings of the selected coat. It shows only those that matter to its source.
class LayerForm : public QWidget {
    Q_OBJECT

public:
    explicit LayerForm(SelectedCoat& coat);

private:
    using Condition = std::function<bool(const Layer&)>;

    void addChoices();
    /// Shown where the number matters and `when` holds.
    NumberField* addNumber(
        const QString& label, double Layer::* member, const NumberField::Scale& scale,
        const Condition& when = [](const Layer&) { return true; });
    NumberField* fieldFor(const QString& label, double Layer::* member, const NumberField::Scale& scale);
    void addRow(const QString& label, QWidget* field, const Condition& when);
    void addLight();
    void addRelief();

    SelectedCoat& coat_;
    QFormLayout* form_;
    std::vector<std::function<void(const Layer&)>> displays_;
};

}  // namespace mandelscope
