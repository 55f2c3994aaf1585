#pragma once

#include "ui/window/files/project_files.h"

namespace inbetween {

/// New, Open, the recent files and the examples.
QWidget* makeStartScreen(const Actions& actions, ProjectFiles& files);

} // namespace inbetween
