#include "core/base/files.h"
#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/mesh_draft.h"

namespace inbetween {
namespace {

void readVertices(const AssimpSource& source, const aiMesh& mesh, MeshPart& part) {
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        part.positions.push_back(source.length(mesh.mVertices[vertex]));
        if (mesh.HasNormals()) {
            part.normals.emplace_back(mesh.mNormals[vertex].x, mesh.mNormals[vertex].y, mesh.mNormals[vertex].z);
        }
        for (unsigned set = 0; set < 2 && mesh.HasTextureCoords(set); ++set) {
            (set == 0 ? part.uvs : part.secondUvs)
                .emplace_back(mesh.mTextureCoords[set][vertex].x, 1 - mesh.mTextureCoords[set][vertex].y);
        }
        if (mesh.HasVertexColors(0)) { // These formats store colours as they are shown.
            const aiColor4D& colour = mesh.mColors[0][vertex];
            part.colours.emplace_back(decodeSrgb(colour.r), decodeSrgb(colour.g), decodeSrgb(colour.b), colour.a);
        }
    }
}

void readFaces(const aiMesh& mesh, MeshPart& part, Warnings& warnings) {
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mFaces ? mesh.mNumFaces : 0)) {
        if (face.mNumIndices >= 3) {
            part.faceSizes.push_back(face.mNumIndices);
            part.cornerVertices.insert(part.cornerVertices.end(), face.mIndices, face.mIndices + face.mNumIndices);
        } else if (face.mNumIndices == 2) {
            warnOnce(warnings, "The lines of the mesh %1 were left out.", inQuotes(mesh.mName.C_Str()));
        }
    }
}

void readShapes(const AssimpSource& source, const aiMesh& mesh, MeshPart& part, std::vector<std::string>& names) {
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        std::vector<Vec3>& offsets = part.shapes.emplace_back();
        for (unsigned vertex = 0; shape->HasPositions() && vertex < std::min(shape->mNumVertices, mesh.mNumVertices);
             ++vertex) {
            offsets.emplace_back(source.length(shape->mVertices[vertex] - mesh.mVertices[vertex]));
        }
        if (names.size() < part.shapes.size()) {
            const std::string name = shape->mName.C_Str();
            names.push_back(name.empty() ? "Shape " + std::to_string(names.size() + 1) : name);
        }
    }
}

void readBones(const AssimpSource& source, const aiMesh& mesh, MeshPart& part, SceneDraft& draft, DraftNode& node) {
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto place = source.places.find(bone->mName.C_Str());
        if (place == source.places.end()) {
            throw Error("The joint %1 is not in the scene.", inQuotes(bone->mName.C_Str()));
        }
        draft.nodes[place->second].joint = true;
        const auto joint =
            static_cast<std::uint32_t>(std::ranges::find(node.skinJoints, place->second) - node.skinJoints.begin());
        if (joint == node.skinJoints.size()) {
            node.skinJoints.push_back(place->second);
            node.inverseBinds.push_back(source.matrix(bone->mOffsetMatrix));
        }
        part.influences.resize(mesh.mNumVertices);
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mWeights ? bone->mNumWeights : 0)) {
            part.influences.at(weight.mVertexId).push_back({joint, weight.mWeight});
        }
    }
}

} // namespace

void addAssimpMesh(const AssimpSource& source, const aiNode& given, std::size_t place, SceneDraft& draft,
                   Warnings& warnings) {
    DraftNode& node = draft.nodes[place];
    std::vector<MeshPart> parts;
    std::vector<std::string> shapeNames;
    for (const unsigned index : std::span(given.mMeshes, given.mNumMeshes)) {
        const aiMesh& mesh = *source.scene.mMeshes[index];
        MeshPart& part = parts.emplace_back();
        readVertices(source, mesh, part);
        readFaces(mesh, part, warnings);
        readShapes(source, mesh, part, shapeNames);
        readBones(source, mesh, part, draft, node);
        for (std::size_t shape = node.shapeWeights.size(); shape < mesh.mNumAnimMeshes; ++shape) {
            node.shapeWeights.push_back(mesh.mAnimMeshes[shape]->mWeight);
        }
        node.materials.push_back(mesh.mMaterialIndex < draft.materials.size()
                                     ? std::optional<std::size_t>(mesh.mMaterialIndex)
                                     : std::nullopt);
        if (mesh.HasVertexColors(0) && node.materials.back() && draft.materials.size() == 1) {
            draft.materials.front().second.colour = Colour::grey(1);
        }
    }
    if (!parts.empty()) {
        node.mesh = Shared(weld(std::move(parts), shapeNames, radians(30)));
    }
}

} // namespace inbetween
