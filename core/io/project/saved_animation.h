#pragma once

#include "core/document/document.h"
#include "core/io/project/json.h"

namespace inbetween {

Json saveChannel(const Channel& channel);
Channel loadChannel(const Json& json);

Json saveCurve(const Curve& curve);
Curve loadCurve(const Json& json, const std::string& owner, Warnings& warnings);

Json saveClip(const Clip& clip);
/// `document` already holds the objects.
Clip loadClip(const Json& json, const Document& document, Warnings& warnings);

Json saveOverrides(const Overrides& overrides);
Overrides loadOverrides(const Json& list, const Document& document);

} // namespace inbetween
