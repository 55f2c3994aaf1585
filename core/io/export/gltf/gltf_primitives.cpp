#include "core/animation/skinning.h"
#include "core/io/export/gltf/gltf_draft.h"

#include <numeric>

// GltfDraft's meshes.

namespace inbetween {
namespace {

/// The faces of one material, with a vertex for each distinct normal and UV.
struct Piece {
    std::vector<Index> corners; ///< One that each vertex stands for. Empty for a point cloud.
    std::vector<Index> points;
    std::vector<Index> indices;
};

std::map<std::uint16_t, Piece> piecesByMaterial(const Mesh& mesh, bool withNormals) {
    std::map<std::uint16_t, Piece> pieces;
    std::map<std::array<Index, 4>, Index> vertices;
    for (const auto& [corners, face] : mesh.triangles) {
        Piece& piece = pieces[mesh.materialOf(face)];
        for (const Index corner : corners) {
            const auto [entry, isNew] = vertices.try_emplace(
                {mesh.materialOf(face), (withNormals ? mesh.normals.indices : mesh.cornerPoints)[corner],
                 mesh.uvs.empty() ? 0 : mesh.uvs.indices[corner],
                 mesh.secondUvs.empty() ? 0 : mesh.secondUvs.indices[corner]},
                piece.points.size());
            if (isNew) {
                piece.corners.push_back(corner);
                piece.points.push_back(mesh.cornerPoints[corner]);
            }
            piece.indices.push_back(entry->second);
        }
    }
    if (pieces.empty()) {
        pieces[0].points.resize(mesh.points.size());
        std::iota(pieces[0].points.begin(), pieces[0].points.end(), 0);
    }
    return pieces;
}

template <class ValueAt>
Eigen::MatrixXf columnsAt(std::span<const Index> places, ValueAt&& valueAt) {
    Eigen::MatrixXf columns(valueAt(places.front()).size(), places.size());
    for (Eigen::Index column = 0; column < columns.cols(); ++column) {
        std::ranges::copy(valueAt(places[column]), columns.col(column).data());
    }
    return columns;
}

/// How a shape changes each normal.
std::vector<Vec3> normalOffsetsOf(const Mesh& mesh, const Mesh& plain, const Shape& shape) {
    std::vector<Vec3> points = mesh.points.copy();
    addShape(points, shape.offsets, 1);
    std::vector<Vec3> offsets = withPoints(mesh, std::move(points)).normals.values.copy();
    std::ranges::transform(offsets, plain.normals.values, offsets.begin(), [](const Vec3& moved, const Vec3& own) {
        return (moved - own).isZero(1e-5F) ? Vec3::Zero() : Vec3(moved - own);
    });
    return offsets;
}

void addInfluences(GltfDraft& draft, const SkinWeights& skin, std::span<const Index> points, Index still,
                   std::map<std::string, int>& attributes) {
    SkinBuilder builder;
    std::size_t most = 1;
    for (const Index point : points) {
        std::vector<Influence> own(skin.of(point).begin(), skin.of(point).end());
        own = own.empty() ? std::vector<Influence>{{still, 1}} : own;
        std::ranges::stable_sort(own, std::greater(), &Influence::weight);
        std::ranges::for_each(own, [&](Influence influence) { builder.add(influence.joint, influence.weight); });
        builder.endPoint();
        most = std::max(most, own.size());
    }
    const SkinWeights sorted = builder.take();
    for (std::size_t set = 0; 4 * set < most; ++set) {
        std::vector<std::uint16_t> joints(4 * points.size());
        Eigen::MatrixXf weights = Eigen::MatrixXf::Zero(4, std::ssize(points));
        for (std::size_t slot = 0; slot < joints.size(); ++slot) {
            if (const std::span<const Influence> own = sorted.of(slot / 4); 4 * set + slot % 4 < own.size()) {
                joints[slot] = own[4 * set + slot % 4].joint;
                weights.data()[slot] = own[4 * set + slot % 4].weight;
            }
        }
        attributes["JOINTS_" + std::to_string(set)] = draft.addJoints(joints);
        attributes["WEIGHTS_" + std::to_string(set)] = draft.addFloats(weights, TINYGLTF_TARGET_ARRAY_BUFFER);
    }
}

tinygltf::Primitive primitiveOf(GltfDraft& draft, const Mesh& mesh, const Piece& piece, bool withNormals,
                                std::span<const std::vector<Vec3>> normalOffsets) {
    const auto add = [&](std::span<const Index> places, const auto& valueAt, bool withBounds = false) {
        return draft.addFloats(columnsAt(places, valueAt), TINYGLTF_TARGET_ARRAY_BUFFER, withBounds);
    };
    const bool cloud = piece.corners.empty();
    tinygltf::Primitive primitive;
    primitive.mode = cloud ? TINYGLTF_MODE_POINTS : TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = add(piece.points, [&](Index point) { return mesh.points[point]; }, true);
    if (!cloud) {
        primitive.indices = draft.addIndices(piece.indices);
    }
    if (withNormals) {
        primitive.attributes["NORMAL"] = add(piece.corners, [&](Index corner) { return mesh.normals.at(corner); });
    }
    for (const bool second : {false, true}) {
        if (!cloud && !mesh.uvs.empty() && !(second && mesh.secondUvs.empty())) {
            primitive.attributes[second ? "TEXCOORD_1" : "TEXCOORD_0"] =
                add(piece.corners, [&](Index corner) { return mesh.uvSet(second).at(corner); });
        }
    }
    if (!mesh.colours.empty() || !mesh.alphas.empty()) {
        const Eigen::MatrixXf colours =
            columnsAt(piece.points, [&](Index point) { return colourOfPoint(mesh, point); });
        primitive.attributes["COLOR_0"] =
            draft.addFloats(colours.topRows(mesh.alphas.empty() ? 3 : 4), TINYGLTF_TARGET_ARRAY_BUFFER);
    }
    for (std::size_t shape = 0; shape < mesh.shapes.size(); ++shape) {
        const Buffer<Vec3>& offsets = mesh.shapes[shape].offsets;
        primitive.targets.push_back(
            {{"POSITION",
              draft.addOffsets(columnsAt(piece.points, [&](Index point) { return offsets[point]; }), true)}});
        if (withNormals) {
            const auto offsetAt = [&](Index corner) { return normalOffsets[shape][mesh.normals.indices[corner]]; };
            primitive.targets.back()["NORMAL"] = draft.addOffsets(columnsAt(piece.corners, offsetAt), false);
        }
    }
    return primitive;
}

} // namespace

int GltfDraft::addMesh(const std::string& name, const GameMesh& game, std::span<const int> materials, Index still) {
    Mesh mesh = game.mesh;
    mesh.normals.values = game.restNormals.empty() ? mesh.normals.values : game.restNormals;
    const std::pair key(revisionsOf(mesh), std::vector(materials.begin(), materials.end()));
    const bool shared = !game.skin && mesh.shapes.empty();
    if (shared && stillMeshes_.contains(key)) {
        return stillMeshes_[key];
    }
    const bool withNormals = !mesh.triangles.empty() && (mesh.shapes.empty() || !game.omitsNormals());
    const Mesh plain = mesh.shapes.empty() ? mesh : withPoints(mesh, mesh.points.copy());
    std::vector<std::vector<Vec3>> normalOffsets;
    tinygltf::Value::Array names;
    for (const Shape& shape : mesh.shapes) {
        if (withNormals) {
            normalOffsets.push_back(names.size() < game.ownShapes ? normalOffsetsOf(mesh, plain, shape)
                                                                  : game.bakedNormals[names.size() - game.ownShapes]);
        }
        names.emplace_back(shape.name);
    }
    tinygltf::Mesh made;
    made.name = name;
    if (!names.empty()) {
        made.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
    }
    for (const auto& [slot, piece] : piecesByMaterial(mesh, withNormals)) {
        tinygltf::Primitive& primitive =
            made.primitives.emplace_back(primitiveOf(*this, mesh, piece, withNormals, normalOffsets));
        primitive.material = materials[std::min<std::size_t>(slot, materials.size() - 1)];
        if (game.skin) {
            addInfluences(*this, mesh.skin, piece.points, still, primitive.attributes);
        }
    }
    const auto added = static_cast<int>(model.meshes.size());
    model.meshes.push_back(std::move(made));
    return shared ? stillMeshes_[key] = added : added;
}

} // namespace inbetween
