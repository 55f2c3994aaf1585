#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// For a driver: straight from 0 at 0 to 1 at `end`, and level beyond.
Shared<Curve> rampCurve(double end = 1);

/// Adds a slider under a name that the object's others do not have.
FeatureId addSlider(Document& document, ObjectId object);

/// Gives a number a driver that has no source yet.
FeatureId addDriver(Document& document, const Component& target);

/// Makes a driver follow a number. One that had no curve gets a straight line through the present values, so that
/// nothing jumps. Throws an Error that names the loop, if the number would drive itself.
void setDriverSource(Document& document, const EditContext& context, const Component& target, const Component& source);

/// Keys a driven number at its source's present value.
void setDrivenKey(Document& document, const EditContext& context, const Component& target, float value);

/// Removes the keys of some of an object's channels, the drivers that set them, and the links of those that read them,
/// so that their ids can be used again.
void forgetChannels(Document& document, ObjectId object, const std::function<bool(const Channel&)>& isGone);

/// Removes a feature, and forgets its channels.
void removeFeature(Document& document, ObjectId object, FeatureId feature);

} // namespace inbetween
