#pragma once

#include "ui/session/session.h"

#include <QWidget>

namespace inbetween {

/// Edits the image morph of the active mesh, with its two pictures on either side of the result.
QWidget* makeMorphPanel(Session& session);

} // namespace inbetween
