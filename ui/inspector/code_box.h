#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

// Boxes for a small language. A mistake is marked as it is typed, and the text is stored at each pause.

Editor makeExpressionBox(const PropertyLink& link);
Editor makeRulesBox(const PropertyLink& link);
/// For a few lines of plain words.
Editor makeWordsBox(const PropertyLink& link);

} // namespace inbetween
