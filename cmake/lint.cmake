# The `lint` target. Each module is checked as one file that includes its sources, and again only after it has been
# rebuilt. A plugin keeps the checks out of system headers, where they would spend most of their time.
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

function(inbetween_lint module)
    set(unit ${PROJECT_BINARY_DIR}/lint/${module}.cpp)
    list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text}")
    set(includes "$<TARGET_PROPERTY:${module},INCLUDE_DIRECTORIES>")
    set(includes "$<FILTER:${includes},EXCLUDE,^(${PROJECT_SOURCE_DIR}|/usr/include|)$>")
    add_custom_command(
        OUTPUT ${unit}.passed
        COMMAND ${CLANG_TIDY} --quiet --load=${lintPlugin} --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
                "--header-filter=/(app|core|tests|ui)/" ${unit} -- -std=c++20 -fPIC -I${PROJECT_SOURCE_DIR}
                "-isystem$<JOIN:$<REMOVE_DUPLICATES:${includes}>,;-isystem>"
                "-D$<JOIN:NDEBUG;$<TARGET_PROPERTY:${module},COMPILE_DEFINITIONS>,;-D>"
                -Wno-deprecated-declarations # Clang reports those inside libstdc++ 12.
        COMMAND ${CMAKE_COMMAND} -E touch ${unit}.passed
        DEPENDS $<TARGET_OBJECTS:${module}> ${unit} ${lintPlugin} ${PROJECT_SOURCE_DIR}/.clang-tidy
        COMMENT "Linting ${module}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(lint_${module} DEPENDS ${unit}.passed)
    add_dependencies(lint_${module} ${module} lint_plugin)
    add_dependencies(lint lint_${module})
endfunction()
