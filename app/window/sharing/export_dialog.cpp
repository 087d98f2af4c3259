#include "app/window/sharing/export_dialog.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

#include "app/widgets/job_bar.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {

ExportDialog::ExportDialog(Workspace& workspace, const QString& fileName, const QStringList& filters,
                           QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      bridge_(new Bridge(workspace.engine(), "export " + fileName.toStdString(), Priority::Background, this)),
      choices_(new QWidget),
      form_(new QFormLayout(choices_)),
      preset_(new QComboBox),
      width_(new QSpinBox),
      height_(new QSpinBox),
      supersample_(new QComboBox),
      overlay_(new QCheckBox(tr("Show which &device drew each tile"))),
      path_(new QLineEdit(QDir::home().filePath(fileName))),
      status_(mutedLabel()),
      export_(new QPushButton(tr("&Export"))) {
    form_->setContentsMargins({});
    addSizeRows();
    for (const int n : {1, 2, 3, 4, 6, finestGrid})
        supersample_->addItem(n == 1 ? tr("None") : tr("%1 × %1 samples a pixel").arg(n), n);
    supersample_->setCurrentIndex(1);
    supersample_->setObjectName("supersample");
    form_->addRow(tr("&Anti-aliasing"), supersample_);
    form_->addRow({}, overlay_);

    auto* browseButton = new QPushButton(tr("&Browse…"));
    auto* destination = new QHBoxLayout;
    destination->addWidget(path_, 1);
    destination->addWidget(browseButton);
    auto* caption = new QLabel(tr("Save &to"));
    caption->setBuddy(path_);
    form_->addRow(caption, destination);
    path_->setObjectName("path");
    path_->setMinimumWidth(20 * fontMetrics().height());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(export_, QDialogButtonBox::ActionRole);
    export_->setObjectName("export");
    status_->setObjectName("status");
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    for (QWidget* part : QWidgetList{choices_, new JobBar(*bridge_), status_, buttons})
        column->addWidget(part);
    export_->setDefault(true);

    connect(browseButton, &QPushButton::clicked, this, [this, filters] { browse(filters); });
    connect(export_, &QPushButton::clicked, this, &ExportDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::hide);
    connect(bridge_, &Bridge::progressed, this, &ExportDialog::showTimeLeft);
    connect(bridge_, &Bridge::busyChanged, this, [this](bool busy) {
        choices_->setEnabled(!busy);
        export_->setEnabled(!busy);
        status_->clear();
    });
    connect(bridge_, &Bridge::failed, this, [this](const QString& message) {
        if (isHidden()) workspace_.notify({message, true});
    });
}

void ExportDialog::addSizeRows() {
    preset_->addItem(tr("As on screen"), 1);
    for (const int times : {2, 4, 8})
        preset_->addItem(tr("%1 times the picture on screen").arg(times), times);
    preset_->addItem(tr("HD, 1280 × 720"), QSize(1280, 720));
    preset_->addItem(tr("Full HD, 1920 × 1080"), QSize(1920, 1080));
    preset_->addItem(tr("4K, 3840 × 2160"), QSize(3840, 2160));
    preset_->addItem(tr("8K, 7680 × 4320"), QSize(7680, 4320));
    preset_->setPlaceholderText(tr("Custom"));
    preset_->setCurrentIndex(1);
    preset_->setObjectName("preset");
    form_->addRow(tr("&Size"), preset_);
    connect(preset_, &QComboBox::currentIndexChanged, this, &ExportDialog::applyPreset);

    auto* sides = new QHBoxLayout;
    for (QSpinBox* side : {width_, height_}) {
        side->setRange(1, largestSide);
        side->setObjectName(side == width_ ? "width" : "height");
        side->setAccessibleName(side == width_ ? tr("Width") : tr("Height"));
        side->setSuffix(side == width_ ? tr(" px wide") : tr(" px high"));
        side->setToolTip(
            tr("The picture shows the same height of the plane as the window; its width follows the shape"));
        sides->addWidget(side);
        connect(side, &QSpinBox::valueChanged, this, [this] {
            preset_->setCurrentIndex(-1);
            emit sizeChosen();
        });
    }
    form_->addRow(QString(), sides);
}

void ExportDialog::addRow(const QString& label, QWidget* field) {
    const int row = form_->rowCount() - 2;
    form_->insertRow(row, label, field);
    setTabOrder(form_->itemAt(row - 1, QFormLayout::FieldRole)->widget(), field);
}

void ExportDialog::choosePreset(Size size) {
    preset_->setCurrentIndex(preset_->findData(QSize(size.width, size.height)));
}

void ExportDialog::applyPreset() {
    const QVariant preset = preset_->currentData();
    if (!preset.isValid()) return;
    const Size onScreen = workspace_.navigator().size();
    const QSize size = preset.typeId() == QMetaType::QSize
                           ? preset.toSize()
                           : QSize(onScreen.width, onScreen.height) * preset.toInt();
    const QSignalBlocker quietWidth(width_);
    const QSignalBlocker quietHeight(height_);
    width_->setValue(size.width());
    height_->setValue(size.height());
    emit sizeChosen();
}

Size ExportDialog::chosenSize() const {
    return {width_->value(), height_->value()};
}

void ExportDialog::showEvent(QShowEvent* event) {
    if (!bridge_->busy()) applyPreset();
    QDialog::showEvent(event);
}

void ExportDialog::browse(const QStringList& filters) {
    auto* dialog = new QFileDialog(this, windowTitle(), path_->text());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);  // `start` asks, however the name was given.
    dialog->setNameFilters(filters);
    const auto suggestSuffix = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section('*', 1).chopped(1));
    };
    suggestSuffix(filters.front());
    connect(dialog, &QFileDialog::filterSelected, dialog, suggestSuffix);
    connect(dialog, &QFileDialog::fileSelected, path_, &QLineEdit::setText);
    dialog->open();
}

