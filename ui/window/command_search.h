#pragma once

#include "ui/state/actions.h"

namespace inbetween {

/// A list of the commands that can run now, narrowed by typing. Enter or a click runs one.
void openCommandSearch(QWidget& window, const Actions& actions);

} // namespace inbetween
