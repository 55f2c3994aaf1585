#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// The keyed channels of the context's layer that shape an object's trail, the nearest first: its own position if that
/// is keyed, and otherwise those of the objects over it. A joint stands for the control or the IK target that poses it.
std::vector<Channel> trailChannels(const Document& document, const EditContext& context, ObjectId object);

/// Bends an object's trail through a place at the context's time, and adds no key: a curve that has a key then changes
/// its value, and any other the tangents on either side (Ciccone et al. 2019). It gives how far short the trail stays.
/// Throws an Error if no keys lie round that time.
float dragTrail(Document& document, const EditContext& context, ObjectId object, const Vec3& place);

} // namespace inbetween
