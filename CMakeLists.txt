cmake_minimum_required(VERSION 3.25)
project(Inbetween VERSION 0.1.0 LANGUAGES C CXX)

option(INBETWEEN_TESTS "Build the tests and benchmarks" OFF)
# The code is kept free of this compiler's warnings. With the tests' flags from the start, they need no second build.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    set(isKnownCompiler ON)
endif()
option(INBETWEEN_WERROR "Treat compiler warnings as errors" ${isKnownCompiler})

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Without the first, position-independent code may not inline a function into its neighbours.
add_compile_options(-fno-semantic-interposition -fno-math-errno)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/libraries.cmake)
include(cmake/batches.cmake)
include(cmake/lint.cmake)
include(cmake/module.cmake)

# Draco exports an old copy of stb, which would be used if it came first. The linker also keeps the first copy of each
# template, so these come after stb and before the modules that are less optimised.
set(INBETWEEN_OPTIMISED PkgConfig::stb core_algorithms core_shaping core_dynamics core_procedural core_document core_render
    core_project core_import core_image core_motion core_planning core_edit core_export)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/inbetween)
foreach(folder languages examples)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/${folder} ${PROJECT_BINARY_DIR}/share/inbetween/${folder} SYMBOLIC)
endforeach()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(python)
include(cmake/package.cmake)
if(INBETWEEN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
