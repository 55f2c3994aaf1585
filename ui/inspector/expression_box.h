#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// For a material's expression. A mistake is marked as it is typed, and the text is stored at each pause.
Editor makeExpressionBox(const PropertyLink& link);

} // namespace inbetween
