find_package(Catch2 REQUIRED)

# Test code is not what is measured, and compiles three times as fast unoptimised.
add_compile_options(-O0)

inbetween_headers(test_headers USES Catch2::Catch2 HEADERS
    <Eigen/Geometry> <filesystem> <map> <random> <variant> ${CMAKE_CURRENT_SOURCE_DIR}/support/catch.h)
inbetween_module(test_support support HEADERS test_headers USES core_edit Catch2::Catch2)
target_compile_definitions(test_support PRIVATE INBETWEEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# inbetween_tests(<name> <folder>... HEADERS <precompiled> USES <library>...) makes one test program.
function(inbetween_tests name)
    inbetween_module(${name}_cases ${ARGN} OBJECT HIDES test_support)
    add_executable(${name})
    target_link_libraries(${name} PRIVATE ${name}_cases test_support Catch2::Catch2WithMain)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

inbetween_tests(test_core core/base core/math core/geometry core/animation core/document core/features core/evaluate
    core/edit HEADERS test_headers USES core_edit)
