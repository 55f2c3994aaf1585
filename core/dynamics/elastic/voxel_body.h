#pragma once

#include "core/dynamics/elastic/voxel_mesh.h"

namespace inbetween {

struct VoxelBodySettings {
    float firmness = 2; ///< As a soft body's.
    int cells = 12;
    float mass = 5;
    float friction = 0.8F;
    float damping = 0.3F;
    float gap = 0.3F; ///< That a cut opens by, in cells.
    int insideSlot = 0;
    bool pushesBack = true;
};

/// A soft body of linked voxels, which a blade cuts apart. Each voxel draws its corners toward a turned copy of its
/// rest shape (Müller and others 2005), and keeps its volume.
struct VoxelBodySolver {
    /// The middle plane of a mesh's box, across its thinnest side.
    struct Blade {
        Box box;
        Affine world;
    };
    struct SolverInput {
        Environment environment{};
        PlacedMesh shape{};
        VoxelBodySettings settings{};
        std::optional<Blade> blade{};
    };

    Shared<VoxelFilling> filling;
    Shared<VoxelMesh> mesh;
    Masses masses{};
    LinkCuts cuts{};
    /// For each voxel, the side of the blade that it has been on since the blade came near, or zero.
    std::vector<std::int8_t> sides{};

    static VoxelBodySolver start(const SolverInput& input);
    static int ticksFor(const SolverInput&, float seconds) { return ElasticFrame::ticksFor(seconds); }
    std::unique_ptr<FrameStepper> begin(const SolverInput& from, const SolverInput& to, float seconds, int ticks);
    void step(const SolverInput& from, const SolverInput& to, float seconds) { stepAlone(*this, from, to, seconds); }

    std::size_t bytes() const {
        return masses.bytes() + 96 * cuts.size() + (cuts.empty() ? 0 : bytesOf(mesh->surface));
    }
    Vec3 pointAt(std::size_t index) const { return mesh->points[index].in(masses.places).cast<float>(); }
};

} // namespace inbetween
