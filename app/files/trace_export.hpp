#pragma once

#include <vector>

#include <QByteArray>

#include "core/schedule/device_pool.hpp"

namespace mandelscope {

/// Chrome's trace format, which Perfetto opens: a complete event for each command, a lane for each device.
QByteArray chromeTrace(const std::vector<TraceEvent>& events, const std::vector<DeviceStatus>& devices);

/// A row for each command.
QByteArray csvTrace(const std::vector<TraceEvent>& events, const std::vector<DeviceStatus>& devices);

}  // namespace mandelscope
