#pragma once

#include "core/io/export/model_export.h"

namespace inbetween {

ExportReport exportBvh(const Document& document, ClipId clip, const ModelExport& job, Progress& progress);
ExportReport exportObj(const Document& document, ClipId clip, const ModelExport& job, Progress& progress);

/// For formats that split at white space: a name with none, which is then taken.
std::string takeWord(std::set<std::string>& taken, std::string name);

/// “Ball” on frame 3 of “Main”.
std::string placeInClip(const Document& document, ObjectId object, ClipId clip, double time);

/// What a job allows motion to stray, for something that goes this far from the origin.
float motionTolerance(const ModelExport& job, float furthest);

/// The first of 1, 2 or 5 times a power of ten that is at least a positive number.
float roundedUp(float number);

/// For an object that strays too far even at the exporter's best.
ExportObstacle strayingObject(ObjectId object, const ExportError& error, bool isSurface);

} // namespace inbetween
