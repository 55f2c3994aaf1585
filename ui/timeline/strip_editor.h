#pragma once

#include "ui/session/editor_session.h"

#include <QWidget>

namespace inbetween {

/// A small window with one strip's speed, its fade and its time warp. It closes when strips come or go.
void openStripEditor(QWidget& parent, EditorSession& session, std::size_t index);

} // namespace inbetween
