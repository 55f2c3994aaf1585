#pragma once

#include "core/features/framework/building.h"

namespace inbetween {

/// A path that is spun about an axis.
struct Lathe {
    static constexpr Presentation presentation{.icon = "sweep"};

    ObjectId path{};
    int axis = 1;
    Vec3 centre = Vec3::Zero();
    float angle = 2 * pi;
    int segments = 48;
    int steps = 8;
    bool capped = true;

    void check() const {
        refuseSize("That would need %1 faces for each span, and the limit is %2.",
                   static_cast<double>(segments) * steps, mostMadeFaces);
    }

    Built build(const BuildContext& context) const {
        return {lathed(outlineOf(railIn(context, path)->spline(), steps), {centre, Vec3::Unit(axis)}, angle, segments,
                       capped)};
    }

    Handles handles(const FeatureContext& context) const {
        const Shared<Rail> rail = railIn(context, path);
        const Vec3 way = Vec3::Unit(axis);
        const Vec3 point = rail->pointAt(rail->length() / 2).cast<float>();
        const Vec3 hub = centre + way * way.dot(point - centre);
        const Vec3 arm = 1.2F * (point - hub);
        const auto onArc = [&](float share) -> Vec3 { return hub + Eigen::AngleAxisf(share * angle, way) * arm; };
        Handles handles;
        handles.addDial("angle", Affine::Identity(), onArc(1), [=](const Vec3& place) {
            return pi + std::atan2((hub - place).dot(way.cross(arm)), (hub - place).dot(arm));
        });
        handles.knobs.back().normal = way;
        handles.addPoint("centre", centre, 1.3F * way * way.dot(hub - centre) + way);
        handles.wires.addCurve(48, onArc);
        handles.wires.addCurve(
            1, [&](float share) -> Vec3 { return centre + share * (handles.knobs.back().place - centre); });
        return handles;
    }

    static Schema describe() {
        using L = Lathe;
        return schema<L>(
            "lathe", "Lathe",
            {property<&L::path>("path", "Path", "The profile").naming({ObjectKind::Path}),
             property<&L::axis>("axis", "Axis", "What it is spun about")
                 .oneOf({{"x", "X"}, {"y", "Y"}, {"z", "Z"}})
                 .unkeyed(),
             property<&L::centre>("centre", "Centre", "A point of the axis").in(Unit::Metres),
             property<&L::angle>("angle", "Angle", "How far round it goes").in(Unit::Radians).between(0, 2 * pi),
             property<&L::capped>("capped", "Caps", "Whether the cut faces of a part turn are closed"),
             property<&L::segments>("segments", "Segments", "Faces round the axis").between(3, 1e5F),
             property<&L::steps>("steps", "Steps", "Faces for each bent span of the path").between(1, 1000)});
    }
};

} // namespace inbetween
