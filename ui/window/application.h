#pragma once

#include <string>

namespace inbetween {

/// Opens the window, with a file if one is named, and gives the exit status once it closes.
int runEditor(char* program, const std::string& file);

} // namespace inbetween
