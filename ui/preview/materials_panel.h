#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// The material presets, as swatches that are rendered when the panel first shows.
QWidget* makeMaterialsPanel(Session& session);

} // namespace inbetween
