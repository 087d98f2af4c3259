cmake_minimum_required(VERSION 3.25)
project(Mandelscope VERSION 0.1.0 LANGUAGES C CXX
    DESCRIPTION "A Mandelbrot explorer that shows every OpenCL device at work")

option(MANDELSCOPE_APP "Build the program; without it, only core and its tests" ON)
option(MANDELSCOPE_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

add_subdirectory(core)
if(MANDELSCOPE_APP)
    add_subdirectory(app)
endif()
if(MANDELSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
