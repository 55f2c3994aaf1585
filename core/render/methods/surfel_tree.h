#pragma once

#include "core/render/scene/sky.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace inbetween {

/// A small square of a surface, which is seen from one side only.
struct Surfel {
    Vec3 position;
    Vec3 normal;
    float area;
    Vec3 colour; ///< The share of light that it sends on.
    Vec3 direct; ///< What it would send if it were white, and lit straight from the lights alone.
};

/// Surfels clustered in six octrees, one for each way that they may face. Light is gathered by drawing them on a tiny
/// picture of the hemisphere, far ones as clusters and near ones in parts (Christensen 2008). No random number is used.
class SurfelTree {
public:
    /// They are all dark at first.
    explicit SurfelTree(std::vector<Surfel> surfels);

    /// Lights each with its direct light, and with what `gathered` gives for a surfel that stands for its cluster.
    void relight(const std::function<Vec3(const Surfel&)>& gathered);

    /// The mean light that a place faces, weighed by the cosine. A sky that is sampled as a light is left out.
    Vec3 gather(const Vec3& place, const Vec3& normal, const Sky& sky) const;

private:
    struct Node {
        Vec3 centre;
        Vec3 reach; ///< From the centre to the furthest corner of its box, along each axis.
        Vec3 face;  ///< The sum of its normals, times their areas.
        float area;
        Vec3 light = Vec3::Zero();
        std::uint32_t firstChild = 0;
        std::uint32_t children = 0;
        std::uint32_t begin; ///< Its surfels.
        std::uint32_t end;
    };

    Node nodeOf(std::uint32_t begin, std::uint32_t end) const;
    /// Gives a node a child for each group of its surfels, of up to eight.
    void divide(std::size_t index, const std::function<int(const Surfel&)>& groupOf);

    std::vector<Surfel> surfels_;
    std::vector<Node> nodes_; ///< Parents come before their children.
};

} // namespace inbetween
