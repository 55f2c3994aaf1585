#pragma once

#include "core/commands/framework/draft.h"
#include "core/edit/meshes.h"
#include "core/evaluate/frame.h"
#include "core/geometry/bvh.h"

namespace inbetween {

// What the gizmos do: to the parts of the mesh that is being edited, or else to the selected points, or else to the
// selected objects.

struct SnapSurface {
    explicit SnapSurface(const PlacedObject& placed);

    ObjectId object;
    Shared<Bvh> bvh;
    Affine world;
    Affine toOwn;
};

struct GizmoOptions {
    std::optional<Vec3> centre{}; ///< In the world. Without one it is the middle of the selection.
    Spread spread{};
    std::vector<SnapSurface> surfaces{}; ///< A mesh's points go to the nearest place on these.
};

struct MoveSelection {
    Vec3 shift = Vec3::Zero();
    GizmoOptions options{};
    bool breaksHandles = false;

    void run(Draft& draft) const;
};

struct RotateSelection {
    Vec3 axis = Vec3::UnitY();
    float angle = 0;
    GizmoOptions options{};
    std::optional<int> gimbal{}; ///< The Euler angle that is added to, if every object has them.

    void run(Draft& draft) const;
};

struct ScaleSelection {
    Vec3 factors = Vec3::Ones();
    GizmoOptions options{};
    Mat3 axes = Mat3::Identity();

    void run(Draft& draft) const;
};

struct MovePivots {
    Vec3 shift = Vec3::Zero();

    void run(Draft& draft) const;
};

/// Of one object, which need not be selected.
struct MoveObject {
    ObjectId object{};
    Vec3 shift = Vec3::Zero();
    std::optional<double> keyTime{}; ///< It is keyed then, wherever the playhead is.

    void run(Draft& draft) const;
};

struct PlaceObject {
    ObjectId object{};
    Vec3 position = Vec3::Zero();
    Quat rotation = Quat::Identity();

    void run(Draft& draft) const;
};

} // namespace inbetween
