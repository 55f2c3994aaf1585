#pragma once

#include "core/edit/context.h"
#include "core/features/framework/layer_settings.h"

namespace inbetween {

/// An empty clip with the range of another, under a name that no other has.
ClipId addClip(Document& document, ClipId like);
ClipId duplicateClip(Document& document, ClipId clip);
/// Throws an Error for a name that is empty or taken.
void renameClip(Document& document, ClipId clip, const std::string& name);
/// Throws an Error if it is the only one, or if another plays it.
void deleteClip(Document& document, ClipId clip);

/// Puts an empty layer on top of a clip's others.
ObjectId addLayer(Document& document, ClipId clip, LayerMode mode);
void deleteLayer(Document& document, ClipId clip, ObjectId layer);

/// Plays another clip after the last strip, with a short cross-fade. The range is made to hold it.
/// Throws an Error if a clip would play itself.
void appendStrip(Document& document, ClipId clip, ClipId played);
/// Replaces a strip, or removes it when given none. A strip lasts at least a frame.
void setStrip(Document& document, ClipId clip, std::size_t index, std::optional<Strip> strip);

/// Makes a strip play once more. Later strips, and the end of the range, move along.
void loopStrip(Document& document, ClipId clip, std::size_t index);

/// In place of any marker at the same time.
void addMarker(Document& document, ClipId clip, Marker marker);
void removeMarker(Document& document, ClipId clip, double time);

} // namespace inbetween
