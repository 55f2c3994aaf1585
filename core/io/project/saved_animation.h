#pragma once

#include "core/document/document.h"
#include "core/io/project/json.h"
#include "core/io/project/project_file.h"
#include "core/io/project/project_source.h"

namespace inbetween {

constexpr std::array<std::string_view, 5> interpolationNames{"step", "linear", "bezier", "eased", "squad"};
constexpr std::array<std::string_view, 6> tangentNames{"auto", "smooth", "flat", "linear", "aligned", "broken"};

Json saveChannel(const Channel& channel);
Channel loadChannel(const Json& json);

Json saveCurve(const Curve& curve);
/// `neighbour` is the one before it in its track.
Curve loadCurve(const Json& json, const std::string& owner, Warnings& warnings, const Curve* neighbour = nullptr);

double loadTime(const Json& json);

Json saveTracks(const Layer& layer, NamedTracks* apart);
/// `document` already holds the objects. `layerObject` is null for a clip's base.
Layer loadTracks(std::span<const Json> standIns, const ProjectSource& source, const Document& document,
                 ObjectId layerObject, Warnings& warnings);

Json saveOverrides(const Overrides& overrides);
Overrides loadOverrides(std::span<const Json> list, const Document& document);

} // namespace inbetween
