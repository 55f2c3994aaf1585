#pragma once

#include "core/geometry/bvh.h"
#include "core/modelling/mesh_selection.h"
#include "ui/viewport/view/view.h"

#include <QRectF>

namespace inbetween {

/// Finds the parts of an object's cage that the mouse means.
class PartPicker {
public:
    /// Unless it `seesThrough`, parts that the cage hides are passed over.
    PartPicker(const PlacedObject& object, View view, bool seesThrough);

    MeshSelection at(const Vec2& pixel, PartKind kind) const;
    MeshSelection within(const QRectF& box, PartKind kind) const;
    std::optional<Edge> edgeAt(const Vec2& pixel) const;

private:
    bool isInSight(const Vec3& point) const;
    bool showsIn(const QRectF& box, const Vec3& point) const;
    std::optional<Index> pointAt(const Vec2& pixel) const;
    std::optional<RayHit> cast(const Ray& ray) const;

    Shared<Mesh> cage_;
    Shared<Bvh> bvh_;
    Affine toOwn_;
    std::vector<Vec3> points_; ///< In the world.
    View view_;
    bool seesThrough_;
};

} // namespace inbetween
