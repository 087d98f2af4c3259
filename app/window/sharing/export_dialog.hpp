#pragma once

#include <functional>

#include <QDialog>
#include <QElapsedTimer>

#include "app/window/sharing/export_size.hpp"
#include "core/fractal/plan/poster.hpp"

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace mandelscope {

/// What exporting an image and a film have in common: size, quality, destination, and a job that goes on
/// in the background, even with the dialog closed.
class ExportDialog : public QDialog {
    Q_OBJECT

signals:
    /// The size, the anti-aliasing, the overlay or the destination.
    void choicesChanged();

protected:
    /// Both parts run off the GUI thread, and capture values only.
    struct Task {
        /// What to ask the user before going on; empty for nothing. Throws if the export cannot be done.
        std::function<QString()> question;
        /// Returns what the user should know besides that it is done.
        std::function<QString(Job&)> run;
    };

    ExportDialog(Workspace& workspace, const QString& fileName, const QStringList& filters, QWidget* parent);

    [[nodiscard]] virtual Task taskFor(const Poster& poster, const QString& path) const = 0;
    /// Adds a row above the destination.
    void addRow(const QString& label, QWidget* field);
    /// These go to the left of the choices, and under them.
    void addSide(QWidget* side);
    void addFootnote(QWidget* note);
    void chooseSampling(Sampling sampling);
    void allowOverlay(bool allowed);
    void allowSampling(bool allowed);
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] ExportSize& exportSize() const { return *size_; }
    [[nodiscard]] QLineEdit& destination() const { return *path_; }
    /// The window's scene, with the choices.
    [[nodiscard]] Poster chosenPoster() const;
    static QString questionIfExists(const QString& path);

private:
    void addSamplingRow();
    [[nodiscard]] Sampling chosenSampling() const;
    void browse(const QStringList& filters);
    void start();
    void run(const Task& task, const QString& path);
    void showTimeLeft(double fraction);

    Workspace& workspace_;
    Bridge* bridge_;
    QWidget* choices_;
    QFormLayout* form_;
    QBoxLayout* row_;
    QBoxLayout* column_;
    ExportSize* size_;
    QComboBox* sampling_;
    QCheckBox* overlay_;
    QLineEdit* path_;
    QLabel* status_;
    QPushButton* export_;
    QElapsedTimer sinceMark_;
    double mark_ = 0;
    double lastFraction_ = 0;
};

}  // namespace mandelscope
