#pragma once

#include "core/geometry/mesh.h"

#include <optional>

namespace inbetween {

/// A mesh's adjacency. A half-edge has the number of the corner that it leaves. The mesh need not be manifold: an edge
/// may have one face or many, and their winding may disagree.
class HalfEdges {
public:
    explicit HalfEdges(const Mesh& mesh);

    Index count() const { return points_.size(); }
    Index face(Index half) const { return faces_[half]; }
    Index next(Index half) const { return half + 1 == starts_[face(half) + 1] ? starts_[face(half)] : half + 1; }
    Index previous(Index half) const { return (half == starts_[face(half)] ? starts_[face(half) + 1] : half) - 1; }
    Index from(Index half) const { return points_[half]; }
    Index to(Index half) const { return points_[next(half)]; }
    Edge edge(Index half) const { return {from(half), to(half)}; }
    bool inQuad(Index half) const { return starts_[face(half) + 1] - starts_[face(half)] == 4; }

    /// The next on the same edge, in a ring. On a boundary it is the same one.
    Index around(Index half) const { return around_[half]; }
    bool isBoundary(Index half) const { return around(half) == half; }
    bool isManifold(Index half) const { return around(around(half)) == half; }
    /// The one that runs the other way, where just two faces meet and agree.
    std::optional<Index> twin(Index half) const;
    /// True for one half-edge of each edge.
    bool leads(Index half) const { return around(half) <= half; }
    std::optional<Index> find(Edge wanted) const;

    std::span<const Index> leaving(Index point) const { return leaving_.of(point); }
    /// These are in order of number.
    std::vector<Index> neighboursOf(Index point) const;
    std::vector<Index> facesAround(Index point) const;
    std::vector<Index> facesAlong(Edge wanted) const;
    std::vector<Index> facesBeside(Index own) const;

    /// The half-edges that leave the same point as this one, anticlockwise. The fan stops at edges that have no twin or
    /// are `cut`. If it is not closed, the first half-edge lies on such an edge.
    std::vector<Index> fan(Index half, const std::function<bool(Index)>& cut = {}) const;

private:
    Buffer<Index> starts_;
    Buffer<Index> points_;
    std::vector<Index> faces_;
    std::vector<Index> around_;
    Groups leaving_;
};

/// Each edge once, in order.
std::vector<Edge> edgesOf(const Mesh& mesh);

/// Sorts, and drops repeats.
template <class T>
std::vector<T> sortedSet(std::vector<T> items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
}

} // namespace inbetween
