inbetween_module(app . OBJECT HEADERS core_headers HIDES core ui CLI11::CLI11 nlohmann_json::nlohmann_json)
# The program spends no time here worth the compiler's.
target_compile_options(app PRIVATE -Og)

add_executable(inbetween)
target_link_libraries(inbetween PRIVATE app core ui)
