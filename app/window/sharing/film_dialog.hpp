#pragma once

#include "app/window/sharing/export_dialog.hpp"

class QSpinBox;

namespace mandelscope {

class FilmDialog final : public ExportDialog {
    Q_OBJECT

public:
    FilmDialog(Workspace& workspace, QWidget* parent);

private:
    [[nodiscard]] Task taskFor(const Poster& poster, const QString& path) const override;
    void showEvent(QShowEvent* event) override;
    void describe();

    QSpinBox* seconds_;
    QSpinBox* framesPerSecond_;
    QLabel* summary_;
    bool lengthWasChosen_ = false;
};

}  // namespace mandelscope
