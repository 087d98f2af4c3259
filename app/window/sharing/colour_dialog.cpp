#include "app/window/sharing/colour_dialog.hpp"

#include <cmath>

#include <QColorDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPushButton>
#include <QShowEvent>
#include <QSlider>

#include "app/files/locations/palette_file.hpp"
#include "app/widgets/text.hpp"
#include "app/window/sharing/gradient_editor.hpp"

namespace mandelscope {

ColourDialog::ColourDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      navigator_(workspace.navigator()),
      files_(workspace.files()),
      gradient_(new GradientEditor),
      mapping_(comboOf(mappingNames)),
      form_(new QFormLayout) {
    setWindowTitle(tr("Colours"));
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(gradient_);
    column->addLayout(makeGradientButtons());
    column->addSpacing(8);
    column->addLayout(form_);

    mapping_->setObjectName("mapping");
    form_->addRow(tr("&Mapping"), mapping_);
    addNumber(tr("&Density"), &Look::density, {0.05, 50, true, " ×"},
              [](Mapping m) { return m != Mapping::Cyclic; });
    addNumber(tr("Cycle &length"), &Look::cycleLength, {2, 1e7, true, tr(" it")},
              [](Mapping m) { return m == Mapping::Cyclic; });
    addNumber(tr("&Offset"), &Look::offset, {.suffix = tr(" turns")});
    addNumber(tr("Relie&f"), &Look::relief, {});

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* import = buttons->addButton(tr("Im&port palette…"), QDialogButtonBox::ResetRole);
    QPushButton* revert = buttons->addButton(tr("Rever&t"), QDialogButtonBox::ActionRole);
    revert->setObjectName("revert");
    revert->setToolTip(tr("Back to the colours as they were when this opened"));
    column->addWidget(buttons);
    for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);

    connect(import, &QPushButton::clicked, this, &ColourDialog::importPalette);
    connect(revert, &QPushButton::clicked, this, [this] { navigator_.setLook(whenOpened_); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::hide);
    connect(mapping_, &QComboBox::activated, this,
            [this](int index) { change([&](Look& look) { look.mapping = static_cast<Mapping>(index); }); });
    connect(gradient_, &GradientEditor::edited, this,
            [this] { change([&](Look& look) { look.palette = gradient_->gradient(); }); });
    connect(gradient_, &GradientEditor::colourWanted, this, [this] {
        pickColour(gradient_->colour(), [this](Pixel colour) { gradient_->setColour(colour); });
    });

    displays_.emplace_back([this](const Look& look) {
        gradient_->setGradient(look.palette);
        mapping_->setCurrentIndex(static_cast<int>(look.mapping));
    });
    const auto display = [this, shown = std::make_shared<std::optional<Look>>()] {
        const Look& look = navigator_.scene().look;
        if (*shown == look) return;
        *shown = look;
        for (const auto& showPart : displays_) showPart(look);
    };
    connect(&navigator_, &Navigator::changed, this, display);
    display();

    // Over the side panels, not over the picture that is being coloured.
    adjustSize();
    move(parent->mapToGlobal(QPoint(parent->width() - width() - 8, 100)));
}

void ColourDialog::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) whenOpened_ = navigator_.scene().look;
    QDialog::showEvent(event);
}

QBoxLayout* ColourDialog::makeGradientButtons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const QString& tip, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, run);
        row->addWidget(button);
    };
    add(tr("Colo&ur…"), tr("Of the selected stop"), [this] { emit gradient_->colourWanted(); });
    add(tr("&Add"), tr("A stop after the selected one"), [this] { gradient_->addStopAfter(); });
    add(tr("&Remove"), tr("The selected stop"), [this] { gradient_->removeStop(); });
    add(tr("Re&verse"), tr("The order of the colours"), [this] { gradient_->reverse(); });
    add(tr("&Interior…"), tr("The colour of the set itself"), [this] {
        pickColour(gradient_->gradient().interior,
                   [this](Pixel colour) { change([&](Look& look) { look.palette.interior = colour; }); });
    });
    return row;
}

void ColourDialog::addNumber(const QString& label, double Look::* number, const Scale& scale,
                             bool (*applies)(Mapping)) {
    constexpr int steps = 500;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, steps);
    slider->setAccessibleName(QString(label).remove('&'));
    auto* field = new QDoubleSpinBox;
    field->setObjectName(slider->accessibleName().toLower());
    field->setRange(scale.least, scale.most);
    field->setSingleStep(0.05);
    if (scale.logarithmic) field->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    field->setSuffix(scale.suffix);
    field->setKeyboardTracking(false);
    field->setFixedWidth(8 * fontMetrics().height());
    auto* pair = new QWidget;
    pair->setFocusProxy(slider);
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins({});
    row->addWidget(slider, 1);
    row->addWidget(field);
    form_->addRow(label, pair);

    const auto set = [this, number](double value) { change([&](Look& look) { look.*number = value; }); };
    connect(field, &QDoubleSpinBox::valueChanged, this, set);
    connect(slider, &QSlider::valueChanged, this, [scale, set](int step) {
        const double t = static_cast<double>(step) / steps;
        const double value = scale.logarithmic ? scale.least * std::pow(scale.most / scale.least, t) : t;
        set(std::round(value * 1e4) / 1e4);
    });
    displays_.emplace_back([=, this](const Look& look) {
        const QSignalBlocker quietSlider(slider);
        const QSignalBlocker quietField(field);
        const double value = look.*number;
        const double t =
            scale.logarithmic ? std::log(value / scale.least) / std::log(scale.most / scale.least) : value;
        slider->setValue(static_cast<int>(std::lround(steps * t)));
        field->setValue(value);
        form_->setRowVisible(pair, applies == nullptr || applies(look.mapping));
    });
}

void ColourDialog::change(const std::function<void(Look&)>& edit) {
    Look look = navigator_.scene().look;
    edit(look);
    navigator_.setLook(look);
}

void ColourDialog::pickColour(Pixel first, const std::function<void(Pixel)>& set) {
    auto* picker = new QColorDialog(QColor(first), this);
    picker->setAttribute(Qt::WA_DeleteOnClose);
    connect(picker, &QColorDialog::currentColorChanged, this,
            [set](const QColor& colour) { set(colour.rgb()); });
    connect(picker, &QDialog::rejected, this,
            [this, before = navigator_.scene().look] { navigator_.setLook(before); });
    picker->open();
}

void ColourDialog::importPalette() {
    auto* dialog = new QFileDialog(this, tr("Import palette"), {},
                                   tr("Palettes (*.map *.kfp *.kfr *.mandel.toml *.png);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        files_.enqueue(
            this, [path] { return readPalette(path); },
            [this](const Palette& palette) { change([&](Look& look) { look.palette = palette; }); });
    });
    dialog->open();
}

}  // namespace mandelscope
