#pragma once

#include "ui/state/actions.h"

namespace inbetween {

enum class PreferencesPage : std::uint8_t { General, Shortcuts };

/// Each change is kept at once.
void openPreferences(QWidget& window, Actions& actions, PreferencesPage page);

} // namespace inbetween
