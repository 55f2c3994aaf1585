#pragma once

#include "core/features/framework/building.h"
#include "core/math/affine.h"
#include "core/procedural/distance_grid.h"

namespace inbetween {

enum class VoxelStyle : std::uint8_t { Blocks, Smooth };

/// Another mesh, made afresh from the cells that it fills.
struct Voxels {
    static constexpr Presentation presentation{.icon = "implicit"};

    ObjectId source{};
    VoxelStyle style = VoxelStyle::Blocks;
    float cell = 0.1F;
    float swell = 0;

    /// The cells stand still while the mesh moves through them.
    Box cellsRound(const Operand& operand) const {
        operand.requireFaces();
        Box box;
        std::ranges::for_each(operand.mesh->points, [&](const Vec3& point) { box.extend(operand.placing * point); });
        const float margin = std::max(swell, 0.0F);
        return {((box.min().array() - margin) / cell).floor() * cell,
                ((box.max().array() + margin) / cell).ceil() * cell};
    }

    void check(const BuildContext& context) const {
        DistanceGrid::check(cellsRound(operandOf(context, source)).sizes(), cell);
    }

    Built build(const BuildContext& context) const {
        const Operand operand = operandOf(context, source);
        const Box cells = cellsRound(operand);
        DistanceGrid grid(placed(operand), cells, cell);
        std::ranges::for_each(grid.distances, [this](float& distance) { distance -= swell; });
        return {style == VoxelStyle::Blocks ? grid.blocks() : grid.surface(2), operand.materials};
    }

    Handles handles(const FeatureContext& context) const {
        const Operand operand = operandOf(context, source);
        operand.requireFaces();
        Handles handles;
        addRuler(handles, "cell",
                 {transformed(boundsOf(operand.mesh->points), operand.placing).max(), 4 * Vec3::UnitY()}, cell);
        return handles;
    }

    static Schema describe() {
        using V = Voxels;
        return schema<V>(
            "voxels", "Voxels",
            {property<&V::source>("source", "Mesh", "A closed one is filled, and an open one gives a shell")
                 .naming({ObjectKind::Mesh}),
             property<&V::style>("style", "Shown as", "Cubes, or one new even surface")
                 .oneOf({{"blocks", "Blocks"}, {"smooth", "Smooth"}}),
             property<&V::cell>("cell", "Cell size", "Less is finer and slower").in(Unit::Metres).between(1e-4F, 1e4F),
             property<&V::swell>("swell", "Swell", "How far its surface moves outward")
                 .in(Unit::Metres)
                 .between(-1e4F, 1e4F)});
    }
};

} // namespace inbetween
