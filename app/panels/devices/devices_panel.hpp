#pragma once

#include <vector>

#include "app/workspace/panel.hpp"
#include "app/workspace/workspace.hpp"

class QBoxLayout;
class QComboBox;
class QLabel;
class QSpinBox;

namespace mandelscope {

class CompareView;
class DeviceCard;

/// The device lab: who takes part, how the frame is split, and what comes of it.
class DevicesPanel : public Panel {
    Q_OBJECT

public:
    explicit DevicesPanel(Workspace& workspace);

    /// `strategy`: a name. `slowdown`: a factor for the last device that is on. `compare`: true to start one.
    /// `log`: the device whose build log to show.
    void setUp(const QVariantMap& setup) override;

private:
    QLayout* makeSettings();
    QWidget* makeDriverAdvice();
    void takeSettings();
    void showSettings();
    void showDevices();
    void showLatest();

    Workspace& workspace_;
    QComboBox* strategy_;
    QComboBox* tile_;
    QComboBox* kernel_;
    QComboBox* precision_;
    QSpinBox* cpuParts_;
    QLabel* explanation_;
    QBoxLayout* cardColumn_;
    std::vector<DeviceCard*> cards_;
    QStringList cardNames_;
    CompareView* compare_;
    PicturePtr latest_;
};

}  // namespace mandelscope
