#pragma once

#include "core/dynamics/rigid/rigid_shape.h"
#include "core/rigging/chain.h"

namespace inbetween {

struct FractureSettings {
    static constexpr std::size_t mostTriangles = 50'000;

    int pieces = 40;
    float strength = 3; ///< The impulse that breaks it, over its mass: a speed.
    float focus = 0.6F; ///< The share of the pieces that crowd round the blow.
    bool broken = false;
    float burst = 0; ///< The speed at which the pieces fly apart when `broken` goes on.
    int seed = 1;
    int insideSlot = 0;
};

/// Throws an Error for a mesh that is open, or too heavy.
void requireBreakable(const Mesh& mesh);

/// A closed mesh cut into Voronoi cells. Places are in its object's space times its scale.
struct Fragments {
    struct Piece {
        std::shared_ptr<const RigidShape> shape;
        float share;    ///< Of the volume.
        Index pointEnd; ///< Where its points and its normals end in `whole`.
        Index normalEnd;
    };

    /// Throws an Error if the mesh is too thin.
    Fragments(const Shared<Mesh>& mesh, const Vec3& scale, const Vec3& blow, const FractureSettings& settings);

    std::vector<Piece> pieces;
    std::vector<Edge> bonds; ///< Between pieces that share a face.
    Mesh whole;              ///< All the pieces, without the scale.
    float radius = 0;
};

/// A body that has broken: groups of fragments that bonds still hold together.
struct Wreck {
    struct Cluster {
        std::uint32_t id;
        std::vector<Index> pieces;
        Placing placing; ///< Of the space that the fragments are in.
        Vec3 centre;     ///< Of its mass, in that space.
        Vec3 velocity;
        Vec3 spin;
        float share = 1;
    };

    /// Breaks a cluster's bonds that lie within a reach of a place, and says whether it came apart. The new clusters
    /// move as it did, and are numbered on from `lastId`.
    bool split(std::size_t cluster, const Vec3& place, float reach, std::uint32_t& lastId);

    Shared<Fragments> fragments;
    std::vector<Edge> bonds;
    std::vector<Cluster> clusters; ///< The heaviest first.
};

} // namespace inbetween
