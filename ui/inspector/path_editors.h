#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// For a follower's pins.
Editor makeJourneyPlot(const PropertyLink& link);

/// A path's length, and its parameter against the distance along it.
Editor makeRailPlot(const EditorSession& session, ObjectId path);

/// For a Parent's holder. Each choice is a key.
Editor makeHolderChooser(const PropertyLink& link);
Editor makeSpaceChooser(const PropertyLink& link);

} // namespace inbetween
