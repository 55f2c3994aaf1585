#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// For a text of many lines. It is applied when it is left, and by a button that shows while it differs.
Editor makeTextBox(const PropertyLink& link);

} // namespace inbetween
