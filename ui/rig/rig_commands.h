#pragma once

#include "core/edit/rig/character.h"
#include "ui/state/workspace.h"

class QWidget;

namespace inbetween {

/// Building skeletons, skinning and selecting.
void addSkeletonCommands(Workspace& workspace);

/// IK, controls and matching.
void addIkCommands(Workspace& workspace);

void addPoseCommands(Workspace& workspace);

/// Retargeting and foot locking. Dialogs open over `parent`.
void addCaptureCommands(Workspace& workspace, QWidget& parent);

bool isJointSelected(const Session& session);
bool isCharacterSelected(const Session& session);

/// The one that the active object belongs to. Throws an Error if there is none.
Character characterOf(const Draft& draft);

/// The selected joints, controls and meshes with blend shapes; or all of them when no joint or control is selected.
ObjectIds chosenParts(const Draft& draft, const Character& character);

} // namespace inbetween
