#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"
#include "core/features/rig/library.h"

namespace inbetween {

/// What the artist poses on one joint, control or mesh.
struct PosedPart {
    Affine matrix = Affine::Identity(); ///< Of its transform.
    float roll = 0;
    float blend = 1;  ///< Of the IK that starts at it.
    Weights shapes{}; ///< A mesh has only these: where it lies is no part of a pose.
};

using PartPoses = std::map<ObjectId, PosedPart>;

PartPoses poseOf(const Document& document, const Request& request, std::span<const ObjectId> parts);

/// Parts that are gone or locked are passed over.
void applyPose(Document& document, const EditContext& context, const PartPoses& pose);

/// The same, but a character that it would carry off or turn round stays where it stands.
void applyPoseInPlace(Document& document, const EditContext& context, const Character& character,
                      const PartPoses& pose);
/// The pose that the parts' opposites take in a mirror.
PartPoses mirroredPose(const Document& document, const Request& request, const Character& character,
                       const PartPoses& pose);

/// Keys every joint and control, and every blend shape that no driver sets.
void keyCharacter(Document& document, const EditContext& context, const Character& character);

/// Keeps each IK blend as it is.
void resetPose(Document& document, const EditContext& context, std::span<const ObjectId> parts);

/// Makes the parts' opposites do as they do over one cycle, whose last frame repeats its first, half a cycle later.
/// A part that travels is followed half a stride on. One that has no opposite mirrors its first half into its second.
void mirrorCycle(Document& document, const EditContext& context, const Character& character,
                 std::span<const ObjectId> parts, FrameRange cycle);

SavedPose savedPose(std::string name, const PartPoses& pose);
PartPoses poseFrom(const SavedPose& saved);

} // namespace inbetween
