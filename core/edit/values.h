#pragma once

#include "core/edit/context.h"

namespace inbetween {

enum class KeyState : std::uint8_t { Still, Animated, KeyedHere, Changed, Driven };

KeyState keyStateOf(const Document& document, const EditContext& context, const Channel& channel);

/// Sets a property's stored value, whatever keys it has.
void setStored(Document& document, const Channel& channel, const Value& value);

/// Changes a value as the artist does: by a key with auto-key on; otherwise by an override if it is animated, and
/// in its stored value if it is not. A number that is driven gets a driven key.
void setNumbers(Document& document, const EditContext& context, const Channel& channel, const Vec4& numbers);

/// Keys the context's layer so that the clip gives this value. A key that is already at this time keeps its tangents.
void setKey(Document& document, const EditContext& context, const Channel& channel, const Vec4& numbers);

/// The same, but the key holds just these numbers, whatever the other layers do.
void setLayerKey(Document& document, const EditContext& context, const Channel& channel, const Vec4& numbers);

/// Keys the value that shows now, which may be an override.
void keyCurrent(Document& document, const EditContext& context, const Channel& channel);

/// Keys the objects' position, rotation and scale, the other values of their pose, and whatever else was changed and
/// not keyed.
void keyObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects);

/// Removes the keys at this time.
void removeKey(Document& document, const EditContext& context, const Channel& channel);

/// Replaces a channel's keys. When it has none left, the value that showed is kept as the stored one.
void setTrack(Document& document, const EditContext& context, const Channel& channel, Track track);

/// Restores the invariants of a track after its keys have changed.
void refreshTrack(Track& track);

/// Position, rotation and scale, other than those that a control locks.
std::vector<Channel> poseChannels(const Document& document, ObjectId object);

} // namespace inbetween
