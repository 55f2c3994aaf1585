inbetween_module(app . OBJECT HEADERS core_headers HIDES core ui CLI11::CLI11 nlohmann_json::nlohmann_json)
# The program spends no time here worth the compiler's.
target_compile_options(app PRIVATE -Og)

# Draco exports an old copy of stb, which would be used if it came first.
add_executable(inbetween)
target_link_libraries(inbetween PRIVATE PkgConfig::stb app core ui)

inbetween_module(importer importer OBJECT HEADERS core_headers HIDES core_assimp core_files)
add_executable(inbetween-import)
target_link_libraries(inbetween-import PRIVATE PkgConfig::stb importer core_assimp core_files)
set_target_properties(inbetween-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/inbetween)
add_dependencies(inbetween inbetween-import)
