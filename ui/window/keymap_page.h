#pragma once

#include "ui/state/actions.h"

namespace inbetween {

QWidget* makeKeymapPage(Actions& actions);

} // namespace inbetween
