#include "app/panels/lessons/device_choice.hpp"

#include <QMessageBox>
#include <QPushButton>

#include "app/widgets/text.hpp"
#include "core/compute/discovery.hpp"

namespace mandelscope {

DeviceChoice::DeviceChoice(Workbench& bench) : bench_(bench) {
    setAccessibleName(tr("Device"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setToolTip(tr("Automatic runs broken and edited code on a CPU, and other code on a GPU if there is one"));
    addItem(tr("Automatic device"));
}

void DeviceChoice::setDevices(const std::vector<DeviceStatus>& devices) {
    for (const DeviceStatus& device : devices) {
        const auto isIt = [&](const DeviceInfo& listed) { return isSameHardware(listed, device.info); };
        if (std::ranges::any_of(hardware_, isIt)) continue;
        hardware_.push_back(device.info);
        addItem(qString(hardwareName(device.info)));
    }
}

void DeviceChoice::run(const std::vector<Attempt>& attempts) {
    if (hardware_.empty()) {
        emit bench_.bridge().failed(qString(noDeviceAdvice));
        return;
    }
    const bool risky = anyIsRisky(bench_.lesson(), attempts);
    const DeviceInfo device = currentIndex() > 0 ? hardware_.at(static_cast<std::size_t>(currentIndex() - 1))
                                                 : defaultLessonDevice(hardware_, risky);
    const auto start = [this, attempts, device] { bench_.run(attempts, device); };
    if (!risky || device.isCpu()) return start();

    auto* warning = new QMessageBox(QMessageBox::Warning, tr("Run on the GPU?"), qString(gpuWarning),
                                    QMessageBox::Cancel, this);
    warning->setAttribute(Qt::WA_DeleteOnClose);
    connect(warning->addButton(tr("Run on the GPU"), QMessageBox::AcceptRole), &QPushButton::clicked, this, start);
    warning->setDefaultButton(QMessageBox::Cancel);
    warning->open();
}

}  // namespace mandelscope
