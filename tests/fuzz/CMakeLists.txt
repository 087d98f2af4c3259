# A project of its own, which needs clang: see docs/development.md. It builds only the readers and what they call,
# since the whole program takes many minutes to build under sanitizers.
cmake_minimum_required(VERSION 3.25)
project(MandelscopeFuzzers LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(FUZZ_SECONDS 150 CACHE STRING "How long ctest runs each fuzzer")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGES REQUIRED IMPORTED_TARGET libisal libjpeg libpng libtiff-4 libwebp libwebpmux OpenEXR zlib)
find_package(Qt6 REQUIRED COMPONENTS Core)
find_package(tomlplusplus REQUIRED)

add_custom_command(OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=embedded_files.cpp -P ${root}/core/base/embed.cmake)
set(patterns app/files/locations/* app/files/images/* app/files/output_file app/files/npy_*
    app/files/number_table app/files/delimited_rows app/files/separator app/files/table_layout
    app/files/column_reader app/files/typed_number app/files/filter_*
    core/base/embedded core/colour/palette core/colour/scanlines
    core/fractal/shade/look core/convolution/filter core/convolution/presets
    core/fractal/formula/formula core/fractal/formula/step core/fractal/view/exact core/fractal/view/view)
list(TRANSFORM patterns REPLACE ".+" "${root}/\\0.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(readers STATIC ${sources} embedded_files.cpp)
target_include_directories(readers PUBLIC ${root})
target_link_libraries(readers PUBLIC fmt::fmt mpfr PkgConfig::IMAGES Qt6::Core tomlplusplus::tomlplusplus)
target_compile_options(readers PUBLIC -O1 -g1 -D_GLIBCXX_ASSERTIONS
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(readers PUBLIC -fsanitize=fuzzer,address,undefined)

enable_testing()
file(GLOB fuzzers CONFIGURE_DEPENDS *.cpp)
foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE readers)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/corpus/${name})
    add_test(NAME ${name}
        COMMAND ${name} -max_total_time=${FUZZ_SECONDS} -max_len=1024 -timeout=20 corpus/${name} ${root}/tests/data)
endforeach()
