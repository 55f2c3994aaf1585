# The `lint` target. Reading Qt and Eigen is most of clang-tidy's work, so each group of modules is checked as one file
# that includes their sources, and again only after one of them has been rebuilt.
find_program(CLANG_TIDY clang-tidy-19)
add_custom_target(lint)

function(inbetween_add_to_lint group module)
    if(NOT TARGET lint_${group})
        add_custom_target(lint_${group})
        add_dependencies(lint lint_${group})
        cmake_language(EVAL CODE "cmake_language(DEFER CALL inbetween_lint ${group})")
    endif()
    set_property(TARGET lint_${group} APPEND PROPERTY MODULES ${module})
    set_property(TARGET lint_${group} APPEND PROPERTY FILES ${ARGN})
endfunction()

# Runs at the end of the CMakeLists.txt that holds the group's modules.
function(inbetween_lint group)
    get_target_property(modules lint_${group} MODULES)
    get_target_property(files lint_${group} FILES)
    set(unit ${PROJECT_BINARY_DIR}/lint/${group}.cpp)
    list(TRANSFORM files REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" text ${files})
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text}")
    list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_PROPERTY:\\1,INCLUDE_DIRECTORIES>" OUTPUT_VARIABLE includes)
    list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_PROPERTY:\\1,COMPILE_DEFINITIONS>" OUTPUT_VARIABLE definitions)
    list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
    set(includes "$<FILTER:${includes},EXCLUDE,^(${PROJECT_SOURCE_DIR}|/usr/include|)$>")
    add_custom_command(
        OUTPUT ${unit}.passed
        COMMAND ${CLANG_TIDY} --quiet --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
                "--header-filter=/(app|core|tests|ui)/" ${unit} -- -std=c++20 -fPIC -I${PROJECT_SOURCE_DIR}
                "-isystem$<JOIN:$<REMOVE_DUPLICATES:${includes}>,;-isystem>" "-D$<JOIN:NDEBUG;${definitions},;-D>"
                -Wno-deprecated-declarations # Clang reports those inside libstdc++ 12.
        COMMAND ${CMAKE_COMMAND} -E touch ${unit}.passed
        DEPENDS ${objects} ${unit} ${PROJECT_SOURCE_DIR}/.clang-tidy
        COMMENT "Linting ${group}"
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(lint_${group} PRIVATE ${unit}.passed)
    add_dependencies(lint_${group} ${modules})
endfunction()
