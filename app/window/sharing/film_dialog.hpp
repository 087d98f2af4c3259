#pragma once

#include <QTimer>

#include "app/window/sharing/export_dialog.hpp"

class QSpinBox;

namespace mandelscope {

class FilmPreview;
class KeyTable;
struct FilmExport;
struct FilmForecast;
struct FilmScript;

/// Directs a film and exports it. Until its keys are edited, it is a zoom to whatever the window shows.
class FilmDialog final : public ExportDialog {
    Q_OBJECT

public:
    FilmDialog(Workspace& workspace, QWidget* parent);

    void openFilm(const QString& path);
    void saveFilm(const QString& path);

private:
    [[nodiscard]] Task taskFor(const Poster& poster, const QString& path) const override;
    void showEvent(QShowEvent* event) override;
    void addOptions();
    void addFileButtons();
    void askForFile(bool saving);
    void direct(const FilmScript& film, const QString& path);
    void startAfresh();
    void refresh();
    void describe(const FilmForecast& forecast);
    void complain(const QString& message);

    /// These throw InputError.
    [[nodiscard]] FilmScript script() const;
    [[nodiscard]] FilmExport orderFor(const Poster& poster, const QString& path) const;

    FilmPreview* preview_;
    KeyTable* keys_;
    QComboBox* rate_;
    QSpinBox* blur_;
    QComboBox* method_;
    QCheckBox* strips_;
    QLabel* summary_;
    QTimer refreshSoon_;
    QString filmPath_;
    std::string filmName_;
    bool followsWindow_ = true;
    bool lengthWasChosen_ = false;
};

}  // namespace mandelscope
