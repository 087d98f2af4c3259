#pragma once

#include <string>

#include "core/schedule/engine.hpp"

namespace mandelscope {

/// For each test program's `main`. Hides Mesa's drivers, which are installed for the tests that ask for them,
/// unless OCL_ICD_VENDORS is set.
void useTestDrivers();

/// The default devices, or as many CPU parts as MANDELSCOPE_TEST_PARTS says.
EngineOptions testEngineOptions();

/// The path of a file below tests/data/.
std::string testData(const std::string& name);

}  // namespace mandelscope
