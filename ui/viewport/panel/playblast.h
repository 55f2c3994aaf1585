#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view_options.h"

namespace inbetween {

/// Asks for a file, and records the clip's range into it as the viewport draws it, with frame numbers and sound.
/// Without a `view`, it looks through the shot's camera, which the scene must then have.
void askForPlayblast(QWidget& parent, EditorSession& session, const ViewOptions& options,
                     const std::optional<PlacedCamera>& view);

} // namespace inbetween
