# Comparisons with peers: a program for each file, bench_NAME. They time things, so ctest leaves them alone.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE_LIBRARY opencv_core)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc)
find_library(CLBLAST_LIBRARY clblast)
find_package(OpenCL REQUIRED)
if(NOT (OPENCV_INCLUDE_DIR AND OPENCV_CORE_LIBRARY AND OPENCV_IMGPROC_LIBRARY AND CLBLAST_LIBRARY))
    message(STATUS "OpenCV or CLBlast is missing, so the comparisons with peers are left out")
    return()
endif()

file(GLOB comparisons CONFIGURE_DEPENDS *.cpp)
foreach(source ${comparisons})
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source})
    target_include_directories(bench_${name} SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(bench_${name} PRIVATE
        mandelscope_core OpenCL::OpenCL ${OPENCV_CORE_LIBRARY} ${OPENCV_IMGPROC_LIBRARY} ${CLBLAST_LIBRARY})
endforeach()
