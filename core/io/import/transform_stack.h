#pragma once

#include "core/io/import/scene_draft.h"

namespace inbetween {

/// One factor of a node's matrix, as FBX and COLLADA list them, the outermost first.
struct TransformStep {
    enum class Kind : std::uint8_t { Translation, Rotation, Scaling, Matrix };

    Kind kind;
    Vec3d value = Vec3d::Zero(); ///< A rotation's is Euler angles.
    bool isAnimated = false;
    bool isMain = false; ///< Of a rotation: its angles are the ones that the author worked with.
    EulerOrder order = EulerOrder::XYZ;
    Affine matrix = Affine::Identity();
};

/// Where the keys of an animated step go. A matrix has a node to itself, which turns by a quaternion.
struct StepPlace {
    std::size_t node = 0;
    std::string property{};
    Vec3d factor = Vec3d::Ones(); ///< The property is the step's value times this, plus the shift.
    Vec3d shift = Vec3d::Zero();
};

/// Folds a stack into as few nodes as let every animated step keep its own curves: nearly always one. `node` gives the
/// name and the parent, and is the last that is added. There is a place for each step, which means nothing for a still
/// one.
std::vector<StepPlace> addTransformStack(SceneDraft& draft, DraftNode node, std::span<const TransformStep> steps);

/// For turns about different axes that are listed from the outermost in, which is the reverse of their order.
EulerOrder orderOfListed(std::vector<int> axes);

} // namespace inbetween
