#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"
#include "core/features/rig/library.h"

namespace inbetween {

/// What the artist poses on one joint, control or mesh.
struct PosedPart {
    Affine matrix = Affine::Identity(); ///< Of its transform.
    Weights dials{};                    ///< Its features' posed numbers, each under a name such as "footRoll.roll".
    Weights shapes{};                   ///< A mesh has only these: where it lies is no part of a pose.
};

using PartPoses = std::map<ObjectId, PosedPart>;

PartPoses poseOf(const Document& document, const Request& request, std::span<const ObjectId> parts);

/// Parts that are gone or locked are passed over.
void applyPose(Document& document, const EditContext& context, const PartPoses& pose);

/// Where on the floor a character stands, and which way it faces, as a map from its rest pose.
Affine stanceOf(const Character& character, const Affine& hips);
/// The map that takes a character back from one stance to another. Nothing for a step or a swing of the hips, which is
/// part of a pose.
std::optional<Affine> returnFrom(const Character& character, const Affine& stance, const Affine& home);

/// As `applyPose`, but a character that it would carry off or turn round stays where it stands.
void applyPoseInPlace(Document& document, const EditContext& context, const Character& character,
                      const PartPoses& pose);
/// The pose that the parts' opposites take in a mirror.
PartPoses mirroredPose(const Document& document, const Request& request, const Character& character,
                       const PartPoses& pose);

/// Keys every joint and control, and every blend shape that no driver sets.
void keyCharacter(Document& document, const EditContext& context, const Character& character);

/// Keeps each IK blend and each space as it is.
void resetPose(Document& document, const EditContext& context, std::span<const ObjectId> parts);

/// Makes the parts' opposites do as they do over one cycle, whose last frame repeats its first, half a cycle later.
/// A part that travels is followed half a stride on. One that has no opposite mirrors its first half into its second.
void mirrorCycle(Document& document, const EditContext& context, const Character& character,
                 std::span<const ObjectId> parts, FrameRange cycle);

SavedPose savedPose(std::string name, const PartPoses& pose);
PartPoses poseFrom(const SavedPose& saved);

} // namespace inbetween
