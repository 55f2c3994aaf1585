#pragma once

#include "core/commands/framework/draft.h"
#include "core/script/object_names.h"

namespace inbetween {

// Values as a script has them: lengths in metres, angles in degrees and times in frames. Decoding what was encoded
// gives back every bit, so that a log plays back exactly. A value of the wrong kind throws BadArgument.

/// Null for what a script cannot hold, such as a mesh.
Json encodeValue(const ObjectNames& names, const Property& property, const Value& value);
/// A picture keeps whatever of `current` the JSON does not give.
Value decodeValue(const Document& document, const Property& property, const Json& json, Value current);

/// The shortest number that gives this one back.
Json encodeNumber(const Property& property, float number);
/// A quaternion is three angles, or else x, y, z and w where those would not be exact.
Json encodeNumbers(const Property& property, const Vec4& numbers, int count);
Vec4 decodeNumbers(const Property& property, const Json& json, int count);
double decodeNumber(const Json& json);

/// A frame; or, for a time that no frame gives exactly, an object that holds its `seconds`.
Json encodeTime(const Rate& rate, double time);
double decodeTime(const Rate& rate, const Json& json);

ObjectId decodeObject(const Document& document, const Json& json);
/// One object stands for a list of one.
ObjectIds decodeObjects(const Document& document, const Json& json);
Component decodeAddress(const Document& document, const Json& json);

Json encodeClip(const Document& document, ClipId clip);
ClipId decodeClip(const Document& document, const Json& json);

/// A list of pairs: an address, and its frames. Two frames in a list stand for all the keys from one to the other.
Json encodeKeys(const ObjectNames& names, const Draft& draft, const KeySelection& keys);
KeySelection decodeKeys(const Draft& draft, const Json& json);

} // namespace inbetween
