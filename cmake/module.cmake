add_library(inbetween_options INTERFACE)
target_include_directories(inbetween_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(inbetween_options INTERFACE Eigen3::Eigen TBB::tbb)
target_compile_options(inbetween_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wnon-virtual-dtor -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> # GCC 12 reports it for every empty std::optional that is copied.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # It takes the sources of a batch for headers.
    $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=2000000> # In kB. Collecting its garbage sooner takes a tenth longer.
    $<$<BOOL:${INBETWEEN_WERROR}>:-Werror>)

# inbetween_headers(<target> [LEVEL <flag>] HEADERS <header>... [USES <library>...]) makes a precompiled header for
# modules to share. The project's own headers are named from its root. LEVEL is the optimisation of those modules, which
# cannot choose alone, since GCC takes it from the precompiled header. -O1 saves a quarter of the time and suits those with
# no inner loops of their own; -Og saves a third and suits those that only wire things together.
function(inbetween_headers target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LEVEL" "HEADERS;USES")
    list(TRANSFORM arg_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^[^<]")
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp CONTENT "")
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    target_link_libraries(${target} PUBLIC inbetween_options ${arg_USES})
    target_precompile_headers(${target} PRIVATE ${arg_HEADERS})
    target_compile_options(${target} PUBLIC ${arg_LEVEL})
    inbetween_lint_headers(${target} ${arg_HEADERS})
endfunction()

# inbetween_module(<target> <folder>... HEADERS <precompiled> [OBJECT] [WHOLE] [USES <library>...]
#                  [HIDES <library>...])
# makes a library of the files in some folders. USES is passed on to the module's users, and HIDES is not.
# A WHOLE one is compiled as one batch, so that its files can inline each other.
function(inbetween_module target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OBJECT;WHOLE" "HEADERS" "USES;HIDES")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND "/*.cpp" OUTPUT_VARIABLE sourcePatterns)
    list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND "/*.h" OUTPUT_VARIABLE headerPatterns)
    file(GLOB sources CONFIGURE_DEPENDS ${sourcePatterns})
    file(GLOB headers CONFIGURE_DEPENDS ${headerPatterns})
    if(NOT sources)
        add_library(${target} INTERFACE)
        target_link_libraries(${target} INTERFACE ${arg_HEADERS} ${arg_USES})
        return()
    endif()
    set(size 32)
    if(arg_WHOLE)
        list(LENGTH sources size)
    endif()
    inbetween_batches(${target} ${size} "${sources}" batches)
    if(arg_OBJECT)
        add_library(${target} OBJECT ${batches} ${headers})
    else()
        add_library(${target} STATIC ${batches} ${headers})
    endif()
    target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_HEADERS} ${arg_HIDES})
    target_precompile_headers(${target} REUSE_FROM ${arg_HEADERS})
    # A library needs only the precompiled header to start compiling, not the libraries it will be linked with.
    set_target_properties(${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
    inbetween_lint(${target} ${arg_HEADERS} "${batches}")
endfunction()