QString ExportDialog::questionIfExists(const QString& path) {
    return QFileInfo(path).isFile() ? tr("'%1' already exists. Replace it?").arg(path) : QString();
}

void ExportDialog::start() {
    applyPreset();
    Poster poster{workspace_.navigator().scene(),
                  chosenSize(),
                  {.grid = supersample_->currentData().toInt()},
                  overlay_->isChecked(),
                  workspace_.settings()};
    // The other strategies are there to be looked at.
    if (!poster.overlay) poster.settings.strategy = Strategy::Adaptive;
    const QString typed = path_->text();
    const QString path = typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
    const Task task = taskFor(poster, path);
    const auto askThenRun = [this, task, path](const QString& question) {
        if (question.isEmpty()) {
            run(task, path);
            return;
        }
        auto* box = new QMessageBox(QMessageBox::Warning, windowTitle(), question, QMessageBox::Cancel, this);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setTextFormat(Qt::PlainText);
        connect(box->addButton(tr("&Replace"), QMessageBox::DestructiveRole), &QPushButton::clicked, this,
                [this, task, path] { run(task, path); });
        box->setDefaultButton(QMessageBox::Cancel);
        box->open();
    };
    bridge_->submit([task](Job&) { return task.question(); }, askThenRun);
}

void ExportDialog::run(const Task& task, const QString& path) {
    lastFraction_ = 1;
    bridge_->submit(task.run, [this, path] {
        status_->setText(tr("Saved '%1'.").arg(path));
        if (isHidden()) workspace_.notify({status_->text()});
    });
    workspace_.exports().watch(*bridge_, path);
}

void ExportDialog::showTimeLeft(double fraction) {
    // The first pass and the reference orbit each have a progress of their own.
    if (fraction < std::exchange(lastFraction_, fraction)) {
        mark_ = fraction;
        sinceMark_.start();
    }
    const QString goesOn = tr("It goes on if you close this dialog.");
    if (!sinceMark_.isValid() || !sinceMark_.hasExpired(1500) || fraction <= mark_) {
        status_->setText(goesOn);
        return;
    }
    const double seconds =
        static_cast<double>(sinceMark_.elapsed()) / 1000 * (1 - fraction) / (fraction - mark_);
    const Duration left = fromSeconds(std::clamp(seconds, 1.0, 1e8));
    status_->setText(tr("About %1 left. %2").arg(durationText(left), goesOn));
}

}  // namespace mandelscope
