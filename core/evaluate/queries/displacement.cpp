#include "core/evaluate/queries/displacement.h"

namespace inbetween {

float axisLengthOf(const Frame& frame, const PlacedObject& object) {
    const PlacedObject* parent = frame.find(object.parent);
    if (object.kind == ObjectKind::Joint && parent && parent->kind == ObjectKind::Joint) {
        return (object.pivot - parent->pivot).norm() / 2;
    }
    return object.kind == ObjectKind::Camera || object.kind == ObjectKind::Light ? 1 : 0.1F;
}

float DisplacementMeter::furthestBetween(const Frame& one, const Frame& other) {
    float furthest = 0;
    for (std::size_t index = 0; index < one.objects.size(); ++index) {
        const PlacedObject& here = one.objects[index];
        const PlacedObject& there = other.objects[index];
        if (here.mesh() && there.mesh() && !here.mesh()->points.empty()) {
            furthest = std::max(furthest, ofMeshes(here, there));
            continue;
        }
        const float scale = std::max(here.world.linear().colwise().norm().maxCoeff(), 1e-9F);
        const Mat3 tips = (axisLengthOf(one, here) / scale * (here.world.linear() - there.world.linear())).colwise() +
                          (here.pivot - there.pivot);
        furthest = std::max({furthest, (here.pivot - there.pivot).norm(), tips.colwise().norm().maxCoeff()});
    }
    return furthest;
}

float DisplacementMeter::ofMeshes(const PlacedObject& one, const PlacedObject& other) {
    const Buffer<Vec3>& points = one.mesh()->points;
    const Buffer<Vec3>& others = other.mesh()->points;
    const std::pair revisions(points.revision(), others.revision());
    std::pair<Revision, Revision>& known = equalPoints_[one.id];
    known = points == others || known == revisions || std::ranges::equal(points, others) ? revisions : known;
    float furthest = 0;
    if (known != revisions && points.size() == others.size()) {
        for (std::size_t point = 0; point < points.size(); ++point) {
            furthest = std::max(furthest, (one.world * points[point] - other.world * others[point]).squaredNorm());
        }
        return std::sqrt(furthest);
    }
    // Two affine maps differ most at a corner of the box. A shape whose points come and go is known by its box alone.
    for (int corner = 0; corner < 8 && !others.empty(); ++corner) {
        const auto type = static_cast<Box::CornerType>(corner);
        furthest =
            std::max(furthest, (one.world * one.bounds.corner(type) - other.world * other.bounds.corner(type)).norm());
    }
    return furthest;
}

} // namespace inbetween
