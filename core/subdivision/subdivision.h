#pragma once

#include "core/geometry/stencils.h"

namespace inbetween {

enum class Scheme : std::uint8_t {
    CatmullClark,
    Loop, ///< It works on the mesh's triangles, as Butterfly does.
    DooSabin,
    Butterfly, ///< Zorin, Schröder and Sweldens' modified scheme (1996). It passes through the cage's points.
};

struct SubdivisionRules {
    Scheme scheme = Scheme::CatmullClark;
    int level = 1;
    bool keepsCorners = false; ///< Whether a point that has only one face stays where it is.
};

/// What a cage's topology becomes, and how its points get there. Boundaries and non-manifold edges act as creases.
struct Refinement {
    static constexpr std::size_t mostFaces = 2'000'000;

    Mesh mesh; ///< With faces, UVs and materials. Its points and normals are placeholders.
    std::vector<Stencils> levels;

    std::vector<Vec3> pointsFrom(std::span<const Vec3> cage) const;
};

/// For Doo-Sabin, it is near the count.
std::size_t facesMadeBy(const Mesh& cage, const SubdivisionRules& rules);

/// Throws an Error with the count, if the result would have too many faces, or if the cage has none.
void checkFaceLimit(const Mesh& cage, const SubdivisionRules& rules);

/// It reads the cage's faces, UVs and creases, and not where its points are. The level is at least 1.
Refinement refine(const Mesh& cage, const SubdivisionRules& rules);

/// The whole job at once, for a cage that does not move.
Mesh subdivide(const Mesh& cage, const SubdivisionRules& rules);

} // namespace inbetween
