#include "core/features/simulation/liquid_body.h"

#include "core/features/simulation/collider.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"

namespace inbetween {

LiquidSolver::SolverInput Liquid::input(SolverInputReader& reader, ObjectId object) {
    const Liquid& liquid = *reader.settingsOf<Liquid>(object);
    return {reader.environmentOf(object), liquid,
            liquid.fills() ? reader.shapeOf(liquid.shape ? liquid.shape : object)
                           : PlacedMesh{{}, reader.worldOf(object)}};
}

Shared<Mesh> Liquid::produce(const DeformContext& context) const {
    const Simulated<Liquid> solved(context.query, context.object);
    if (!solved.before) {
        return {};
    }
    const Affine toOwn = safeInverse(context.query.worldOf(context.object));
    Mesh mesh = *solved.before->surface;
    std::vector<Vec3> points =
        solved.before->surfaceAfter(solved.snapshot.share * solved.snapshot.stepSeconds, spacing);
    transformPoints(points, toOwn);
    std::vector<Vec3> normals = mesh.normals.values.copy();
    std::ranges::for_each(
        normals, [turn = normalMatrix(toOwn.linear())](Vec3& normal) { normal = (turn * normal).normalized(); });
    mesh.points = Buffer(std::move(points));
    mesh.normals.values = Buffer(std::move(normals));
    return Shared(std::move(mesh));
}

Wires Liquid::outline(const FeatureContext&) const {
    Wires wires = fills() && !shape ? Wires::unitCube() : Wires();
    if (pours()) {
        wires.addArrow(Vec3::Zero(), {0, -0.4F, 0});
        wires.addCurve(24, [this](float share) {
            return Vec3(spout * std::cos(2 * pi * share), 0, spout * std::sin(2 * pi * share));
        });
    }
    return wires;
}

Schema Liquid::describe() {
    using L = Liquid;
    return schema<L>(
        "liquid", "Liquid",
        {property<&L::source, L>("source", "Source", "It fills a shape at the start, or pours down its Y")
             .oneOf({{"fill", "Fill"}, {"pour", "Pour"}}),
         property<&L::shape>("shape", "Fills", "A closed mesh. With none, the liquid's own box")
             .naming({ObjectKind::Mesh})
             .when<&L::fills>(),
         property<&L::spout, L>("spout", "Spout", "Its radius").in(Unit::Metres).between(0, 10).when<&L::pours>(),
         property<&L::speed, L>("speed", "Speed", "Out of the spout. Key it to 0 to turn the tap off")
             .in(Unit::MetresPerSecond)
             .between(0, 20)
             .when<&L::pours>(),
         property<&L::spacing, L>("spacing", "Drop size", "Half the size takes eight times the drops")
             .in(Unit::Metres)
             .between(0.002F, 10)
             .unkeyed(),
         property<&L::viscosity, L>("viscosity", "Viscosity", "From water, near 0, to honey, at 1").between(0, 1),
         property<&L::cohesion, L>("cohesion", "Cohesion", "How much it holds together in drops and sheets")
             .between(0, 1),
         pushesBackProperty<L>(),
         property<&L::density, L>("density", "Density", "Bodies that are less dense float in it")
             .in(Unit::KilogramsPerCubicMetre)
             .between(1, 25'000)
             .when<&L::bearsBodies>()});
}

} // namespace inbetween
