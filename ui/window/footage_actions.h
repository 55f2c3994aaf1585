#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Makes the commands on footage and measured materials ask for their files.
void addFootageActions(Workspace& workspace, QWidget& window);

/// Asks what a picture or a video is for, and brings it in as that.
void dropFootage(Workspace& workspace, QWidget& window, const QString& path);

} // namespace inbetween
