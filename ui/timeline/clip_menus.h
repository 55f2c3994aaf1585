#pragma once

#include "ui/state/workspace.h"

#include <QMenu>

namespace inbetween {

/// Adds the commands that make, rename and delete clips and layers. Their dialogs open over `parent`.
void addClipActions(Workspace& workspace, QWidget& parent);

QWidget* makeClipButton(Workspace& workspace);
QWidget* makeLayerButton(Workspace& workspace);

/// A submenu of the clips that the active one could play.
void addPlaceMenu(QMenu& menu, EditorSession& session, ObjectId performer = {});

} // namespace inbetween
