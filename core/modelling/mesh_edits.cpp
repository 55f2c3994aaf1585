#include "core/modelling/mesh_edits.h"

#include "core/base/error.h"
#include "core/geometry/face_list.h"
#include "core/geometry/half_edges.h"
#include "core/geometry/normals.h"
#include "core/geometry/stencils.h"
#include "core/math/nearest.h"

#include <utility>

namespace inbetween {
namespace {

/// A mesh's points, more points made from them, and a new list of faces.
class Rebuild {
public:
    explicit Rebuild(const Mesh& mesh) : faces(mesh), mesh_(&mesh), places_(mesh.points.copy()) {
        for (Index point = 0; point < mesh.points.size(); ++point) {
            origins_.add({{point, 1}});
        }
    }

    Index addPoint(std::span<const Stencils::Term> origin, const Vec3& shift = Vec3::Zero()) {
        places_.push_back(shift);
        std::ranges::for_each(
            origin, [&](const Stencils::Term& term) { places_.back() += term.weight * mesh_->points[term.source]; });
        return origins_.add(origin);
    }

    Index copyPoint(Index point, const Vec3& shift) { return addPoint(std::array{Stencils::Term{point, 1}}, shift); }

    /// `selection` is of the new faces, and of points by the numbers given here.
    EditedMesh finish(MeshSelection selection) {
        std::vector<bool> used(places_.size());
        std::ranges::for_each(faces.corners(), [&](const Corner& corner) { used[corner.point] = true; });
        Stencils kept;
        std::vector<Vec3> places;
        std::vector<Index> numbers(places_.size());
        for (Index point = 0; point < places_.size(); ++point) {
            if (used[point]) {
                numbers[point] = kept.add(origins_.of(point));
                places.push_back(places_[point]);
            }
        }
        std::ranges::for_each(faces.corners(), [&](Corner& corner) { corner.point = numbers[corner.point]; });
        std::erase_if(selection.points, [&](Index point) { return !used[point]; });
        std::ranges::for_each(selection.points, [&](Index& point) { point = numbers[point]; });
        std::ranges::for_each(selection.edges, [&](Edge& edge) { edge = {numbers[edge.low], numbers[edge.high]}; });
        Mesh made = faces.mesh(std::move(places));
        carryPointValues(*mesh_, kept, made);
        const bool wasSmooth = mesh_->normals.values.size() <= mesh_->points.size();
        made.normals = creasedNormals(made, radians(wasSmooth ? 60 : 30));
        made = finished(std::move(made));
        return {made, completed(made, std::move(selection))};
    }

    void copyFaces() {
        for (Index face = 0; face < mesh_->faceCount(); ++face) {
            faces.add(cornersOf(*mesh_, face), face);
        }
    }

