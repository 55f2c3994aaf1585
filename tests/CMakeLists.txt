find_package(Catch2 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

# Test code is not what is measured, and compiles three times as fast unoptimised.
add_compile_options(-O0)

set(commonHeaders core/io/scene_files.h tests/support/stage.h)
inbetween_headers(test_headers USES Catch2::Catch2 HEADERS ${commonHeaders})
inbetween_headers(window_test_headers USES Catch2::Catch2 Qt6::Widgets Qt6::Test HEADERS ${commonHeaders}
    <QtWidgets/QApplication> <QtWidgets/QMainWindow> <QtWidgets/QMenu> <QtTest/QTest> ui/session/editor_session.h)

inbetween_module(test_support support HEADERS test_headers USES core_script Catch2::Catch2)
target_compile_definitions(test_support PRIVATE INBETWEEN_PYTHON="${Python_EXECUTABLE}"
    INBETWEEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" INBETWEEN_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/inbetween")
inbetween_module(window_support support/window HEADERS window_test_headers
    USES test_support ui Qt6::Test)

# inbetween_tests(<name> <folder>... HEADERS <precompiled> USES <library>...) makes one test program.
function(inbetween_tests name)
    inbetween_module(${name}_cases ${ARGN})
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp CONTENT "")
    add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    # The cases come late, or their unoptimised copies of templates would replace the product's.
    target_link_libraries(${name} PRIVATE ${INBETWEEN_OPTIMISED} $<LINK_LIBRARY:WHOLE_ARCHIVE,${name}_cases>
        Catch2::Catch2WithMain)
    add_dependencies(${name} product)
endfunction()

inbetween_tests(test_core core core/characters core/dynamics core/footage core/formats core/motion core/shots
    HEADERS test_headers USES test_support meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
inbetween_tests(test_app app HEADERS test_headers USES test_support nlohmann_json::nlohmann_json)
target_compile_definitions(test_app_cases PRIVATE
    INBETWEEN_CXX="${CMAKE_CXX_COMPILER}" INBETWEEN_CXX_FLAGS="${CMAKE_CXX_FLAGS}")
add_dependencies(test_app core_library)
inbetween_tests(test_ui ui HEADERS window_test_headers USES window_support)
inbetween_tests(benchmarks bench HEADERS window_test_headers USES window_support nlohmann_json::nlohmann_json)
inbetween_tests(pictures pictures HEADERS window_test_headers USES window_support)
inbetween_module(workload_scenes workloads HEADERS test_headers USES core Catch2::Catch2
    nlohmann_json::nlohmann_json OBJECT)
add_executable(write_workloads)
target_link_libraries(write_workloads PRIVATE workload_scenes)
add_dependencies(benchmarks write_workloads)

inbetween_module(fuzz_target fuzz OBJECT HEADERS test_headers HIDES core_project core_import)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_FLAGS MATCHES sanitize=address)
    # Only the readers report their coverage. If evaluation did too, far fewer files would be tried.
    foreach(reader core_project core_import)
        target_compile_options(${reader} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
    endforeach()
    add_executable(fuzz_readers)
    target_link_libraries(fuzz_readers PRIVATE ${INBETWEEN_OPTIMISED} fuzz_target -fsanitize=fuzzer)
endif()

# The tests build this against an installed copy. Here it only meets the warnings and the linter.
inbetween_module(package_example package OBJECT HEADERS test_headers)

# The window's tests take longest, so each file of them is a run of its own.
file(GLOB windowTests CONFIGURE_DEPENDS ui/*.cpp)
foreach(file ${windowTests})
    cmake_path(GET file STEM stem)
    add_test(NAME ui_${stem} COMMAND test_ui --filenames-as-tags "[#${stem}]~[samples]~[.]")
    set_tests_properties(ui_${stem} PROPERTIES TIMEOUT 600)
endforeach()
foreach(name test_core test_app)
    add_test(NAME ${name} COMMAND ${name} "~[samples]~[.]")
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
foreach(name test_core test_app test_ui)
    add_test(NAME ${name}_samples COMMAND ${name} "[samples]")
    # Catch2 before version 3.3 cannot skip.
    set_tests_properties(${name}_samples PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "Skipped: the sample")
endforeach()

add_test(NAME python COMMAND Python::Interpreter -B -m unittest discover -p *_test.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
set_tests_properties(python PROPERTIES TIMEOUT 600 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)

add_custom_target(suite DEPENDS test_core test_app test_ui)
