#include "core/io/export/gltf/gltf_draft.h"

#include "core/io/export/material_maps.h"

#include <sstream>

namespace inbetween {
namespace {

int gltfWrapOf(Wrap wrap) {
    return std::array{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                      TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT}
        .at(static_cast<std::size_t>(wrap));
}

tinygltf::Value pairValue(const Vec2& pair) {
    return tinygltf::Value(
        tinygltf::Value::Array{tinygltf::Value(double{pair.x()}), tinygltf::Value(double{pair.y()})});
}

template <class T>
int appended(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

} // namespace

GltfDraft::GltfDraft() {
    model.asset.generator = "Inbetween";
    model.scenes.emplace_back();
    model.defaultScene = 0;
}

int GltfDraft::addView(std::span<const std::byte> bytes, int target) {
    model.buffers.resize(1);
    std::vector<unsigned char>& data = model.buffers[0].data;
    data.resize((data.size() + 3) / 4 * 4);
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
    data.insert(data.end(), start, start + bytes.size());
    return appended(model.bufferViews, view);
}

int GltfDraft::addAccessor(std::span<const std::byte> bytes, int target, int componentType, int type,
                           std::size_t count) {
    tinygltf::Accessor accessor;
    accessor.bufferView = addView(bytes, target);
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count = count;
    return appended(model.accessors, accessor);
}

int GltfDraft::addFloats(const Eigen::MatrixXf& numbers, int target, bool withBounds) {
    const std::map<Eigen::Index, int> types{{1, TINYGLTF_TYPE_SCALAR},
                                            {2, TINYGLTF_TYPE_VEC2},
                                            {3, TINYGLTF_TYPE_VEC3},
                                            {4, TINYGLTF_TYPE_VEC4},
                                            {16, TINYGLTF_TYPE_MAT4}};
    const int added = addAccessor(std::as_bytes(std::span(numbers.data(), numbers.size())), target,
                                  TINYGLTF_COMPONENT_TYPE_FLOAT, types.at(numbers.rows()), numbers.cols());
    if (withBounds) {
        model.accessors.back().minValues = asDoubles(numbers.rowwise().minCoeff().eval());
        model.accessors.back().maxValues = asDoubles(numbers.rowwise().maxCoeff().eval());
    }
    return added;
}

std::pair<int, int> GltfDraft::addIntegers(std::span<const Index> numbers, int target) {
    if (std::ranges::max(numbers) >= UINT16_MAX) { // The largest value of a type is reserved.
        return {addView(std::as_bytes(numbers), target), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT};
    }
    const std::vector<std::uint16_t> shorts(numbers.begin(), numbers.end());
    return {addView(std::as_bytes(std::span(shorts)), target), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT};
}

int GltfDraft::addOffsets(const Eigen::Matrix3Xf& offsets, bool withBounds) {
    std::vector<Index> moved{0}; // A sparse accessor may not be empty.
    for (Index vertex = 1; vertex < offsets.cols(); ++vertex) {
        if (!offsets.col(vertex).isZero(0)) {
            moved.push_back(vertex);
        }
    }
    if (moved.size() * (sizeof(Vec3) + sizeof(Index)) >= offsets.size() * sizeof(float)) {
        return addFloats(offsets, TINYGLTF_TARGET_ARRAY_BUFFER, withBounds);
    }
    const Eigen::Matrix3Xf values = offsets(Eigen::all, moved);
    tinygltf::Accessor accessor;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = TINYGLTF_TYPE_VEC3;
    accessor.count = offsets.cols();
    accessor.sparse = {};
    accessor.sparse.isSparse = true;
    accessor.sparse.count = static_cast<int>(moved.size());
    std::tie(accessor.sparse.indices.bufferView, accessor.sparse.indices.componentType) = addIntegers(moved, 0);
    accessor.sparse.values.bufferView = addView(std::as_bytes(std::span(values.data(), values.size())), 0);
    if (withBounds) {
        accessor.minValues = asDoubles(offsets.rowwise().minCoeff().eval());
        accessor.maxValues = asDoubles(offsets.rowwise().maxCoeff().eval());
    }
    return appended(model.accessors, accessor);
}

int GltfDraft::addIndices(std::span<const Index> indices) {
    tinygltf::Accessor accessor;
    std::tie(accessor.bufferView, accessor.componentType) = addIntegers(indices, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.count = indices.size();
    return appended(model.accessors, accessor);
}

int GltfDraft::addJoints(std::span<const std::uint16_t> fours) {
    return addAccessor(std::as_bytes(fours), TINYGLTF_TARGET_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                       TINYGLTF_TYPE_VEC4, fours.size() / 4);
}

void GltfDraft::useExtension(const std::string& name) {
    if (std::ranges::find(model.extensionsUsed, name) == model.extensionsUsed.end()) {
        model.extensionsUsed.push_back(name);
    }
}

int GltfDraft::addImage(const Shared<Picture>& picture) {
    if (!images_.contains(picture.revision())) {
        tinygltf::Image image;
        image.name = picture->name;
        image.mimeType = commonExtensionOf(*picture) == ".jpg" ? "image/jpeg" : "image/png";
        image.bufferView = addView(std::as_bytes(picture->file.span()), 0);
        images_[picture.revision()] = appended(model.images, image);
    }
    return images_[picture.revision()];
}

template <class Info>
void GltfDraft::setTexture(Info& info, const Texture& texture) {
    if (!texture.picture || uvSets_ == 0) {
        return;
    }
    tinygltf::Sampler sampler;
    sampler.wrapS = gltfWrapOf(texture.wrapU);
    sampler.wrapT = gltfWrapOf(texture.wrapV);
    sampler.magFilter = texture.smooth ? TINYGLTF_TEXTURE_FILTER_LINEAR : TINYGLTF_TEXTURE_FILTER_NEAREST;
    tinygltf::Texture made;
    made.source = addImage(texture.picture);
    made.sampler = appended(model.samplers, sampler);
    info.index = appended(model.textures, made);
    info.texCoord = texture.usesSecondUvs && uvSets_ > 1 ? 1 : 0;
    if (!texture.uvTransform().matrix().isIdentity(0)) {
        useExtension("KHR_texture_transform");
        info.extensions["KHR_texture_transform"] =
            tinygltf::Value(tinygltf::Value::Object{{"offset", pairValue(texture.offset)},
                                                    {"scale", pairValue(texture.scale)},
                                                    {"rotation", tinygltf::Value(double{texture.rotation})}});
    }
}

void GltfDraft::addLayers(tinygltf::Material& made, const Material& material) {
    using Json = tinygltf::Value;
    const auto number = [](float own) { return Json(double{own}); };
    const auto colour = [&](const Colour& own) {
        return Json(Json::Array{number(own.rgb.x()), number(own.rgb.y()), number(own.rgb.z())});
    };
    struct Map {
        const char* key;
        const Texture* texture;
        Encoding encoding = Encoding::Linear;
    };
    const auto add = [&](bool needed, const std::string& name, Json::Object values,
                         std::initializer_list<Map> maps = {}) {
        if (!needed) {
            return;
        }
        for (const auto& [key, texture, encoding] : maps) {
            tinygltf::TextureInfo info;
            if (setTexture(info, repacked(*texture, encoding)); info.index >= 0) {
                Json::Object own{{"index", Json(info.index)}, {"texCoord", Json(info.texCoord)}};
                if (!info.extensions.empty()) {
                    own["extensions"] = Json(info.extensions);
                }
                values[key] = Json(own);
            }
        }
        useExtension("KHR_materials_" + name);
        made.extensions["KHR_materials_" + name] = Json(values);
    };
    const float specular = material.isMatt() ? 0 : material.specular;
    add(specular != 1 || material.specularTint != Colour::grey(1) || material.specularMap.picture ||
            material.specularTintMap.picture,
        "specular", {{"specularFactor", number(specular)}, {"specularColorFactor", colour(material.specularTint)}},
        {{"specularTexture", &material.specularMap},
         {"specularColorTexture", &material.specularTintMap, Encoding::Srgb}});
    add(material.isGlass(), "transmission", {{"transmissionFactor", number(material.transmission)}},
        {{"transmissionTexture", &material.transmissionMap}});
    add(material.isGlass() && !material.thin, "volume", {{"thicknessFactor", number(0.1F)}});
    add(material.index != Material().index, "ior", {{"ior", number(material.index)}});
    add(material.hasCoat(), "clearcoat",
        {{"clearcoatFactor", number(material.coat)}, {"clearcoatRoughnessFactor", number(material.coatRoughness)}},
        {{"clearcoatTexture", &material.coatMap}, {"clearcoatRoughnessTexture", &material.coatRoughnessMap}});
    add(material.hasSheen(), "sheen",
        {{"sheenColorFactor", colour(material.sheen)}, {"sheenRoughnessFactor", number(material.sheenRoughness)}},
        {{"sheenColorTexture", &material.sheenMap, Encoding::Srgb},
         {"sheenRoughnessTexture", &material.sheenRoughnessMap}});
}

int GltfDraft::addMaterial(ObjectId id, const std::string& name, const Material& material, const Mesh& mesh) {
    uvSets_ = !material.hasTextures() || mesh.uvs.empty() ? 0 : 1 + static_cast<int>(!mesh.secondUvs.empty());
    const std::pair key(id, uvSets_);
    if (materials_.contains(key)) {
        return materials_[key];
    }
    tinygltf::Material made;
    made.name = name;
    made.doubleSided = !material.oneSided;
    tinygltf::PbrMetallicRoughness& pbr = made.pbrMetallicRoughness;
    pbr.baseColorFactor = asDoubles(
        (Vec4() << material.colour.rgb, material.usesAlpha() ? material.opacity : 1).finished().cwiseMin(1).eval());
    pbr.metallicFactor = material.isPhysical() ? material.metallic : 0;
    pbr.roughnessFactor = material.apparentRoughness();
    made.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}.at(static_cast<std::size_t>(material.alphaMode));
    made.alphaCutoff = material.usesCutoff() ? material.cutoff : 0.5;
    const float strength = std::max(material.emitted().maxCoeff(), 1.0F);
    made.emissiveFactor = asDoubles(Vec3(material.emitted() / strength));
    if (strength > 1) {
        useExtension("KHR_materials_emissive_strength");
        made.extensions["KHR_materials_emissive_strength"] =
            tinygltf::Value(tinygltf::Value::Object{{"emissiveStrength", tinygltf::Value(double{strength})}});
    }
    addLayers(made, material);
    made.normalTexture.scale = material.bump;
    const Texture& rough = material.roughnessMap;
    const bool isPacked = &material.metalTexture() == &rough;
    setTexture(pbr.baseColorTexture, colourAndOpacityOf(material));
    setTexture(pbr.metallicRoughnessTexture,
               isPacked ? repacked(rough, Encoding::Linear)
                        : repacked({{{}, {rough, 1}, {material.metallicMap, 2}, {}}}, Encoding::Linear));
    setTexture(made.normalTexture, repacked(material.normalMap, Encoding::Linear));
    setTexture(made.emissiveTexture, repacked(material.emissionMap, Encoding::Srgb));
    return materials_[key] = appended(model.materials, made);
}

std::string GltfDraft::bytes(bool binary) const {
    std::ostringstream out;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, out, true, binary)) {
        throw Error("The scene is too large for a glTF file.");
    }
    return out.str();
}

} // namespace inbetween
