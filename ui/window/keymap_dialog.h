#pragma once

#include "ui/state/commands.h"

namespace inbetween {

/// Chooses the keymap's flavour and changes its keys. Changes take effect at once.
void openKeymapDialog(QWidget& window, Commands& commands);

} // namespace inbetween
