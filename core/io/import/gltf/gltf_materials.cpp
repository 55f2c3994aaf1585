#include "core/image/image_files.h"
#include "core/image/texture_pixels.h"
#include "core/io/import/gltf/gltf_parts.h"

namespace inbetween {
namespace {

Wrap gltfWrap(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

std::vector<Shared<Picture>> readGltfPictures(const tinygltf::Model& model, Warnings& warnings) {
    std::vector<Shared<Picture>> pictures;
    for (const tinygltf::Image& image : model.images) {
        std::string name = image.uri.empty() || image.uri.starts_with("data:") ? image.name : image.uri;
        name = name.empty() ? "Picture " + std::to_string(pictures.size() + 1) : name;
        Shared<Picture>& picture = pictures.emplace_back();
        try {
            if (image.image.empty()) {
                throw Error("%1 is missing.", inQuotes(name));
            }
            picture = makePicture(name, std::string(image.image.begin(), image.image.end()));
        } catch (const Error& error) {
            warnOnce(warnings, "A texture was left out: %1", error.what());
        }
    }
    return pictures;
}

Colour gltfColour(const std::vector<double>& numbers) {
    return {numbers.size() < 3 ? Vec3::Zero() : Vec3(Eigen::Vector3d(numbers.data()).cast<float>())};
}

class GltfMaterialReader {
public:
    GltfMaterialReader(const tinygltf::Model& model, const std::vector<Shared<Picture>>& pictures,
                       const tinygltf::Material& source, Warnings& warnings)
        : model_(&model), pictures_(&pictures), source_(&source), warnings_(&warnings) {}

    Material read() {
        const tinygltf::Material& source = *source_;
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        Material material{.colour = gltfColour(pbr.baseColorFactor),
                          .colourMap = texture(pbr.baseColorTexture),
                          .metallic = static_cast<float>(pbr.metallicFactor),
                          .roughness = static_cast<float>(pbr.roughnessFactor),
                          .roughnessMap = texture(pbr.metallicRoughnessTexture),
                          .normalMap = texture(source.normalTexture),
                          .emission = gltfColour(source.emissiveFactor),
                          .emissionStrength = number("emissive_strength", "emissiveStrength", 1),
                          .emissionMap = texture(source.emissiveTexture),
                          .opacity = static_cast<float>(pbr.baseColorFactor.at(3)),
                          .cutoff = static_cast<float>(source.alphaCutoff),
                          .bump = static_cast<float>(source.normalTexture.scale),
                          .oneSided = !source.doubleSided};
        if (source.alphaMode != "OPAQUE") {
            material.alphaMode = source.alphaMode == "MASK" ? AlphaMode::Cutout : AlphaMode::Blend;
        }
        readLayers(material);
        if (extension("pbrSpecularGlossiness").IsObject()) {
            readSpecularGlossiness(material);
        }
        for (const auto& [name, key] : {std::pair("clearcoat", "clearcoatNormalTexture"),
                                        {"volume", "thicknessTexture"},
                                        {"volume", "attenuationColor"}}) {
            if (extension(name).Has(key)) {
                warnOnce(*warnings_, "The material setting %1 was left out.", inQuotes(key));
            }
        }
        if (source.occlusionTexture.index >= 0) {
            warnOnce(*warnings_, "Occlusion maps were left out, since renders work out their own shadows.");
        }
        return material;
    }

    std::array<int, 2> uvSets{0, 1};

private:
    const tinygltf::Value& extension(const std::string& name) const {
        return gltfMember(source_->extensions, "KHR_materials_" + name);
    }

    float number(const std::string& name, const std::string& key, float absent, int place = 0) const {
        return static_cast<float>(gltfNumber(extension(name), key, absent, place));
    }

    Colour colour(const std::string& name, const std::string& key, float absent) const {
        return {{number(name, key, absent, 0), number(name, key, absent, 1), number(name, key, absent, 2)}};
    }

    /// Gives whether one of the file's sets of UVs becomes our second.
    bool takeUvSet(int set) {
        auto place = static_cast<std::size_t>(std::ranges::find(uvSets, set) - uvSets.begin());
        if (place == uvSets.size()) {
            place = isTaken_[1] ? 0 : 1;
            uvSets.at(place) = isTaken_.at(place) ? uvSets.at(place) : set;
        }
        isTaken_.at(place) = true;
        return place == 1;
    }

    Texture texture(int index, int uvSet, const tinygltf::Value& transform) {
        if (index < 0) {
            return {};
        }
        const tinygltf::Texture& given =
            gltfItem(model_->textures, index, "It refers to a texture that does not exist.");
        const int webp = gltfIndex(gltfMember(given.extensions, "EXT_texture_webp"), "source");
        if (std::max(given.source, webp) < 0 ||
            !gltfItem(*pictures_, webp < 0 ? given.source : webp, "It refers to an image that does not exist.")) {
            return {};
        }
        const auto placing = [&](const char* key, float absent, int place) {
            return static_cast<float>(gltfNumber(transform, key, absent, place));
        };
        Texture made{.picture = (*pictures_)[webp < 0 ? given.source : webp],
                     .offset = {placing("offset", 0, 0), placing("offset", 0, 1)},
                     .scale = {placing("scale", 1, 0), placing("scale", 1, 1)},
                     .rotation = placing("rotation", 0, 0),
                     .usesSecondUvs = takeUvSet(transform.Has("texCoord") ? gltfIndex(transform, "texCoord") : uvSet)};
        if (given.sampler >= 0) {
            const tinygltf::Sampler& sampler =
                gltfItem(model_->samplers, given.sampler, "It refers to a sampler that does not exist.");
            made.wrapU = gltfWrap(sampler.wrapS);
            made.wrapV = gltfWrap(sampler.wrapT);
            made.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
        }
        return made;
    }

    template <class Info>
    Texture texture(const Info& info) {
        return texture(info.index, info.texCoord, gltfMember(info.extensions, "KHR_texture_transform"));
    }

    /// Leaves the map as it is if the extension has none.
    void readMap(const std::string& name, const std::string& key, Texture& map) {
        const tinygltf::Value& info = gltfMember(extension(name), key);
        const Texture made = texture(gltfIndex(info, "index"), std::max(gltfIndex(info, "texCoord"), 0),
                                     gltfMember(gltfMember(info, "extensions"), "KHR_texture_transform"));
        map = made.picture ? made : map;
    }

    void readLayers(Material& material) {
        material.specular = number("specular", "specularFactor", 1);
        material.specularTint = colour("specular", "specularColorFactor", 1);
        material.transmission = number("transmission", "transmissionFactor", 0);
        material.index = number("ior", "ior", 1.5F);
        material.thin = material.transmission > 0 && number("volume", "thicknessFactor", 0) == 0;
        material.coat = number("clearcoat", "clearcoatFactor", 0);
        material.coatRoughness =
            number("clearcoat", "clearcoatRoughnessFactor", material.coat > 0 ? 0 : material.coatRoughness);
        material.sheen = colour("sheen", "sheenColorFactor", 0);
        material.sheenRoughness =
            number("sheen", "sheenRoughnessFactor", material.hasSheen() ? 0 : material.sheenRoughness);
        readMap("specular", "specularTexture", material.specularMap);
        readMap("specular", "specularColorTexture", material.specularTintMap);
        readMap("transmission", "transmissionTexture", material.transmissionMap);
        readMap("clearcoat", "clearcoatTexture", material.coatMap);
        readMap("clearcoat", "clearcoatRoughnessTexture", material.coatRoughnessMap);
        readMap("sheen", "sheenColorTexture", material.sheenMap);
        readMap("sheen", "sheenRoughnessTexture", material.sheenRoughnessMap);
    }

    /// Its specular colour is what a surface reflects head on, which is 4% for an untinted one of ours.
    void readSpecularGlossiness(Material& material) {
        const std::string name = "pbrSpecularGlossiness";
        material.colour = colour(name, "diffuseFactor", 1);
        material.opacity = number(name, "diffuseFactor", 1, 3);
        material.metallic = 0;
        material.roughness = 1 - number(name, "glossinessFactor", 1);
        material.specularTint = {colour(name, "specularFactor", 1).rgb / 0.04F};
        material.roughnessMap = {};
        readMap(name, "diffuseTexture", material.colourMap);
        readMap(name, "specularGlossinessTexture", material.specularTintMap);
        if (material.specularTintMap.picture) {
            material.roughnessMap = greyOf(material.specularTintMap, 3, 1 - std::exchange(material.roughness, 1));
            material.roughnessMap.reading = Reading::Inverted;
        }
    }

    const tinygltf::Model* model_;
    const std::vector<Shared<Picture>>* pictures_;
    const tinygltf::Material* source_;
    Warnings* warnings_;
    std::array<bool, 2> isTaken_{};
};

} // namespace

GltfMaterials readGltfMaterials(const tinygltf::Model& model, Warnings& warnings) {
    const std::vector<Shared<Picture>> pictures = readGltfPictures(model, warnings);
    GltfMaterials all;
    for (const tinygltf::Material& source : model.materials) {
        GltfMaterialReader reader(model, pictures, source, warnings);
        all.materials.emplace_back(source.name, reader.read());
        all.uvSets.push_back(reader.uvSets);
    }
    return all;
}

} // namespace inbetween
