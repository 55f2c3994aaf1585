# The `lint` target. Parsing Qt and Eigen is most of clang-tidy's work, so each module is checked as one file that
# includes its sources, and again only after the module has been rebuilt.
find_program(CLANG_TIDY clang-tidy-19)
add_custom_target(lint)

function(inbetween_lint target)
    set(unit ${PROJECT_BINARY_DIR}/lint/${target}.cpp)
    list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text}")
    set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^(${PROJECT_SOURCE_DIR}|/usr/include)$>")
    set(definitions "NDEBUG;$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    add_custom_command(
        OUTPUT ${unit}.passed
        COMMAND ${CLANG_TIDY} --quiet --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
                "--header-filter=/(app|core|tests|ui)/" ${unit} -- -std=c++20 -fPIC -I${PROJECT_SOURCE_DIR}
                "-isystem$<JOIN:${includes},;-isystem>" "-D$<JOIN:${definitions},;-D>"
                -Wno-deprecated-declarations # Clang reports those inside libstdc++ 12.
        COMMAND ${CMAKE_COMMAND} -E touch ${unit}.passed
        DEPENDS $<TARGET_OBJECTS:${target}> ${unit} ${PROJECT_SOURCE_DIR}/.clang-tidy
        COMMENT "Linting ${target}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(lint_${target} DEPENDS ${unit}.passed)
    add_dependencies(lint_${target} ${target})
    add_dependencies(lint lint_${target})
endfunction()
