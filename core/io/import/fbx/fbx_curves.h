#pragma once

#include "core/animation/curve.h"
#include "core/io/import/fbx/fbx_objects.h"

namespace inbetween {

/// A curve of version 7, or a channel of version 6, in seconds and the file's own units. It has no keys if the record
/// has none. Repeats that end are written out, as far as `span` needs them. Throws an Error if its lists do not fit
/// together.
Curve readFbxCurve(const FbxFile& file, const FbxRecord& record, std::pair<double, double> span);

} // namespace inbetween
