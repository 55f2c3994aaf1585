# The package in build/python, and the USD program in build/lib/inbetween/usd. Their sources are linked into place.
set(package ${PROJECT_BINARY_DIR}/python/inbetween)
file(MAKE_DIRECTORY ${package} ${PROJECT_BINARY_DIR}/lib/python3 ${PROJECT_BINARY_DIR}/lib/inbetween)
file(GLOB sources CONFIGURE_DEPENDS inbetween/*.py inbetween/*.pyi inbetween/py.typed)
foreach(source ${sources})
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../python ${PROJECT_BINARY_DIR}/lib/python3/dist-packages SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/usd ${PROJECT_BINARY_DIR}/lib/inbetween/usd SYMBOLIC)
if(INBETWEEN_OPENUSD)
    file(CREATE_LINK ${INBETWEEN_OPENUSD} ${PROJECT_BINARY_DIR}/lib/inbetween/openusd SYMBOLIC)
endif()

add_custom_command(
    OUTPUT ${package}/schemas.py ${package}/schemas.pyi
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_schemas.py $<TARGET_FILE:inbetween> ${package}
    DEPENDS inbetween write_schemas.py
    VERBATIM)

inbetween_headers(module_headers LEVEL -Og HEADERS <string>)
inbetween_module(module_binding module OBJECT HEADERS module_headers HIDES pybind11::headers Python::Module)
set_target_properties(module_binding PROPERTIES CXX_VISIBILITY_PRESET hidden)
Python_add_library(python_module MODULE WITH_SOABI $<TARGET_OBJECTS:module_binding>)
target_link_libraries(python_module PRIVATE ${INBETWEEN_OPTIMISED} core_script)
target_link_options(python_module PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
# Python may have loaded the system's C++ library already, which is too old for the TBB that lies beside the denoiser.
# So the system's libraries come first here.
set(system /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
target_link_options(python_module BEFORE PRIVATE LINKER:-rpath,${system})
set_target_properties(python_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/../../../inbetween;${denoiserFolder}")

# All that `./run` builds.
add_custom_target(product ALL DEPENDS inbetween python_module ${package}/schemas.py)
