# The `lint` target. A batch of sources is checked again only after it has been rebuilt. A plugin keeps the checks out of
# system headers, where they would spend most of their time.
find_program(CLANG clang++-19)
find_program(CLANG_TIDY clang-tidy-19)
add_custom_target(lint)

set(lintPlugin ${PROJECT_BINARY_DIR}/lint/own_code_only.so)
add_custom_command(
    OUTPUT ${lintPlugin}
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -shared -fPIC -Wall -Wextra -Werror -isystem /usr/lib/llvm-19/include
            ${PROJECT_SOURCE_DIR}/tests/lint/own_code_only.cpp -o ${lintPlugin}
    DEPENDS ${PROJECT_SOURCE_DIR}/tests/lint/own_code_only.cpp
    VERBATIM)
add_custom_target(lint_plugin DEPENDS ${lintPlugin})

# Gives what Clang needs to parse a target's sources.
function(inbetween_clang_flags target result)
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(includes "$<FILTER:${includes},EXCLUDE,^(${PROJECT_SOURCE_DIR}|/usr/include|)$>")
    set(${result} -std=c++20 -fPIC -I${PROJECT_SOURCE_DIR}
        "-isystem$<JOIN:$<REMOVE_DUPLICATES:${includes}>,$<SEMICOLON>-isystem>"
        "-D$<JOIN:NDEBUG$<SEMICOLON>$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,$<SEMICOLON>-D>"
        -Wno-deprecated-declarations # Clang reports those inside libstdc++ 12.
        PARENT_SCOPE)
endfunction()

# Clang's copy of a precompiled header.
function(inbetween_lint_headers target)
    set(header ${PROJECT_BINARY_DIR}/lint/${target}.h)
    list(TRANSFORM ARGN REPLACE "^<?([^>]+)>?$" "#include <\\1>\n" OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    file(CONFIGURE OUTPUT ${header} CONTENT "${text}")
    inbetween_clang_flags(${target} flags)
    add_custom_command(
        OUTPUT ${header}.pch
        COMMAND ${CLANG} -x c++-header ${flags} -fpch-instantiate-templates -MD -MF ${header}.d ${header} -o ${header}.pch
        DEPFILE ${header}.d
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(lint_${target} DEPENDS ${header}.pch)
endfunction()

function(inbetween_lint module headers batches)
    set(precompiled ${PROJECT_BINARY_DIR}/lint/${headers}.h.pch)
    inbetween_clang_flags(${module} flags)
    foreach(batch ${batches})
        cmake_path(GET batch FILENAME name)
        add_custom_command(
            OUTPUT ${batch}.passed
            COMMAND ${CLANG_TIDY} --quiet --load=${lintPlugin} --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
                    "--header-filter=/(app|core|python|tests|ui)/" ${batch} -- ${flags} -include-pch ${precompiled}
            COMMAND ${CMAKE_COMMAND} -E touch ${batch}.passed
            DEPENDS "$<FILTER:$<TARGET_OBJECTS:${module}>,INCLUDE,/${name}>" ${precompiled} ${lintPlugin}
                    ${PROJECT_SOURCE_DIR}/.clang-tidy
            COMMENT "Linting ${name}"
            COMMAND_EXPAND_LISTS VERBATIM)
    endforeach()
    list(TRANSFORM batches APPEND .passed)
    add_custom_target(lint_${module} DEPENDS ${batches})
    add_dependencies(lint_${module} ${module} lint_plugin lint_${headers})
    add_dependencies(lint lint_${module})
endfunction()
