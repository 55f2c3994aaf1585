#pragma once

#include "ui/state/workspace.h"
#include "ui/window/files/notes_panel.h"

namespace inbetween {

/// File > Export model and Export again, which write in the background and report in the notes.
void addModelExport(Workspace& workspace, QWidget& window, NotesPanel& notes);

} // namespace inbetween
