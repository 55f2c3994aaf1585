#include "core/features/deformers/lattice.h"

#include "core/base/error.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

Wires restWires(const LatticeGrid& grid) {
    Wires wires{{}, gridEdges(grid.counts)};
    for (int point = 0; point < grid.count(); ++point) {
        wires.points.push_back(grid.restPoint(point));
    }
    return wires;
}

template <auto Member>
Property countProperty(std::string_view key, std::string_view label) {
    return property<Member>(key, label, "Changing it keeps the shape and its keys, as nearly as can be")
        .between(2, LatticeGrid::mostPoints)
        .unkeyed();
}

} // namespace

Wires Lattice::wires() const {
    Wires wires = restWires(grid());
    std::ranges::transform(wires.points, denseOffsets(offsets, wires.points.size()), wires.points.begin(), std::plus());
    return wires;
}

Handles Lattice::handles() const {
    return handlesOfNet(restWires(grid()), denseOffsets(offsets, grid().count()));
}

Schema Lattice::describe() {
    using L = Lattice;
    return schema<L>(
        "lattice", "Lattice",
        {offsetsProperty<&L::offsets>(), countProperty<&L::countX>("countX", "Points in X"),
         countProperty<&L::countY>("countY", "Points in Y"), countProperty<&L::countZ>("countZ", "Points in Z"),
         property<&L::basis>("basis", "Blend", "Straight between points, smooth over all of them, or smooth and local")
             .oneOf({{"trilinear", "Trilinear"}, {"bezier", "Bézier"}, {"bSpline", "B-spline"}}),
         property<&L::size>("size", "Size", "Of the box at rest").in(Unit::Metres).atLeast(1e-6F),
         property<&L::falloff>("falloff", "Falloff", "How far outside the box its effect fades away")
             .in(Unit::Metres)
             .atLeast(0)});
}

void LatticeDeformer::deform(std::span<Vec3> points, const DeformContext& context) const {
    SceneQuery& query = context.query;
    const auto* own = query.exists(lattice) ? query.find<Lattice>(lattice) : nullptr;
    if (!own) {
        throw Error("Choose a lattice.");
    }
    deformByLattice(points, safeInverse(query.worldOf(lattice)) * query.worldOf(context.object), own->grid(),
                    denseOffsets(own->offsets, own->grid().count()), own->falloff);
}

Schema LatticeDeformer::describe() {
    return deformerSchema<LatticeDeformer>(
        "latticeDeformer", "Lattice",
        {property<&LatticeDeformer::lattice>("lattice", "Lattice", "The lattice that shapes it")
             .naming({ObjectKind::Lattice})});
}

} // namespace inbetween
