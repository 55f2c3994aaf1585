#pragma once

#include "core/io/export/fbx/fbx_draft.h"

namespace inbetween {

/// Adds a curve, whose times are delayed, as the keys of one of a curve node's numbers.
void addFbxCurve(FbxDraft& draft, FbxId curveNode, const std::string& number, const Curve& curve, double delay);

/// A straight curve for each row of a baked sampler.
std::vector<Curve> curvesOf(const Eigen::MatrixXf& values, std::span<const double> times);

/// Baked quaternions as angles in degrees, for a model that turns as `form` does. There is a key on each frame, since
/// programs blend them in different ways, and more wherever straight angles would leave the arc.
std::vector<Curve> anglesOf(const TrackSampler& keys, Transform form, const Rate& rate);

/// For a model that undoes the rotation of its parent, whose form is given, and turns in the reverse order. They are
/// the parent's angles negated, so that the two cancel between keys too, however fast they turn.
std::vector<Curve> undoingAnglesOf(TrackSampler keys, const Transform& parent, const Rate& rate);

/// XYZ, unless some of a node's baked rotations come near its gimbal lock, and another order keeps them further from
/// its own.
EulerOrder clearestOrderFor(std::span<const TrackSampler* const> rotations, const Quat& postRotation);

} // namespace inbetween
