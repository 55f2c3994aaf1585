#include "core/features/simulation/smoke_body.h"

#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"

namespace inbetween {

SmokeSolver::SolverInput Smoke::input(SolverInputReader& reader, ObjectId object) {
    SmokeSolver::SolverInput input{reader.environmentOf(object), *reader.settingsOf<Smoke>(object),
                                   transformed({Vec3::Constant(-0.5F), Vec3::Constant(0.5F)}, reader.worldOf(object))};
    for (const ObjectId id : reader.having<SmokeSource>()) {
        const SmokeSource& source = *reader.settingsOf<SmokeSource>(id);
        input.sources.push_back({source, source.isFromFaces ? reader.shapeOf(id) : PlacedMesh{{}, reader.worldOf(id)}});
    }
    return input;
}

Geometry Smoke::produce(const DeformContext& context) {
    static const SmokeLook plain;
    const Simulated<Smoke> solved(context.query, context.object);
    if (!solved.before) {
        return {};
    }
    const auto* own = context.query.find<SmokeLook>(context.object);
    const SmokeLook& look = own ? *own : plain;
    const SmokeSolver& smoke = *solved.before;
    const PaddedGrid& grid = smoke.grid;
    std::vector<Vec2> values(grid.size(), Vec2::Zero());
    std::vector<Box> slabs(grid.counts.z() + 1);
    grid.forEachCell([&](int number, const PaddedGrid::Cell& cell) {
        const Vec4 mixed =
            smoke.contents[number] + solved.snapshot.share * (solved.after->contents[number] - smoke.contents[number]);
        if (mixed.head<2>().maxCoeff() > 1e-3F) {
            // It thins out toward the top and the sides, where it leaves, so that the box does not show.
            const int inside = std::min({(grid.counts - cell).minCoeff() + 1, cell.x(), cell.z()});
            const float kept =
                1 - fadeOut(10 * static_cast<float>(inside) / static_cast<float>(grid.counts.maxCoeff()));
            values[number] = kept * Vec2(look.thickness * mixed[SmokeSolver::Soot], mixed[SmokeSolver::Flame]);
            slabs[cell.z()].extend(cell.cast<float>().matrix());
        }
    });
    Box filled;
    std::ranges::for_each(slabs, [&](const Box& slab) { filled.extend(slab); });
    filled = filled.isEmpty() ? filled : Box(filled.min().array() - 1, filled.max().array() + 1);
    return Shared(Volume{grid,
                         safeInverse(context.query.worldOf(context.object)) * Eigen::Translation3f(smoke.origin) *
                             Eigen::Scaling(smoke.cell),
                         Buffer(std::move(values)), filled, look.colour.rgb.cwiseMin(1), look.flame.rgb.cwiseMin(1),
                         look.glow});
}

Schema Smoke::describe() {
    using S = Smoke;
    const auto rate = [](Property own) -> Property { return std::move(own).in(Unit::PerSecond).between(0, 50); };
    return schema<S>(
        "smoke", "Smoke",
        {property<&S::cells, S>("cells", "Cells", "Along its longest side. Twice as many take eight times as long")
             .between(8, 512)
             .unkeyed(),
         property<&S::rise, S>("rise", "Rise", "How strongly heat lifts it, beside gravity").between(-2, 5),
         property<&S::swirl, S>("swirl", "Swirl", "How much it curls").between(0, 2),
         rate(property<&S::cooling, S>("cooling", "Cooling", "How soon it stops rising")),
         rate(property<&S::fading, S>("fading", "Fading", "How soon the smoke clears")),
         rate(property<&S::burning, S>("burning", "Burning", "How soon fuel is used up. Less gives taller flames")),
         property<&S::soot, S>("soot", "Soot", "How much smoke a flame leaves").between(0, 5)});
}

Schema SmokeLook::describe() {
    using L = SmokeLook;
    return schema<L>(
        "smokeLook", "Smoke and flame",
        {property<&L::colour>("colour", "Colour", "Of the smoke"),
         property<&L::thickness>("thickness", "Thickness", "How much light each metre of the thickest smoke stops")
             .between(0, 1000),
         property<&L::flame>("flame", "Flame", "Its colour. The hottest parts are paler"),
         property<&L::glow>("glow", "Glow", "How brightly the flames shine").between(0, 1e4F)});
}

Wires SmokeSource::outline(const FeatureContext& context) const {
    const float scale = std::max(context.query.worldOf(context.object).linear().col(0).norm(), 1e-6F);
    Wires wires = isFromFaces ? Wires::unitCube() : Wires();
    wires.addBall(isFromFaces ? 0 : radius / scale);
    return wires;
}

Schema SmokeSource::describe() {
    using S = SmokeSource;
    return schema<S>(
        "smokeSource", "Smoke source",
        {property<&S::smoke, S>("smoke", "Smoke", "How thick it comes out. Key it to 0 to stop it").between(0, 10),
         property<&S::fuel, S>("fuel", "Fuel", "How much flame it gives").between(0, 2),
         property<&S::heat, S>("heat", "Heat", "Hot smoke rises").between(0, 10),
         property<&S::speed, S>("speed", "Speed", "Along its Y").in(Unit::MetresPerSecond).between(-50, 50),
         property<&S::isFromFaces>("fromFaces", "From its faces", "Whether its mesh gives it off, and not a ball")
             .unkeyed(),
         property<&S::radius, S>("radius", "Radius", "Of the ball")
             .in(Unit::Metres)
             .between(0.01F, 100)
             .when<&S::isBall>()});
}

} // namespace inbetween