    FaceList faces;

private:
    const Mesh* mesh_;
    std::vector<Vec3> places_;
    Stencils origins_;
};

/// The mean of some unit directions, lengthened so that it goes about one unit along each.
Vec3 mitre(std::span<const Vec3> directions) {
    Vec3 sum = Vec3::Zero();
    std::ranges::for_each(directions, [&](const Vec3& direction) { sum += direction; });
    const float agreement = directions.empty() ? 1 : sum.norm() / static_cast<float>(directions.size());
    return sum.normalized() / std::max(agreement, 0.3F);
}

/// In the face's plane, at right angles to the half-edge.
Vec3 intoFace(const Mesh& mesh, const HalfEdges& edges, Index half) {
    return areaNormal(mesh, edges.face(half))
        .cross(mesh.points[edges.to(half)] - mesh.points[edges.from(half)])
        .normalized();
}

/// How a corner's UV changes when it slides in its face.
Vec4 uvShift(const Mesh& mesh, const HalfEdges& edges, Index corner, const Vec3& shift) {
    Eigen::Matrix<float, 3, 2> sides;
    sides << mesh.pointAt(edges.next(corner)) - mesh.pointAt(corner),
        mesh.pointAt(edges.previous(corner)) - mesh.pointAt(corner);
    const Vec2 shares = (sides.transpose() * sides).inverse() * (sides.transpose() * shift);
    const auto uvSide = [&](Index other) -> Vec4 { return cornerOf(mesh, other).uv - cornerOf(mesh, corner).uv; };
    return shares.allFinite()
               ? Vec4(shares[0] * uvSide(edges.next(corner)) + shares[1] * uvSide(edges.previous(corner)))
               : Vec4::Zero();
}

/// Moves a copy of the faces up and in, and joins its rim to where the rim was.
EditedMesh withBorder(const Mesh& mesh, const MeshSelection& selection, float lift, float width) {
    const HalfEdges edges(mesh);
    const auto isChosen = [&](Index half) { return std::ranges::binary_search(selection.faces, edges.face(half)); };
    const auto isRim = [&](Index half) { return edges.isBoundary(half) || !isChosen(edges.around(half)); };
    Rebuild rebuild(mesh);
    Corners copies(edges.count());
    std::vector<bool> copied(edges.count());
    for (Index half = 0; half < edges.count(); ++half) {
        if (!isChosen(half) || copied[half]) {
            continue;
        }
        const std::vector<Index> fan = edges.fan(half, [&](Index own) { return isRim(own); });
        std::vector<Vec3> normals;
        std::ranges::transform(fan, std::back_inserter(normals),
                               [&](Index own) { return areaNormal(mesh, edges.face(own)).normalized(); });
        const Vec3 inward = isRim(fan.front())
                                ? Vec3(width * mitre(std::array{intoFace(mesh, edges, fan.front()),
                                                                intoFace(mesh, edges, edges.previous(fan.back()))}))
                                : Vec3::Zero();
        const Index point = rebuild.copyPoint(edges.from(half), lift * mitre(normals) + inward);
        for (const Index own : fan) {
            copied[own] = true;
            copies[own] = {point, cornerOf(mesh, own).uv + uvShift(mesh, edges, own, inward),
                           isRim(own) ? 0 : sharpnessOf(mesh, edges.edge(own))};
        }
    }
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        const Index first = mesh.faceStarts[face];
        rebuild.faces.add(isChosen(first) ? Corners(copies.begin() + first, copies.begin() + mesh.faceStarts[face + 1])
                                          : cornersOf(mesh, face),
                          face);
    }
    for (Index half = 0; half < edges.count(); ++half) {
        if (isChosen(half) && isRim(half)) {
            const Corner& ahead = copies[edges.next(half)];
            rebuild.faces.add(
                {cornerOf(mesh, half), cornerOf(mesh, edges.next(half)), {ahead.point, ahead.uv}, copies[half]},
                edges.face(half));
        }
    }
    return rebuild.finish({.kind = PartKind::Face, .faces = selection.faces});
}

EditedMesh withFlaps(const Mesh& mesh, const MeshSelection& selection, float distance) {
    const HalfEdges edges(mesh);
    std::vector<Index> open;
    std::map<Index, std::vector<Vec3>> outward;
    for (const Edge edge : selection.edges) {
        if (const Index half = edges.find(edge).value(); edges.isBoundary(half)) {
            open.push_back(half);
            outward[edge.low].emplace_back(-intoFace(mesh, edges, half));
            outward[edge.high].emplace_back(-intoFace(mesh, edges, half));
        }
    }
    if (open.empty()) {
        throw Error("Select faces, or edges on a boundary, to extrude.");
    }
    Rebuild rebuild(mesh);
    rebuild.copyFaces();
    std::map<Index, Index> copies;
    for (const auto& [point, directions] : outward) {
        copies[point] = rebuild.copyPoint(point, distance * mitre(directions));
    }
    MeshSelection rim{PartKind::Edge};
    for (const Index half : open) {
        const Corner from = cornerOf(mesh, half);
        const Corner to = cornerOf(mesh, edges.next(half));
        rebuild.faces.add({to, from, {copies[from.point], from.uv}, {copies[to.point], to.uv}}, edges.face(half));
        rim.edges.emplace_back(copies[from.point], copies[to.point]);
    }
    return rebuild.finish(std::move(rim));
}

/// For each edge of the strip, the end that the cut is measured from; and for each quad, the edge by which it is
/// entered.
std::pair<std::map<Edge, Index>, std::map<Index, Edge>> stripAcross(const HalfEdges& edges, Index from, Index to) {
    std::map<Edge, Index> starts{{{from, to}, from}};
    std::map<Index, Edge> entries;
    for (std::vector<Index> waiting{edges.find({from, to}).value(), edges.around(*edges.find({from, to}))};
         !waiting.empty();) {
        const Index half = waiting.back();
        waiting.pop_back();
        if (edges.inQuad(half) && entries.emplace(edges.face(half), edges.edge(half)).second) {
            const Index opposite = edges.next(edges.next(half));
            starts.emplace(edges.edge(opposite),
                           starts.at(edges.edge(half)) == edges.from(half) ? edges.to(opposite) : edges.from(opposite));
            waiting.push_back(edges.around(opposite));
        }
    }
    return {starts, entries};
}

} // namespace

