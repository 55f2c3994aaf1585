#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The material presets, as swatches that are rendered when the panel first shows.
QWidget* makeMaterialsPanel(EditorSession& session);

} // namespace inbetween
