#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Sets a value that takes no keys, as the artist does. Some choices also convert what depends on them.
void chooseValue(Document& document, const EditContext& context, const Channel& channel, const Value& value);

} // namespace inbetween
