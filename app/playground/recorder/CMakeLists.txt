# Without Oclgrind's headers, which Debian 13 lacks, the program is built without the recorder and says so.
find_path(OCLGRIND_HEADERS oclgrind/Plugin.h)
if(NOT OCLGRIND_HEADERS)
    message(WARNING "Without liboclgrind-dev, lessons cannot record a kernel's memory accesses.")
    return()
endif()

add_library(recorder MODULE recorder.cpp)
# Oclgrind has its own library loaded, so none is linked: the package then only recommends it.
target_include_directories(recorder SYSTEM PRIVATE ${OCLGRIND_HEADERS} .)
target_compile_definitions(recorder PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(recorder PRIVATE -fno-rtti) # Like Oclgrind, whose class it derives from.
set_target_properties(recorder PROPERTIES PREFIX mandelscope- LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(mandelscope recorder)
install(TARGETS recorder DESTINATION lib/mandelscope)
