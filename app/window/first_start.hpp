#pragma once

#include "app/workspace/workspace.hpp"

namespace mandelscope {

/// Beside a big GPU, `adaptive` rightly gives a CPU next to nothing, and a newcomer would see one colour.
/// On such a machine this opens on `rows`, says why, and offers `adaptive`.
void showEveryDeviceAtFirstStart(Workspace& workspace);

/// Whether `adaptive` would leave some device with next to nothing.
bool isLopsided(const std::vector<DeviceStatus>& devices);

}  // namespace mandelscope