EditedMesh extruded(const Mesh& mesh, const MeshSelection& selection, float distance) {
    return selection.faces.empty() ? withFlaps(mesh, selection, distance) : withBorder(mesh, selection, distance, 0);
}

EditedMesh inset(const Mesh& mesh, const MeshSelection& selection, float width) {
    if (selection.faces.empty()) {
        throw Error("Select faces to inset.");
    }
    return withBorder(mesh, selection, 0, width);
}

EditedMesh loopCut(const Mesh& mesh, Index from, Index to, float share) {
    const auto [starts, entries] = stripAcross(HalfEdges(mesh), from, to);
    if (entries.empty()) {
        throw Error("Select an edge of a quad, to cut across.");
    }
    Rebuild rebuild(mesh);
    std::map<Edge, Index> cuts;
    for (const auto& [edge, start] : starts) {
        cuts[edge] = rebuild.addPoint(
            std::array{Stencils::Term{start, 1 - share}, Stencils::Term{edge.low + edge.high - start, share}});
    }
    MeshSelection loop{PartKind::Edge};
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        const Corners corners = cornersOf(mesh, face);
        const auto entry = entries.find(face);
        std::array<Corners, 2> halves;
        std::size_t side = 0;
        std::vector<Index> ends;
        for (std::size_t place = 0; place < corners.size(); ++place) {
            const Corner& first = corners[place];
            const Corner& last = corners[(place + 1) % corners.size()];
            const Edge edge(first.point, last.point);
            halves[side].push_back(first);
            if (!cuts.contains(edge)) {
                continue;
            }
            const Vec4 uv = first.uv + (last.uv - first.uv) * (starts.at(edge) == first.point ? share : 1 - share);
            // The edge that a quad is entered by, and the one that shares no point with it, divide it.
            if (entry != entries.end() && entry->second.has(first.point) == entry->second.has(last.point)) {
                halves[std::exchange(side, 1 - side)].push_back({cuts[edge], uv});
                ends.push_back(cuts[edge]);
            }
            halves[side].push_back({cuts[edge], uv, first.sharpness});
        }
        rebuild.faces.add(halves[0], face);
        rebuild.faces.add(halves[1], face);
        if (ends.size() == 2) {
            loop.edges.emplace_back(ends[0], ends[1]);
        }
    }
    return rebuild.finish(std::move(loop));
}

