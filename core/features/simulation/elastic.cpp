#include "core/features/simulation/elastic.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

template <class T>
typename T::Solver::SolverInput elasticInput(SolverInputReader& reader, ObjectId object) {
    const T& settings = *reader.settingsOf<T>(object);
    const PlacedMesh shape = reader.shapeBefore(object, schemaOf<T>());
    return {{reader.environmentOf(object), shape, reader.maskOf(*shape.mesh, settings.mask)}, settings};
}

template <class T>
void moveElastic(const T& settings, std::span<Vec3> points, const DeformContext& context) {
    const Simulated<T> solved(context.query, context.object);
    if (settings.enabled && solved.hasMoved() && solved.before->pointCount() == points.size()) {
        const Affine toOwn = safeInverse(context.query.worldOf(context.object));
        parallelFor(points.size(), 4096, [&](std::size_t index) {
            points[index] = toOwn * solved.between(solved.before->pointAt(index), solved.after->pointAt(index));
        });
    }
}

template <class T>
Schema elasticSchema(std::string_view key, std::string_view label, std::vector<Property> properties) {
    properties.insert(
        properties.begin(),
        property<&T::mask>(maskKey, "Pins", "Where it is held. A half-painted pin is springy").atLeast(0).unkeyed());
    properties.insert(
        properties.end(),
        {property<&T::damping, T>("damping", "Damping", "How soon ripples and wobbles die away").between(0, 1),
         frictionProperty<T>(), pushesBackProperty<T>(),
         property<&T::follow, T>("follow", "Follow", "How firmly every point is drawn to the animation").between(0, 1),
         property<&T::enabled, T>("enabled", "Enabled",
                                  "While it is off the animation moves the mesh, which keeps that speed")});
    return schema<T>(key, label, std::move(properties));
}

} // namespace

ClothSolver::SolverInput Cloth::input(SolverInputReader& reader, ObjectId object) {
    ClothSolver::SolverInput input = elasticInput<Cloth>(reader, object);
    if (const auto* tearing = reader.settingsOf<Tearing>(object)) {
        input.shape = reader.wholeShapeBefore(object, schemaOf<Cloth>());
        input.tearsAt = tearing->limit;
    }
    return input;
}

void Cloth::move(std::span<Vec3> points, const DeformContext& context) const {
    moveElastic(*this, points, context);
}

Schema Cloth::describe() {
    using C = Cloth;
    return elasticSchema<C>(
        "cloth", "Cloth",
        {property<&C::weight, C>("weight", "Weight", "Light cloth floats and flutters")
             .in(Unit::KilogramsPerSquareMetre)
             .between(0.005F, 20),
         property<&C::stretch, C>("stretch", "Stretch", "How stiffly its threads keep their length")
             .in(Unit::NewtonsPerMetre)
             .between(1, 1e9F),
         property<&C::shear, C>("shear", "Shear", "How stiffly its weave stays square")
             .in(Unit::NewtonsPerMetre)
             .between(0, 1e9F),
         property<&C::bend, C>("bend", "Bend", "How stiffly it resists folding").between(0, 1e9F),
         property<&C::air, C>("air", "Air", "How much it catches the air").between(0, 10),
         property<&C::thickness, C>("thickness", "Thickness", "How far it keeps from colliders")
             .in(Unit::Metres)
             .between(1e-3F, 1),
         property<&C::collidesWithItself, C>("selfCollision", "Hits itself", "Whether its folds keep apart"),
         property<&C::quality, C>("quality", "Quality", "Multiplies the number of steps, and so the time")
             .between(0.25F, 4)});
}

SoftBodySolver::SolverInput SoftBody::input(SolverInputReader& reader, ObjectId object) {
    return elasticInput<SoftBody>(reader, object);
}

void SoftBody::move(std::span<Vec3> points, const DeformContext& context) const {
    moveElastic(*this, points, context);
}

Schema SoftBody::describe() {
    using S = SoftBody;
    return elasticSchema<S>(
        "softBody", "Soft body",
        {property<&S::firmness, S>("firmness", "Firmness", "How well it bears its own weight").between(0.05F, 50),
         property<&S::cells, S>("cells", "Cells",
                                "Along its longest side. More follow the shape better, and take longer")
             .between(2, 24)
             .unkeyed(),
         massProperty<S>(),
         property<&S::yield, S>("yield", "Stays bent past",
                                "The strain that it cannot spring back from. At 0 it always does")
             .between(0, 1)});
}

Geometry Tearing::remesh(const DeformContext& context) {
    const auto* cloth = context.query.find<Cloth>(context.object);
    if (!cloth) {
        throw Error("Only cloth can tear.");
    }
    const Simulated<Cloth> solved(context.query, context.object);
    if (!cloth->enabled || !solved.hasMoved() || solved.before->torn.origins.empty()) {
        return {};
    }
    const Affine toOwn = safeInverse(context.query.worldOf(context.object));
    std::vector<Vec3> points(solved.before->masses.places.size());
    for (std::size_t point = 0; point < points.size(); ++point) {
        points[point] = toOwn * solved.between(solved.before->pointAt(point), solved.after->pointAt(point));
    }
    return withPoints(*solved.before->torn.mesh, std::move(points));
}

Schema Tearing::describe() {
    return schema<Tearing>(
        "tearing", "Tearing",
        {property<&Tearing::limit>("limit", "Tears at", "The share of its length by which a thread can stretch")
             .between(0.01F, 10)});
}

} // namespace inbetween
