# cmake -B build && cmake --build build && build/lesson
#
# On Debian or Ubuntu it needs: g++ cmake make ocl-icd-opencl-dev opencl-clhpp-headers, and a driver such as
# pocl-opencl-icd. `build/lesson cpu` or `gpu` chooses the device. `oclgrind --data-races build/lesson` finds
# races and invalid accesses that a run survives by luck; make the sizes in main.cpp small first.
cmake_minimum_required(VERSION 3.16)
project(Lesson LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

add_executable(lesson main.cpp)
target_compile_features(lesson PRIVATE cxx_std_17)
target_link_libraries(lesson PRIVATE OpenCL::OpenCL Threads::Threads)
# The kernel is read when the program runs, so editing it needs no new build.
target_compile_definitions(lesson PRIVATE KERNEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/kernel.cl")
# With 1, the program takes a GPU only when it is told to.
target_compile_definitions(lesson PRIVATE MAY_HANG=1)
