#include "app/window/first_start.hpp"

#include <algorithm>

namespace mandelscope {

bool isLopsided(const std::vector<DeviceStatus>& devices) {
    // Nothing has been measured yet, so count lanes: a GPU's compute unit has 64 or more.
    std::vector<double> powers;
    for (const DeviceStatus& device : devices) {
        const DeviceInfo& info = device.info;
        const int lanes = info.isCpu() ? info.floatVectorWidth : info.sharesHostMemory ? 8 : 128;
        if (device.usable()) powers.push_back(static_cast<double>(info.computeUnits) * lanes);
    }
    return !powers.empty() && std::ranges::max(powers) > 10 * std::ranges::min(powers);
}

void chooseOpeningSplit(Workspace& workspace, Start start, const std::vector<DeviceStatus>& devices) {
    if (!isLopsided(devices)) return;
    if (start == Start::First) {
        workspace.demonstrate(Strategy::Rows);
        workspace.notify({.text = QObject::tr(
                              "This once, the frame is split into equal rows, to show every device at work. "
                              "The adaptive split is much faster here, since it gives the fastest device "
                              "nearly everything."),
                          .actionLabel = QObject::tr("Use adaptive"),
                          .action = [&workspace] { workspace.setStrategy(Strategy::Adaptive); }});
    } else if (start == Start::OnDoubtfulRows && workspace.settings().strategy == Strategy::Rows) {
        workspace.setStrategy(Strategy::Adaptive);
        workspace.notify(
            {.text = QObject::tr("The split is now adaptive, which is much faster here than the equal rows "
                                 "that your first start demonstrated."),
             .actionLabel = QObject::tr("Keep rows"),
             .action = [&workspace] { workspace.setStrategy(Strategy::Rows); }});
    }
}

}  // namespace mandelscope
