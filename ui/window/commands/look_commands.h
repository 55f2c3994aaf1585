#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

class Viewport;

/// The studio lights and the panorama.
void addLookCommands(Workspace& workspace, Viewport& viewport);
/// Takes a panorama that is dropped anywhere, or a picture that is dropped on a mesh. False for anything else.
bool dropPicture(Session& session, const Viewport& viewport, const QPoint& global, const QString& path);

} // namespace inbetween
