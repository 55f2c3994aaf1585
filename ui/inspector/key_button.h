#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// The diamond that sets or removes a key, coloured by the state of its property.
Editor makeKeyButton(const PropertyLink& link);
/// What can be done to a property besides changing it.
void fillPropertyMenu(QMenu& menu, const PropertyLink& link);

} // namespace inbetween
