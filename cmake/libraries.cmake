find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
# By name, not by path: CMake warns about a path when another copy lies beside the denoiser, though either will do.
add_library(ZLIB::ZLIB INTERFACE IMPORTED)
target_link_libraries(ZLIB::ZLIB INTERFACE z)
find_package(OpenEXR REQUIRED)
find_package(embree REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(assimp REQUIRED NO_CMAKE_PATH) # The system's, so that every build reads files alike.
set_target_properties(assimp::assimp PROPERTIES INTERFACE_LINK_LIBRARIES "") # It is shared, and brings its own.
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg Multimedia 3DCore 3DRender)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
foreach(library libexif libwebp pugixml harfbuzz fontconfig pocketsphinx)
    pkg_check_modules(${library} REQUIRED IMPORTED_TARGET NO_CMAKE_PATH ${library})
endforeach()
list(REMOVE_ITEM pocketsphinx_INCLUDE_DIRS /usr/include/sphinxbase) # Debian names it, and keeps those headers elsewhere.
set_target_properties(PkgConfig::pocketsphinx PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${pocketsphinx_INCLUDE_DIRS}")
pkg_get_variable(speechModels pocketsphinx modeldir)
find_package(Boost REQUIRED)
find_package(Ceres 2.1 REQUIRED NO_CMAKE_PATH)
# OpenCV's CMake package comes only with all of its modules, and their hundreds of libraries.
find_path(OPENCV_INCLUDE_DIR opencv2/video/tracking.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(OpenCV::tracking INTERFACE IMPORTED)
target_include_directories(OpenCV::tracking INTERFACE ${OPENCV_INCLUDE_DIR})
foreach(part core imgproc video calib3d)
    find_library(OPENCV_${part} opencv_${part} REQUIRED)
    target_link_libraries(OpenCV::tracking INTERFACE ${OPENCV_${part}})
endforeach()
if(EXISTS /usr/bin/python3) # The system's, whichever comes first on PATH.
    set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that the module is for, and that runs scripts")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 REQUIRED)
set(INBETWEEN_OPENUSD "" CACHE PATH "A prefix whose bin/python has OpenUSD and NumPy")
find_library(OPENSUBDIV_LIBRARY osdCPU REQUIRED) # Debian's CMake package for it names a file that is not there.
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

find_package(OpenImageDenoise 2 QUIET)

if(OpenImageDenoise_FOUND) # One from conda-forge needs the newer libstdc++ that lies beside it.
    get_target_property(denoiserLibrary OpenImageDenoise LOCATION)
    get_filename_component(denoiserFolder ${denoiserLibrary} DIRECTORY)
    link_directories(${denoiserFolder})
endif()

# Distributions build tinygltf without Draco, so its header is compiled here.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/gltf_reader.cpp CONTENT
     "#define TINYGLTF_IMPLEMENTATION\n#define TINYGLTF_ENABLE_DRACO\n#include <tiny_gltf.h>\n")
add_library(gltf_reader STATIC ${PROJECT_BINARY_DIR}/gltf_reader.cpp)
target_include_directories(gltf_reader SYSTEM PUBLIC ${TINYGLTF_INCLUDE_DIR})
target_compile_definitions(gltf_reader PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_compile_options(gltf_reader PRIVATE -O1)
target_link_libraries(gltf_reader PRIVATE draco::draco nlohmann_json::nlohmann_json)

if(NOT OpenImageDenoise_FOUND AND NOT INBETWEEN_TOLD_ABOUT_DENOISER)
    message(NOTICE "Without Open Image Denoise 2, a coarser filter cleans renders. To have it, put micromamba on PATH, "
                   "delete the build folder and use ./run, or add your own copy to CMAKE_PREFIX_PATH.")
    set(INBETWEEN_TOLD_ABOUT_DENOISER ON CACHE INTERNAL "")
endif()
