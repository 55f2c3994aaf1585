#pragma once

#include "ui/window/files/project_files.h"

#include <QMenuBar>

namespace inbetween {

void fillMenuBar(QMenuBar& bar, const Actions& actions, ProjectFiles& files, QMenu& scripts);

} // namespace inbetween
