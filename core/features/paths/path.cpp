#include "core/features/paths/path.h"

#include "core/base/error.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {

Spline Path::spline() const {
    if (isRound()) {
        return Spline(Ellipse{centre.cast<double>(), {radius, 0, 0}, {0, 0, isEllipse() ? -radiusZ : -radius}});
    }
    const auto handle = [](const Vectors& handles, int id) {
        const Vec3* found = findElement(handles, id);
        return found ? std::optional<Vec3d>(found->cast<double>()) : std::nullopt;
    };
    std::vector<Knot> knots;
    knots.reserve(points.size());
    for (const auto& [id, point] : points) {
        knots.push_back({point.cast<double>(), handle(handlesIn, id), handle(handlesOut, id)});
    }
    return {knots, static_cast<SplineType>(type), closed};
}

Course Path::trace(const FeatureContext& context) const {
    if (hasPoints() && points.size() < 2) {
        throw Error("A path needs at least two points.");
    }
    const Affine world = context.query.worldOf(context.object);
    Course course{railOf(spline().transformed(world))};
    const Quat turned = decompose(world).rotation;
    for (std::size_t index = 0; hasPoints() && index < points.size(); ++index) {
        const auto& [id, point] = points[index];
        course.pointIds.push_back(id);
        if (const Vec3* turn = findElement(turns, id)) {
            course.facings.push_back(
                {course.rail->distanceAt(static_cast<double>(index)), turned * fromEuler(*turn, EulerOrder::ZXY)});
        }
        if (const Element& next = points[(index + 1) % points.size()];
            next.value == point && (closed || index + 1 < points.size())) {
            context.warn(
                translate("Points %1 and %2 are in the same place, so the path may kink there.", id + 1, next.id + 1));
        }
    }
    return course;
}

Schema Path::describe() {
    using P = Path;
    return schema<P>(
        "path", "Path",
        {property<&P::type>("type", "Type", "How the curve follows from its points")
             .oneOf({{"linear", "Linear"},
                     {"hermite", "Hermite"},
                     {"catmullRom", "Catmull-Rom"},
                     {"centripetalCatmullRom", "Centripetal Catmull-Rom"},
                     {"bSpline", "B-spline"},
                     {"bezier", "Bézier"},
                     {"parabolicBlending", "Parabolic blending"},
                     {"circle", "Circle"},
                     {"ellipse", "Ellipse"}}),
         property<&P::closed>("closed", "Closed", "Whether the last point leads back to the first")
             .when<&P::hasPoints>(),
         property<&P::points>(pointsKey, "Point", "A point that shapes the path")
             .in(Unit::Metres)
             .when<&P::hasPoints>(),
         property<&P::handlesIn>("handlesIn", "Handle in", "From the point, back along the path")
             .in(Unit::Metres)
             .when<&P::hasHandlesIn>(),
         property<&P::handlesOut>("handlesOut", "Handle out", "From the point, on along the path")
             .in(Unit::Metres)
             .when<&P::hasHandlesOut>(),
         property<&P::turns>("turns", "Facing", "How a follower that faces as set at the points is turned here")
             .in(Unit::Radians)
             .when<&P::hasPoints>(),
         property<&P::centre>("centre", "Centre", "The middle of the shape").in(Unit::Metres).when<&P::isRound>(),
         property<&P::radius>("radius", "Radius", "From the centre, along X")
             .in(Unit::Metres)
             .atLeast(0)
             .when<&P::isRound>(),
         property<&P::radiusZ>("radiusZ", "Radius Z", "From the centre, along Z")
             .in(Unit::Metres)
             .atLeast(0)
             .when<&P::isEllipse>()});
}

} // namespace inbetween
