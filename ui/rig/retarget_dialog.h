#pragma once

#include "core/commands/characters/rig.h"
#include "ui/session/editor_session.h"

class QWidget;

namespace inbetween {

/// Shows how a character's joints are matched to those of an actor in some document, and lets that be changed. OK
/// makes a clip. Each is named by any of its objects.
void showRetargetDialog(QWidget& parent, EditorSession& session, const Retarget& proposed);

} // namespace inbetween
