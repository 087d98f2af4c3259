#include <clocale>
#include <cstdlib>

#include <gtest/gtest.h>

#include "tests/support/test_engine.hpp"

int main(int argc, char** argv) {
    // As in the program, so that the tests can be run in a decimal-comma locale.
    std::setlocale(LC_ALL, "");
    // Property tests repeat exactly unless RC_PARAMS asks for another seed.
    setenv("RC_PARAMS", "seed=1", 0);
    mandelscope::useTestDrivers();
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
