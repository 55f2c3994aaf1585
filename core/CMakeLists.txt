inbetween_headers(core_headers HEADERS
    <Eigen/Geometry> <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string>
    <unordered_map> <unordered_set> <utility> <variant> <vector>)

inbetween_module(core_algorithms base math geometry animation HEADERS core_headers USES inbetween_options)
inbetween_module(core_image image HEADERS core_headers USES core_algorithms HIDES PkgConfig::stb OpenEXR::OpenEXR)
inbetween_module(core_planning planning HEADERS core_headers USES core_algorithms HIDES PkgConfig::clipper Boost::headers)
inbetween_module(core_shaping modelling subdivision deform rigging HEADERS core_headers USES core_algorithms HIDES ${OPENSUBDIV_LIBRARY})
inbetween_module(core_document document features evaluate HEADERS core_headers USES core_planning core_shaping
    HIDES Boost::headers)
inbetween_module(core_edit edit HEADERS core_headers USES core_document)
inbetween_module(core_rig edit/rig HEADERS core_headers USES core_edit)
inbetween_module(core_render render render/preview HEADERS core_headers USES core_document core_image HIDES embree)
target_compile_definitions(core_render PRIVATE INBETWEEN_EMBREE=${embree_VERSION_MAJOR})

if(OpenImageDenoise_FOUND)
    target_link_libraries(core_render PRIVATE OpenImageDenoise)
    target_compile_definitions(core_render PRIVATE INBETWEEN_DENOISER)
endif()
inbetween_module(core_project io/project HEADERS core_headers USES core_edit HIDES nlohmann_json::nlohmann_json
    Boost::headers)
inbetween_module(core_import io/import HEADERS core_headers USES core_edit core_image
    HIDES assimp::assimp gltf_reader)
inbetween_module(core_export io/export HEADERS core_headers USES core_rig core_import HIDES gltf_reader)
inbetween_module(core . io HEADERS core_headers USES core_project core_export core_render)
target_compile_definitions(core PRIVATE INBETWEEN_VERSION="${PROJECT_VERSION}")
