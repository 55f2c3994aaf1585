#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Each entry is a small project, with its picture beside it under the same name.
QString libraryFolder();

/// The poses and clips that the artist keeps for any project and any character.
QWidget* makeUserLibrary(Workspace& workspace);

} // namespace inbetween
