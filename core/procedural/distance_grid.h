#pragma once

#include "core/geometry/mesh.h"

#include <functional>

namespace inbetween {

/// The distance to a surface from the nodes of a block. It is negative inside.
class DistanceGrid {
public:
    using Node = Eigen::Array3i;

    static constexpr double mostNodes = 8'000'000;

    /// Round a box, with some nodes to spare on each side, all of which are `far` away.
    DistanceGrid(const Box& box, float spacing, int margin, float far);
    /// Exact within a cell of the mesh, and very nearly so beyond. An open one is a shell a cell and a half thick.
    DistanceGrid(const Mesh& mesh, const Box& box, float spacing);

    /// Throws an Error if a grid would be too large.
    static void check(const Vec3& sizes, float spacing);

    float spacing() const { return spacing_; }
    const Node& counts() const { return counts_; }
    bool has(const Node& node) const { return (node >= 0).all() && (node < counts_).all(); }
    Vec3 placeOf(const Node& node) const { return origin_ + spacing_ * node.cast<float>().matrix(); }
    std::size_t numberOf(const Node& node) const {
        return node.x() + counts_.x() * (node.y() + std::size_t{1} * counts_.y() * node.z());
    }
    Node nodeOf(std::size_t number) const {
        const auto own = static_cast<int>(number);
        return {own % counts_.x(), own / counts_.x() % counts_.y(), own / (counts_.x() * counts_.y())};
    }

    /// Calls `visit(number, distance)` on the nodes within a reach of a place.
    template <class Visit>
    void forEachNear(const Vec3& place, float reach, Visit&& visit) const {
        const Node first = (((place - origin_).array() - reach) / spacing_).ceil().cast<int>().max(0);
        const Node last = (((place - origin_).array() + reach) / spacing_).floor().cast<int>().min(counts_ - 1);
        for (Node node = first; node.z() <= last.z(); ++node.z()) {
            for (node.y() = first.y(); node.y() <= last.y(); ++node.y()) {
                for (node.x() = first.x(); node.x() <= last.x(); ++node.x()) {
                    visit(numberOf(node), (placeOf(node) - place).norm());
                }
            }
        }
    }

    /// Closed and smooth.
    Mesh surface(int smoothing) const;
    /// A cube round each node that is inside, without the faces between them.
    Mesh blocks() const;

    std::vector<float> distances;

private:
    void measureNear(const Mesh& mesh, std::span<Vec3> nearest);
    /// Each node takes its neighbour's nearest point, if that is nearer than its own (Danielsson 1980).
    void passOn(int axis, std::span<Vec3> nearest);
    void markInside(const Mesh& mesh);

    float spacing_;
    Node counts_;
    Vec3 origin_;
};

} // namespace inbetween
