#include "tests/support/test_engine.hpp"

#include <cstdlib>
#include <filesystem>

namespace mandelscope {

void useTestDrivers() {
    if (std::filesystem::exists(MANDELSCOPE_TEST_VENDORS "/usual"))
        setenv("OCL_ICD_VENDORS", MANDELSCOPE_TEST_VENDORS "/usual/", 0);
}

EngineOptions testEngineOptions() {
    const char* parts = std::getenv("MANDELSCOPE_TEST_PARTS");
    return {.cpuParts = parts == nullptr ? automaticParts : std::stoi(parts)};
}

std::string testData(const std::string& name) {
    return MANDELSCOPE_TEST_DATA "/" + name;
}

}  // namespace mandelscope
