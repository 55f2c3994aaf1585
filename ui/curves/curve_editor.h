#pragma once

#include "ui/state/workspace.h"

class QWidget;

namespace inbetween {

/// The curves, and under them the bar of their tools.
QWidget* makeCurveEditor(Workspace& workspace);

} // namespace inbetween
