#pragma once

#include <string>

#include "core/schedule/engine.hpp"

namespace mandelscope {

/// The default devices, or as many CPU parts as MANDELSCOPE_TEST_PARTS says.
EngineOptions testEngineOptions();

/// The path of a file below tests/data/.
std::string testData(const std::string& name);

}  // namespace mandelscope
