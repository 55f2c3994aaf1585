#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// An empty clip with the range of another, under a name that no other has.
ClipId addClip(Document& document, ClipId like);
ClipId duplicateClip(Document& document, ClipId clip);
/// Throws an Error for a name that is empty or taken.
void renameClip(Document& document, ClipId clip, const std::string& name);
/// Throws an Error if it is the only one, comes from a link, or is played by another or by a shot.
void deleteClip(Document& document, ClipId clip);

/// In place of any marker at the same time.
void addMarker(Document& document, ClipId clip, Marker marker);
void removeMarker(Document& document, ClipId clip, double time);

} // namespace inbetween
