#pragma once

#include "core/animation/curve_fitting.h"
#include "core/document/transform.h"
#include "core/edit/context.h"

namespace inbetween {

/// One component of values on frames in a row, and half way between them on a smooth curve, where it may stray more.
std::vector<FitSample> frameSamples(std::span<const Vec4> values, int component, const Rate& rate, int first,
                                    float tolerance);

/// Puts a track's keys in place of a channel's keys in a range, and leaves the frames outside as they play. A component
/// that has no keys in `part` is left alone.
void spliceKeys(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
                const Track& part);

/// Makes a channel play a value on each frame of a range, within a tolerance, by few keys. It is left alone if it does.
void keyFitted(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
               std::span<const Vec4> values, float tolerance);

struct PoseTolerance {
    float metres = 1e-4F;
    float radians = 2e-4F;
};

/// The same for an object's position and rotation.
void keyFitted(Document& document, const EditContext& context, ObjectId object, FrameRange range,
               std::vector<Transform> transforms, const PoseTolerance& tolerance = {});

} // namespace inbetween
