#pragma once

#include "core/features/scene/camera.h"
#include "ui/session/editor_session.h"

namespace inbetween {

/// Renders the active clip, or the sequence, to files while the editor stays usable. It works from the document as it
/// was when Export was clicked. There is one such dialog, which keeps its settings when closed.
void openExportDialog(QWidget& window, EditorSession& session, std::function<PlacedCamera()> workingView,
                      bool isSequence = false);

} // namespace inbetween
