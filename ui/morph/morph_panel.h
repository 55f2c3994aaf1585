#pragma once

#include "ui/session/editor_session.h"

#include <QWidget>

namespace inbetween {

/// Edits the image morph of the active mesh, with its two pictures on either side of the result.
QWidget* makeMorphPanel(EditorSession& session);

} // namespace inbetween
