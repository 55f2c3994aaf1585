#include "core/modelling/mesh_selection.h"

#include "core/base/parallel.h"
#include "core/geometry/half_edges.h"

#include <queue>

#include <numeric>
#include <set>
#include <utility>

namespace inbetween {
namespace {

template <class Visit>
void forEachEdge(const Mesh& mesh, Index face, Visit&& visit) {
    Index before = mesh.pointsOf(face).back();
    for (const Index point : mesh.pointsOf(face)) {
        visit(Edge(std::exchange(before, point), point));
    }
}

/// Calls `visit` with the list of each selection's kind.
template <class Own, class Visit>
auto onLists(Own& selection, const MeshSelection& parts, Visit&& visit) {
    if (selection.kind == PartKind::Edge) {
        return visit(selection.edges, parts.edges);
    }
    return selection.kind == PartKind::Face ? visit(selection.faces, parts.faces)
                                            : visit(selection.points, parts.points);
}

/// The point after `at`, going straight on from `before`.
std::optional<Index> straightOn(const HalfEdges& edges, Index before, Index at) {
    const std::vector<Index> neighbours = edges.neighboursOf(at);
    const std::vector<Index> faces = edges.facesAlong({before, at});
    for (const Index other : neighbours) {
        const std::vector<Index> own = edges.facesAlong({at, other});
        const bool apart = std::ranges::find_first_of(own, faces) == own.end();
        if (other != before &&
            (faces.size() == 1 ? own.size() == 1 : neighbours.size() == 4 && apart && own.size() == 2)) {
            return other;
        }
    }
    return std::nullopt;
}

/// Dijkstra's distances, along edges and straight across faces.
std::vector<float> surfaceDistances(const Mesh& mesh, std::span<const Index> chosen, float limit) {
    const HalfEdges edges(mesh);
    std::vector<float> distances(mesh.points.size(), limit);
    using Reached = std::pair<float, Index>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
    std::ranges::for_each(chosen, [&](Index point) { frontier.emplace(distances[point] = 0, point); });
    while (!frontier.empty()) {
        const auto [distance, point] = frontier.top();
        frontier.pop();
        for (const Index half : distance > distances[point] ? std::span<const Index>() : edges.leaving(point)) {
            for (const Index other : mesh.pointsOf(edges.face(half))) {
                if (const float through = distance + (mesh.points[other] - mesh.points[point]).norm();
                    through < distances[other]) {
                    frontier.emplace(distances[other] = through, other);
                }
            }
        }
    }
    return distances;
}

std::vector<float> straightDistances(const Mesh& mesh, std::span<const Index> chosen, float limit) {
    Box box;
    std::vector<float> distances(mesh.points.size(), limit);
    for (const Index point : chosen) {
        box.extend(mesh.points[point]);
        distances[point] = 0;
    }
    parallelFor(distances.size(), 1024, [&](std::size_t point) {
        if (distances[point] > 0 && box.exteriorDistance(mesh.points[point]) < limit) {
            for (const Index other : chosen) {
                distances[point] = std::min(distances[point], (mesh.points[point] - mesh.points[other]).norm());
            }
        }
    });
    return distances;
}

} // namespace

MeshSelection completed(const Mesh& mesh, MeshSelection selection) {
    const PartKind kind = selection.kind;
    MeshSelection whole{kind, sortedSet(std::move(selection.points)), sortedSet(std::move(selection.edges)),
                        sortedSet(std::move(selection.faces))};
    if (kind != PartKind::Edge) {
        whole.edges.clear();
    }
    if (kind == PartKind::Face) {
        std::ranges::for_each(
            whole.faces, [&](Index face) { forEachEdge(mesh, face, [&](Edge edge) { whole.edges.push_back(edge); }); });
    } else {
        whole.faces.clear();
        for (Index face = 0; face < mesh.faceCount(); ++face) {
            bool all = true;
            forEachEdge(mesh, face, [&](Edge edge) {
                const bool has = kind == PartKind::Edge ? std::ranges::binary_search(whole.edges, edge)
                                                        : std::ranges::binary_search(whole.points, edge.low) &&
                                                              std::ranges::binary_search(whole.points, edge.high);
                all = all && has;
                if (has && kind == PartKind::Vertex) {
                    whole.edges.push_back(edge);
                }
            });
            if (all) {
                whole.faces.push_back(face);
            }
        }
    }
    whole.edges = sortedSet(std::move(whole.edges));
    if (kind != PartKind::Vertex) {
        whole.points.clear();
        std::ranges::for_each(whole.edges,
                              [&](Edge edge) { whole.points.insert(whole.points.end(), {edge.low, edge.high}); });
        whole.points = sortedSet(std::move(whole.points));
    }
    return whole;
}

MeshSelection wholeMesh(const Mesh& mesh, PartKind kind) {
    std::vector<Index> points(mesh.points.size());
    std::iota(points.begin(), points.end(), 0);
    MeshSelection whole = completed(mesh, {PartKind::Vertex, std::move(points)});
    whole.kind = kind;
    return whole;
}

MeshSelection combined(const Mesh& mesh, MeshSelection selection, const MeshSelection& parts, bool adds) {
    onLists(selection, parts, [adds](auto& own, const auto& more) {
        if (adds) {
            own.insert(own.end(), more.begin(), more.end());
        } else {
            std::erase_if(own, [&](const auto& part) { return std::ranges::binary_search(more, part); });
        }
    });
    return completed(mesh, std::move(selection));
}

bool holdsAll(const MeshSelection& selection, const MeshSelection& parts) {
    return onLists(selection, parts,
                   [](const auto& own, const auto& more) { return std::ranges::includes(own, more); });
}

MeshSelection loopThrough(const Mesh& mesh, Edge edge, PartKind kind) {
    const HalfEdges edges(mesh);
    if (kind == PartKind::Face) {
        std::set<Index> faces;
        const Index first = edges.find(edge).value();
        for (std::optional<Index> half : {std::optional(first), edges.twin(first)}) {
            while (half && edges.inQuad(*half) && faces.insert(edges.face(*half)).second) {
                half = edges.twin(edges.next(edges.next(*half)));
            }
        }
        return completed(mesh, {.kind = kind, .faces = {faces.begin(), faces.end()}});
    }
    std::set<Edge> loop{edge};
    for (auto [before, at] : {std::pair(edge.low, edge.high), {edge.high, edge.low}}) {
        for (auto next = straightOn(edges, before, at); next && loop.insert({at, *next}).second;
             next = straightOn(edges, before, at)) {
            before = std::exchange(at, *next);
        }
    }
    MeshSelection found = completed(mesh, {.kind = PartKind::Edge, .edges = {loop.begin(), loop.end()}});
    found.kind = kind;
    return completed(mesh, std::move(found));
}

MirrorPairs mirrorPairs(std::span<const Vec3> given, int axis) {
    std::vector<Vec3> points(given.begin(), given.end());
    std::ranges::for_each(points, [axis](Vec3& point) { std::swap(point[0], point[axis]); });
    const float tolerance = 1e-4F * boundsOf(points).diagonal().norm();
    // Points are looked up by their place along a direction that few of them share.
    const Vec3 slant = Vec3(0.47F, 0.71F, 0.53F).normalized();
    std::vector<std::pair<float, Index>> order(points.size());
    for (Index point = 0; point < points.size(); ++point) {
        order[point] = {points[point].dot(slant), point};
    }
    std::ranges::sort(order);
    MirrorPairs pairs(points.size());
    parallelFor(points.size(), 1024, [&](std::size_t point) {
        const Vec3 image = points[point].cwiseProduct(Vec3(-1, 1, 1));
        float nearest = tolerance;
        for (auto other = std::ranges::lower_bound(order, std::pair(image.dot(slant) - tolerance, Index{0}));
             other != order.end() && other->first <= image.dot(slant) + tolerance; ++other) {
            if (const float gap = (points[other->second] - image).norm(); gap < nearest) {
                nearest = gap;
                pairs[point] = other->second;
            }
        }
    });
    return pairs;
}

MeshSelection withMirrorImage(const Mesh& mesh, const MeshSelection& selection, const MirrorPairs& pairs) {
    const HalfEdges edges(mesh);
    MeshSelection image{selection.kind};
    for (const Index point : selection.points) {
        image.points.push_back(pairs[point].value_or(point));
    }
    for (const Edge edge : selection.edges) {
        if (const Edge own(pairs[edge.low].value_or(edge.low), pairs[edge.high].value_or(edge.high)); edges.find(own)) {
            image.edges.push_back(own);
        }
    }
    for (const Index face : selection.faces) {
        const std::span<const Index> points = mesh.pointsOf(face);
        for (const Index other : edges.facesAround(pairs[points[0]].value_or(points[0]))) {
            const auto isInOther = [&](Index point) {
                return std::ranges::count(mesh.pointsOf(other), pairs[point].value_or(point)) > 0;
            };
            if (std::ranges::all_of(points, isInOther)) {
                image.faces.push_back(other);
            }
        }
    }
    return combined(mesh, selection, image, true);
}

std::vector<float> softWeights(const Mesh& mesh, std::span<const Index> chosen, Falloff falloff, float radius) {
    const float limit = falloff == Falloff::None ? 0 : radius;
    std::vector<float> weights(mesh.points.size());
    if (limit > 0 && !chosen.empty()) {
        weights = (falloff == Falloff::Straight ? straightDistances : surfaceDistances)(mesh, chosen, limit);
        std::ranges::transform(weights, weights.begin(), [limit](float distance) { return fadeOut(distance / limit); });
    }
    std::ranges::for_each(chosen, [&](Index point) { weights[point] = 1; });
    return weights;
}

} // namespace inbetween
