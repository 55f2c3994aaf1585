#pragma once

#include "core/document/strip_fit.h"
#include "core/edit/shots/strip_take.h"

namespace inbetween {

/// The keys that join a character's strips. Each strip that travels is turned and slid to go on from the one before,
/// the body is blended in the world, and a foot that is down stays still through a cross-fade.
///
/// `clip` has only this character's strips and no keys, and `fit` has its members.
std::vector<StripPatch> joiningPatches(Document document, ClipId clip, ObjectId root, const StripFit& fit);

/// Moves the join between two strips to where their feet do most nearly the same, as a motion graph chooses its
/// transitions (Kovar, Gleicher and Pighin 2002). It shortens both a little, and moves the second.
void matchFootPhase(const Document& document, const Cast& cast, Strip& first, Strip& second, int fadeFrames);

} // namespace inbetween
