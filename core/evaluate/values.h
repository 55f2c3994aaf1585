#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"
#include "core/features/framework/joint.h"

// Single values at a moment, for edits and panels that have no need of a whole frame.

namespace inbetween {

/// The value of a keyable channel, with its keys, any override and its drivers.
Vec4 numbersAt(const Document& document, const Request& request, const Channel& channel);
Vec4 undrivenNumbersAt(const Document& document, const Request& request, const Channel& channel);

/// The value of a measured property. Zero while its feature cannot work.
float measureOf(const Document& document, const Request& request, const Channel& channel);

/// The keyable channels of an object that have keys in a clip, or in those that it plays.
std::set<Channel> keyedChannels(const Document& document, ClipId clip, ObjectId object);

bool isKeyed(const Document& document, ClipId clip, const Channel& channel);

/// The keyed channels, and the ones that are driven: all that may differ from their stored values.
std::set<Channel> animatedChannels(const Document& document, ClipId clip, ObjectId object);

Settings settingsAt(const Document& document, const Request& request, ObjectId object, FeatureId feature);
Transform transformAt(const Document& document, const Request& request, ObjectId object);

/// The matrix of a transform. For a joint, which may be null, it keeps to the limit, or is the rest pose if that is
/// asked for.
Affine localMatrix(const Joint* joint, const Transform& transform, Pose pose);

/// The identity for the null id.
Affine worldAt(const Document& document, const Request& request, ObjectId object);

/// The space that an object's transform acts in: its parent's world matrix times its offset, unless a constraint
/// carries it.
Affine parentSpaceAt(const Document& document, const Request& request, ObjectId object);

/// The axes that its rotation acts in, which lack the parent's scale if it does not inherit that as it is.
Mat3 rotationSpaceAt(const Document& document, const Request& request, ObjectId object);

} // namespace inbetween
