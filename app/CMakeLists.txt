inbetween_module(app . OBJECT HEADERS command_headers HIDES core ui CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(inbetween)
target_link_libraries(inbetween PRIVATE ${INBETWEEN_OPTIMISED} app core ui)

inbetween_module(importer importer OBJECT HEADERS document_headers HIDES core_assimp core_files)
add_executable(inbetween-import)
target_link_libraries(inbetween-import PRIVATE PkgConfig::stb importer core_assimp core_files)
set_target_properties(inbetween-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/inbetween)
add_dependencies(inbetween inbetween-import)

inbetween_module(tracker tracker OBJECT HEADERS command_headers HIDES core_tracker core_files Ceres::ceres)
add_executable(inbetween-track)
target_link_libraries(inbetween-track PRIVATE PkgConfig::stb core_tracker tracker core_files)
set_target_properties(inbetween-track PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/inbetween)
add_dependencies(inbetween inbetween-track)

inbetween_module(listener listener OBJECT HEADERS command_headers HIDES core_algorithms PkgConfig::pocketsphinx)
target_compile_definitions(listener PRIVATE INBETWEEN_SPEECH_MODELS="${speechModels}/en-us")
add_executable(inbetween-listen)
target_link_libraries(inbetween-listen PRIVATE listener core_algorithms)
set_target_properties(inbetween-listen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/inbetween)
add_dependencies(inbetween inbetween-listen)
