#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Adds a slider under a name that the object's others do not have.
FeatureId addSlider(Document& document, ObjectId object);

/// Gives a number a driver that has no source yet.
FeatureId addDriver(Document& document, const Component& target);

/// Makes a driver follow a number. One that had no curve gets a straight line through the present values, so that
/// nothing jumps. Throws an Error that names the loop, if the number would drive itself.
void setDriverSource(Document& document, const EditContext& context, const Component& target, const Component& source);

/// Keys a driven number at its source's present value.
void setDrivenKey(Document& document, const EditContext& context, const Component& target, float value);

/// Removes a feature with its keys, the drivers that set it, and the links of those that read it.
void removeFeature(Document& document, ObjectId object, FeatureId feature);

} // namespace inbetween
