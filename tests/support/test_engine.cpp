#include "tests/support/test_engine.hpp"

#include <cstdlib>

namespace mandelscope {

EngineOptions testEngineOptions() {
    const char* parts = std::getenv("MANDELSCOPE_TEST_PARTS");
    return {.cpuParts = parts == nullptr ? automaticParts : std::stoi(parts)};
}

std::string testData(const std::string& name) {
    return MANDELSCOPE_TEST_DATA "/" + name;
}

}  // namespace mandelscope
