#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// A mesh's faces laid out for working out its normals again and again as its points move. They are cut into blocks
/// that fit a core's cache. Each normal belongs to one block, which lists every face that uses it, so blocks need no
/// locks and the result does not depend on the number of threads.
class NormalPlan {
public:
    explicit NormalPlan(const Mesh& mesh);

    /// For each of the mesh's normals, the mean of its faces', weighted by area. An authored normal keeps its angle to
    /// that mean.
    std::vector<Vec3> normalsFor(std::span<const Vec3> points) const;

    /// Its faces name corners by slot: one for each normal that they use, with the block's own first.
    struct Block {
        std::vector<Index> normals; ///< Of its own slots.
        std::vector<Index> points;  ///< Of all its slots.
        std::vector<Index> triangles;
        std::vector<Index> quads;
        std::vector<Index> polygons; ///< For each, the number of its corners and then their slots.
    };

private:
    /// An authored normal in a tangent frame that deforms with the surface, built from the mean face normal and an
    /// edge.
    struct Lean {
        Index normal;
        std::array<Index, 2> edge;
        Vec3 direction;
    };

    void keepLeans(const Mesh& mesh);

    std::size_t count_;
    std::vector<Block> blocks_;
    std::vector<Lean> leans_;
    std::vector<Index> unused_; ///< The normals that no face has.
};

} // namespace inbetween
