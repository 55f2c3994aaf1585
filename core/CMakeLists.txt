set(headers <algorithm> <filesystem> <map> <numeric> <set> <unordered_map> <unordered_set> <variant>
    core/base/error.h core/base/parallel.h core/geometry/mesh.h)
inbetween_headers(core_headers HEADERS ${headers})
list(APPEND headers core/edit/context.h core/evaluate/frame.h core/features/framework/deformer.h)
inbetween_headers(document_headers HEADERS ${headers})
inbetween_headers(edit_headers LEVEL -O1 HEADERS ${headers})
inbetween_headers(command_headers LEVEL -Og HEADERS ${headers} core/commands/framework/table_builder.h)

inbetween_module(core_algorithms base math geometry animation HEADERS core_headers
    USES inbetween_options HIDES Boost::headers)
inbetween_module(core_image image reflectance HEADERS core_headers USES core_algorithms
    HIDES PkgConfig::stb OpenEXR::OpenEXR PkgConfig::libexif PkgConfig::libwebp)
inbetween_module(core_planning planning HEADERS core_headers USES core_algorithms
    HIDES PkgConfig::clipper Boost::headers)
inbetween_module(core_procedural procedural procedural/solids HEADERS core_headers USES core_algorithms
    HIDES Boost::headers)
inbetween_module(core_shaping modelling subdivision deform rigging figure HEADERS core_headers
    USES core_procedural HIDES ${OPENSUBDIV_LIBRARY})
inbetween_module(core_dynamics dynamics dynamics/rigid dynamics/elastic dynamics/fluid dynamics/crowd
    HEADERS core_headers USES core_shaping
    HIDES PkgConfig::bullet)
inbetween_module(core_motion motion face tracking HEADERS core_headers USES core_dynamics)
inbetween_module(core_lettering lettering HEADERS core_headers USES core_procedural
    HIDES PkgConfig::clipper PkgConfig::harfbuzz PkgConfig::fontconfig)
inbetween_module(core_document document features features/framework features/generators features/shapes
    features/deformers features/constraints features/paths features/rig features/simulation features/crowds
    features/scene features/footage
    evaluate evaluate/simulation evaluate/queries evaluate/playback HEADERS document_headers
    USES core_planning core_motion core_lettering core_image
    HIDES Boost::headers)
inbetween_module(core_edit edit edit/keys edit/objects edit/meshes edit/paths edit/scene edit/links
    HEADERS edit_headers USES core_document)
inbetween_module(core_rig edit/rig edit/dynamics edit/procedural edit/shots edit/footage HEADERS edit_headers USES core_edit)
inbetween_module(core_characters edit/characters edit/motion edit/face HEADERS edit_headers USES core_rig)
inbetween_module(core_render render/shading render/scene render/methods render/compositing render render/preview WHOLE
    HEADERS document_headers
    USES core_document core_image HIDES embree)
target_compile_definitions(core_render PRIVATE INBETWEEN_EMBREE=${embree_VERSION_MAJOR})

if(OpenImageDenoise_FOUND)
    target_link_libraries(core_render PRIVATE OpenImageDenoise)
    target_compile_definitions(core_render PRIVATE INBETWEEN_DENOISER)
endif()
inbetween_module(core_system io/system HEADERS command_headers USES core_algorithms)
target_compile_definitions(core_system PRIVATE INBETWEEN_BUILD_DIR="${PROJECT_BINARY_DIR}")
inbetween_module(core_video io/video io/speech HEADERS command_headers USES core_system core_document
    HIDES nlohmann_json::nlohmann_json)
inbetween_module(core_tracker tracking/solver HEADERS core_headers USES core_image HIDES OpenCV::tracking Ceres::ceres)
inbetween_module(core_project io/project HEADERS document_headers USES core_rig core_video
    HIDES nlohmann_json::nlohmann_json Boost::headers ZLIB::ZLIB)
inbetween_module(core_import io/import io/import/fbx io/import/gltf io/fbx HEADERS document_headers USES core_edit
    core_image HIDES gltf_reader Boost::headers ZLIB::ZLIB meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
inbetween_module(core_assimp io/import/assimp HEADERS edit_headers USES core_import
    HIDES assimp::assimp PkgConfig::pugixml)
inbetween_module(core_export io/export io/export/bvh io/export/fbx io/export/gltf io/export/obj HEADERS edit_headers
    USES core_rig core_import HIDES gltf_reader)
inbetween_module(core_usd io/usd HEADERS edit_headers USES core_project core_export core_system
    HIDES nlohmann_json::nlohmann_json)
inbetween_module(core_files . io HEADERS edit_headers USES core_usd
    HIDES nlohmann_json::nlohmann_json)
target_compile_definitions(core_files PRIVATE INBETWEEN_VERSION="${PROJECT_VERSION}")
inbetween_module(core_frames io/frames HEADERS edit_headers USES core_files core_render
    HIDES Boost::headers nlohmann_json::nlohmann_json)
inbetween_module(core commands/framework commands commands/characters commands/shots commands/motion commands/dynamics
    commands/footage commands/face session HEADERS command_headers
    USES core_frames core_characters)
inbetween_module(core_script script HEADERS command_headers USES core HIDES nlohmann_json::nlohmann_json)
target_compile_definitions(core_script PRIVATE INBETWEEN_PYTHON="${Python_EXECUTABLE}")

# What inbetween.h declares, as a shared library that hides the rest.
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/core_library.cpp CONTENT "")
add_library(core_library SHARED ${CMAKE_CURRENT_BINARY_DIR}/core_library.cpp $<TARGET_OBJECTS:core_files>)
add_library(Inbetween::core ALIAS core_library)
target_link_libraries(core_library PRIVATE PkgConfig::stb core_usd)
target_link_options(core_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/inbetween.map)
target_include_directories(core_library INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/inbetween>)
target_compile_features(core_library INTERFACE cxx_std_20)
set_target_properties(core_library PROPERTIES OUTPUT_NAME inbetween EXPORT_NAME core SOVERSION 0
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
