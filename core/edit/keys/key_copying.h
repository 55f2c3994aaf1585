#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/keys/key_selection.h"

namespace inbetween {

/// Keys that were copied.
struct CopiedKeys {
    Document source; ///< It has one clip, whose base holds just those keys.
    ObjectIds objects;
    double firstTime = 0;
};

/// The same property of another object: on the feature of the same id if that is of the same type, or else the first.
std::optional<Channel> counterpart(const Document& document, ObjectId target, const Schema& schema, Channel channel);

CopiedKeys copyKeys(const Document& document, const EditContext& context, const KeySelection& selection);

/// Pastes so that the first key lands on the context's time, and returns the new keys. They go back to their own
/// objects unless `targets` holds others. Then one object's keys go to every target, and several objects' keys
/// go to as many targets in the outliner's order. Rotations are converted to each target's mode.
KeySelection pasteKeys(Document& document, const EditContext& context, const CopiedKeys& copied,
                       std::span<const ObjectId> targets);

/// Leaves the keys where they are, and returns copies that lie `shift` seconds later.
KeySelection duplicateKeys(Document& document, const EditContext& context, const KeySelection& selection, double shift);

} // namespace inbetween
