#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

class Viewport;

/// Adds the actions that select, and gives commands what only the working view or a dialog knows.
void addSceneActions(Workspace& workspace, Viewport& viewport);

/// A panorama lights the scene, and another picture goes on the mesh that it is dropped on. Gives whether it was used.
bool dropPicture(EditorSession& session, const Viewport& viewport, const QPoint& global, const QString& path);

} // namespace inbetween
