#pragma once

#include "core/document/document.h"

namespace inbetween {

// Which keys can go to a format that has Bézier curves and layers just as they are.

/// Whether the tracks of a channel, in the base and the layers, are all that a clip does to it, and are of that kind.
bool hasOwnKeys(const Document& document, ClipId clip, const Channel& channel);

/// The same for all that moves an object's node and its shapes.
bool hasOwnKeys(const Document& document, ClipId clip, ObjectId object);

/// A track of three curves through a linear map. Nothing if that mixes curves whose keys do not line up.
std::optional<Track> mappedTrack(const Track& track, const Mat3& map);

} // namespace inbetween
