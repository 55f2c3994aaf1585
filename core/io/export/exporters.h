#pragma once

#include "core/io/export/model_export.h"

namespace inbetween {

ExportReport exportGltf(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                        Progress& progress);
ExportReport exportBvh(const Document& document, ClipId clip, const ModelExport& job, Progress& progress);
ExportReport exportObj(const Document& document, ClipId clip, const ModelExport& job, Progress& progress);

/// For formats that split at white space: a name with none, which is then taken.
std::string takeWord(std::set<std::string>& taken, std::string name);

/// “Ball” on frame 3 of “Main”.
std::string placeInClip(const Document& document, ObjectId object, ClipId clip, double time);

} // namespace inbetween
