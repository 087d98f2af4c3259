#pragma once

#include <QToolBar>

#include "app/workspace/workspace.hpp"

class QComboBox;

namespace mandelscope {

class PaletteBox;

/// The choices that are made most often: iterations, palette, split and overlay.
class ToolStrip : public QToolBar {
    Q_OBJECT

public:
    ToolStrip(Workspace& workspace, const QList<QAction*>& navigation);

private:
    void addField(const QString& label, const char* name, QComboBox* combo);
    void takeIterations();
    void showState();

    Workspace& workspace_;
    QComboBox* iterations_;
    PaletteBox* palette_;
    QComboBox* strategy_;
    QComboBox* overlay_;
};

}  // namespace mandelscope
