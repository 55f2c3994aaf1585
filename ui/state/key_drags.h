#pragma once

#include "core/commands/keys.h"
#include "ui/state/workspace.h"

#include <QMenu>

namespace inbetween {

// Drags of the selected keys that the timeline and the curve editor share. `hint` is told how far each has gone.

using HintSink = std::function<void(const QString&)>;

/// While snapping is on, the keys land on frames.
ScaleKeys stretchAbout(const Workspace& workspace, double pivot, double scale, ValueChanges values = {});

/// Scales about the playhead, by how much further from it the mouse is than it was.
Drag scaleKeysDrag(Workspace& workspace, const TimeScale& across, const HintSink& hint);

/// Moves in time only.
Drag slideKeysDrag(Workspace& workspace, const TimeScale& across, bool copies, const HintSink& hint,
                   const std::function<void()>& onClick);

/// Selects what was right-clicked unless it is selected, and offers what can be done to the selection.
void fillKeyMenu(Workspace& workspace, QMenu& menu, const KeySelection& clicked);

} // namespace inbetween
