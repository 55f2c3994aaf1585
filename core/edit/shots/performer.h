#pragma once

#include "core/document/strip_fit.h"
#include "core/edit/rig/character.h"

namespace inbetween {

// A performer is whatever has a track of strips: a character, known by its root joint, or the top of other objects.

/// The one that an object is part of. Null for an object that has no place.
ObjectId performerOf(const Document& document, ObjectId object);

/// That of its link or of the group that holds it, since a root joint's own says little.
std::string performerName(const Document& document, ObjectId performer);

bool isCharacter(const Document& document, ObjectId performer);

/// All that its strips move. A link's root is not among them: it places the performance in the shot.
std::unordered_map<ObjectId, RegionMask> membersOf(const Document& document, ObjectId performer);

/// Whether a clip, or one that it plays, has keys on any of these.
bool movesAny(const Document& document, const Clip& clip, const std::unordered_map<ObjectId, RegionMask>& members);

constexpr RegionMask maskOf(BodyRegion region) {
    return static_cast<RegionMask>(1U << static_cast<unsigned>(region));
}

constexpr RegionMask legRegions = maskOf(BodyRegion::LeftLeg) | maskOf(BodyRegion::RightLeg);
constexpr RegionMask allRegions = 2 * maskOf(BodyRegion::Tail) - 1;

} // namespace inbetween
