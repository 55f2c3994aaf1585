#include "core/features/simulation/cuttable.h"

#include "core/features/simulation/collider.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"
#include "core/procedural/assembly.h"

namespace inbetween {

VoxelBodySolver::SolverInput Cuttable::input(SolverInputReader& reader, ObjectId object) {
    const Cuttable& own = *reader.settingsOf<Cuttable>(object);
    VoxelBodySolver::SolverInput input{reader.environmentOf(object),
                                       reader.wholeShapeBefore(object, schemaOf<Cuttable>()), own};
    if (own.blade && own.blade != object) {
        const PlacedMesh blade = reader.shapeOf(own.blade);
        requireTame(blade.world.translation());
        input.blade = {boundsOf(blade.mesh->points), blade.world};
        std::erase_if(input.environment.barriers,
                      [&](const Barrier& barrier) { return barrier.id == own.blade.value; });
    }
    return input;
}

Geometry Cuttable::remesh(const DeformContext& context) {
    const Simulated<Cuttable> solved(context.query, context.object);
    if (!solved.before) {
        return {};
    }
    // The later frame's surface has all the cuts. Its voxels' corners are found again in the earlier one.
    const VoxelMesh& mesh = *solved.after->mesh;
    std::vector<Vec3d> nodes = solved.after->masses.places;
    for (std::size_t corner = 0; solved.snapshot.share > 0 && corner < 8 * mesh.nodesOf.size(); ++corner) {
        const Index node = mesh.nodesOf[corner / 8][corner % 8];
        const Vec3d& earlier = solved.before->masses.places[solved.before->mesh->nodesOf[corner / 8][corner % 8]];
        nodes[node] = earlier + solved.snapshot.share * (solved.after->masses.places[node] - earlier);
    }
    const Affine world = context.query.worldOf(context.object);
    std::vector<Vec3> points(mesh.points.size());
    std::ranges::transform(mesh.points, points.begin(),
                           [&](const EmbeddedPoint& point) -> Vec3 { return point.in(nodes).cast<float>(); });
    if (world.linear().determinant() < 0) {
        return placed({Shared(withPoints(mesh.surface, std::move(points))), safeInverse(world)});
    }
    transformPoints(points, safeInverse(world));
    return withPoints(mesh.surface, std::move(points));
}

Schema Cuttable::describe() {
    using C = Cuttable;
    return schema<C>(
        "cuttable", "Linked voxels",
        {property<&C::blade>("blade", "Blade", "It cuts along its middle, across its thinnest side")
             .naming({ObjectKind::Mesh}),
         property<&C::firmness, C>("firmness", "Firmness", "How well it bears its own weight").between(0.2F, 50),
         property<&C::cells, C>("cells", "Cells",
                                "Along its longest side. More follow the shape better, and take longer")
             .between(2, 40)
             .unkeyed(),
         property<&C::gap, C>("gap", "Gap", "How far a cut opens, in cells").between(0, 1), massProperty<C>(),
         property<&C::damping, C>("damping", "Damping", "How soon ripples and wobbles die away").between(0, 1),
         frictionProperty<C>(), pushesBackProperty<C>(), insideSlotProperty<C>()});
}

} // namespace inbetween