EditedMesh loopCutThrough(const EditedMesh& edited, const Vec3& place) {
    for (const Edge edge : edgesOf(edited.mesh)) {
        const Vec3d from = edited.mesh.points[edge.low].cast<double>();
        const Vec3d to = edited.mesh.points[edge.high].cast<double>();
        const double share = shareNearest(from, to, place.cast<double>());
        if (std::abs(share - 0.5) < 0.499 &&
            distanceToSegment(from, to, place.cast<double>()) < 1e-3 * (to - from).norm()) {
            return loopCut(edited.mesh, edge.low, edge.high, static_cast<float>(share));
        }
    }
    return edited;
}

EditedMesh merged(const Mesh& mesh, std::span<const std::vector<Index>> groups) {
    Rebuild rebuild(mesh);
    std::map<Index, Index> joined;
    MeshSelection made;
    for (const std::vector<Index>& group : groups) {
        if (group.size() < 2) {
            throw Error("Select at least two vertices to merge.");
        }
        std::vector<Stencils::Term> mean;
        std::ranges::transform(group, std::back_inserter(mean), [&](Index point) {
            return Stencils::Term{point, 1.0F / static_cast<float>(group.size())};
        });
        made.points.push_back(rebuild.addPoint(mean));
        std::ranges::for_each(group, [&](Index point) { joined[point] = made.points.back(); });
    }
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        // A face in which a point now occurs twice is split there.
        Corners ring;
        for (Corner corner : cornersOf(mesh, face)) {
            corner.point = joined.contains(corner.point) ? joined[corner.point] : corner.point;
            const auto earlier = std::ranges::find(ring, corner.point, &Corner::point);
            rebuild.faces.add({earlier, ring.end()}, face);
            ring.erase(earlier, ring.end());
            ring.push_back(corner);
        }
        rebuild.faces.add(ring, face);
    }
    return rebuild.finish(std::move(made));
}

EditedMesh withoutParts(const Mesh& mesh, const MeshSelection& selection) {
    const HalfEdges edges(mesh);
    std::vector<bool> gone(mesh.faceCount());
    for (Index half = 0; half < edges.count(); ++half) {
        const bool ofPoint =
            selection.kind == PartKind::Vertex && std::ranges::binary_search(selection.points, edges.from(half));
        const bool ofEdge =
            selection.kind == PartKind::Edge && std::ranges::binary_search(selection.edges, edges.edge(half));
        gone[edges.face(half)] = gone[edges.face(half)] || ofPoint || ofEdge ||
                                 std::ranges::binary_search(selection.faces, edges.face(half));
    }
    Rebuild rebuild(mesh);
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        rebuild.faces.add(gone[face] ? Corners() : cornersOf(mesh, face), face);
    }
    if (rebuild.faces.faceCount() == 0) {
        throw Error("That would leave no faces. Finish editing, and delete the object instead.");
    }
    return rebuild.finish({selection.kind});
}

EditedMesh flipped(const Mesh& mesh, const MeshSelection& selection) {
    if (selection.faces.empty()) {
        throw Error("Select faces to flip.");
    }
    Rebuild rebuild(mesh);
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        Corners corners = cornersOf(mesh, face);
        if (std::ranges::binary_search(selection.faces, face)) {
            std::ranges::reverse(corners);
            for (std::size_t place = 0; place < corners.size(); ++place) {
                corners[place].sharpness =
                    sharpnessOf(mesh, {corners[place].point, corners[(place + 1) % corners.size()].point});
            }
        }
        rebuild.faces.add(corners, face);
    }
    return rebuild.finish(selection);
}

EditedMesh creased(const Mesh& mesh, const MeshSelection& selection, float sharpness) {
    if (selection.edges.empty()) {
        throw Error("Select edges to crease.");
    }
    std::map<Edge, float> sharp;
    std::ranges::for_each(mesh.creases, [&](const Crease& crease) { sharp[crease.edge] = crease.sharpness; });
    std::ranges::for_each(selection.edges, [&](Edge edge) { sharp[edge] = sharpness; });
    EditedMesh edited{mesh, selection};
    edited.mesh.creases = creasesFrom(sharp);
    return edited;
}

} // namespace inbetween
