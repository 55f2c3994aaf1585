#pragma once

#include "core/edit/context.h"
#include "core/features/simulation/trigger.h"

namespace inbetween {

/// It watches the first of some objects, and for a touch the second too. One for a marker adds that at the playhead,
/// unless one is there.
ObjectId addTrigger(Document& document, const EditContext& context, TriggerEvent event,
                    std::span<const ObjectId> objects);

// What a trigger does.

/// Drives a number, which has `before` until the trigger first fires and `after` from then on.
void switchOnTrigger(Document& document, ObjectId trigger, const Component& target, float before, float after);
/// An emitter or a source of smoke then gives a short burst at each firing, and nothing between.
void emitOnTrigger(Document& document, ObjectId trigger, ObjectId source);
void playOnTrigger(Document& document, const EditContext& context, ObjectId trigger, ClipId played);

} // namespace inbetween
