#pragma once

#include <functional>

#include <QString>

#include "core/schedule/device_pool.hpp"

namespace mandelscope {

struct WindowOptions {
    QString file;  ///< A location to open; empty for none.
    QString lessonFolder;
    int cpuParts = automaticParts;
    /// Called off the GUI thread, once the devices have been found.
    std::function<void(DevicePool&)> setUpDevices = [](DevicePool&) {};
};

/// Opens the window and returns the exit status when it has closed.
int runWindow(const WindowOptions& options);

}  // namespace mandelscope
