#include "core/geometry/half_edges.h"

#include <algorithm>

namespace inbetween {

std::vector<Edge> edgesOf(const Mesh& mesh) {
    std::vector<Edge> edges;
    edges.reserve(mesh.cornerPoints.size());
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        Index previous = mesh.pointsOf(face).back();
        for (const Index point : mesh.pointsOf(face)) {
            edges.emplace_back(std::exchange(previous, point), point);
        }
    }
    return sortedSet(std::move(edges));
}

HalfEdges::HalfEdges(const Mesh& mesh)
    : starts_(mesh.faceStarts), points_(mesh.cornerPoints), faces_(facesOfCorners(mesh)), around_(count()),
      leaving_(groupsOf(points_, mesh.points.size())) {
    std::vector<std::pair<Edge, Index>> byEdge;
    byEdge.reserve(count());
    for (Index half = 0; half < count(); ++half) {
        byEdge.emplace_back(edge(half), half);
    }
    std::ranges::sort(byEdge);
    for (std::size_t first = 0, place = 0; place < byEdge.size(); ++place) {
        const bool last = place + 1 == byEdge.size() || byEdge[place + 1].first != byEdge[place].first;
        around_[byEdge[place].second] = byEdge[last ? std::exchange(first, place + 1) : place + 1].second;
    }
}

std::optional<Index> HalfEdges::twin(Index half) const {
    return isManifold(half) && from(around(half)) != from(half) ? std::optional(around(half)) : std::nullopt;
}

std::optional<Index> HalfEdges::find(Edge wanted) const {
    for (const Index end : {wanted.low, wanted.high}) {
        for (const Index half : leaving(end)) {
            if (edge(half) == wanted) {
                return half;
            }
        }
    }
    return std::nullopt;
}

std::vector<Index> HalfEdges::neighboursOf(Index point) const {
    std::vector<Index> found;
    for (const Index half : leaving(point)) {
        found.insert(found.end(), {to(half), from(previous(half))});
    }
    return sortedSet(std::move(found));
}

std::vector<Index> HalfEdges::facesAround(Index point) const {
    std::vector<Index> found;
    std::ranges::transform(leaving(point), std::back_inserter(found), [this](Index half) { return face(half); });
    return sortedSet(std::move(found));
}

std::vector<Index> HalfEdges::facesAlong(Edge wanted) const {
    std::vector<Index> found;
    const std::optional<Index> first = find(wanted);
    for (Index half = first.value_or(0); first && (found.empty() || half != first); half = around(half)) {
        found.push_back(face(half));
    }
    return sortedSet(std::move(found));
}

std::vector<Index> HalfEdges::facesBeside(Index own) const {
    std::vector<Index> found;
    for (Index half = starts_[own]; half < starts_[own + 1]; ++half) {
        for (Index other = around(half); other != half; other = around(other)) {
            found.push_back(face(other));
        }
    }
    return sortedSet(std::move(found));
}

std::vector<Index> HalfEdges::fan(Index half, const std::function<bool(Index)>& cut) const {
    const auto across = [&](Index own) { return cut && cut(own) ? std::nullopt : twin(own); };
    Index first = half;
    for (auto other = across(first); other && next(*other) != half; other = across(first)) {
        first = next(*other);
    }
    std::vector<Index> found{first};
    for (auto other = across(previous(first)); other && other != first; other = across(previous(*other))) {
        found.push_back(*other);
    }
    return found;
}

} // namespace inbetween
