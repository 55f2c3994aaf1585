#pragma once

#include "ui/state/actions.h"

namespace inbetween {

/// Chooses the keymap's flavour and changes its keys. Changes take effect at once.
void openKeymapDialog(QWidget& window, Actions& actions);

} // namespace inbetween
