#include "ui/viewport/meshes/part_picking.h"

#include "core/geometry/half_edges.h"
#include "core/math/affine.h"

#include <utility>

namespace inbetween {
namespace {

constexpr float partReach = 14; // Pixels.

} // namespace

PartPicker::PartPicker(const PlacedObject& object, View view, bool seesThrough)
    : cage_(object.cage()), bvh_(bvhOf(*cage_)), toOwn_(safeInverse(object.world)), points_(cage_->points.copy()),
      view_(std::move(view)), seesThrough_(seesThrough) {
    transformPoints(points_, object.world);
}

std::optional<RayHit> PartPicker::cast(const Ray& ray) const {
    return bvh_->cast(toOwn_ * ray.origin, toOwn_.linear() * ray.direction);
}

bool PartPicker::isInSight(const Vec3& point) const {
    return seesThrough_ || !cast({view_.nudge() * point, view_.toViewer(point)});
}

bool PartPicker::showsIn(const QRectF& box, const Vec3& point) const {
    const std::optional<Vec2> pixel = view_.project(point);
    return pixel && box.contains(pixel->x(), pixel->y()) && isInSight(point);
}

std::optional<Index> PartPicker::pointAt(const Vec2& pixel) const {
    std::optional<Index> found;
    float nearest = partReach;
    for (Index point = 0; point < points_.size(); ++point) {
        if (const std::optional<Vec2> shown = view_.project(points_[point]);
            shown && (*shown - pixel).norm() < nearest && isInSight(points_[point])) {
            nearest = (*shown - pixel).norm();
            found = point;
        }
    }
    return found;
}

std::optional<Edge> PartPicker::edgeAt(const Vec2& pixel) const {
    std::optional<Edge> found;
    float nearest = partReach;
    for (const Edge edge : edgesOf(*cage_)) {
        const Stroke stroke = line(points_[edge.low], points_[edge.high], Vec4::Ones());
        if (const std::optional<Stroke> shown = view_.project(stroke);
            shown && distanceTo(*shown, pixel) < nearest && isInSight(pointNearest(stroke, view_.rayAt(pixel)))) {
            nearest = distanceTo(*shown, pixel);
            found = edge;
        }
    }
    return found;
}

MeshSelection PartPicker::at(const Vec2& pixel, PartKind kind) const {
    MeshSelection parts{kind};
    if (const std::optional<Index> point = kind == PartKind::Vertex ? pointAt(pixel) : std::nullopt) {
        parts.points = {*point};
    } else if (const std::optional<Edge> edge = kind == PartKind::Edge ? edgeAt(pixel) : std::nullopt) {
        parts.edges = {*edge};
    } else if (const std::optional<RayHit> hit = kind == PartKind::Face ? cast(view_.rayAt(pixel)) : std::nullopt) {
        parts.faces = {hit->face};
    }
    return completed(*cage_, std::move(parts));
}

MeshSelection PartPicker::within(const QRectF& box, PartKind kind) const {
    MeshSelection parts{kind};
    for (Index point = 0; kind != PartKind::Face && point < points_.size(); ++point) {
        if (showsIn(box, points_[point])) {
            parts.points.push_back(point);
        }
    }
    if (kind == PartKind::Edge) {
        parts.edges = completed(*cage_, {PartKind::Vertex, parts.points}).edges;
    }
    for (Index face = 0; kind == PartKind::Face && face < cage_->faceCount(); ++face) {
        Vec3 sum = Vec3::Zero();
        std::ranges::for_each(cage_->pointsOf(face), [&](Index point) { sum += points_[point]; });
        if (showsIn(box, sum / cage_->pointsOf(face).size())) {
            parts.faces.push_back(face);
        }
    }
    return completed(*cage_, std::move(parts));
}

} // namespace inbetween
