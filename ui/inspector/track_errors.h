#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// A bar for each frame of a tracked plate. A click or a drag goes to that frame.
Editor makeTrackErrors(const PropertyLink& link);

} // namespace inbetween
