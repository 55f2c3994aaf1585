#include "core/image/image_files.h"
#include "core/io/import/gltf_parts.h"

namespace inbetween {
namespace {

/// A number of an extension, or one of a list of them.
float extensionNumber(const tinygltf::ExtensionMap& extensions, const char* extension, const char* key, float absent,
                      int place = 0) {
    const auto found = extensions.find(extension);
    if (found == extensions.end() || !found->second.Has(key)) {
        return absent;
    }
    const tinygltf::Value& value = found->second.Get(key);
    const tinygltf::Value& number = value.IsArray() ? value.Get(place) : value;
    return number.IsNumber() ? static_cast<float>(number.GetNumberAsDouble()) : absent;
}

Wrap gltfWrap(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

std::vector<Shared<Picture>> readGltfPictures(const tinygltf::Model& model, Warnings& warnings) {
    std::vector<Shared<Picture>> pictures;
    for (const tinygltf::Image& image : model.images) {
        std::string name = image.uri.empty() ? image.name : image.uri;
        name = name.empty() ? "Picture " + std::to_string(pictures.size() + 1) : name;
        Shared<Picture>& picture = pictures.emplace_back();
        try {
            if (image.image.empty()) {
                throw Error(inQuotes(name) + " is missing.");
            }
            picture = makePicture(name, std::string(image.image.begin(), image.image.end()));
        } catch (const Error& error) {
            warnOnce(warnings, std::string("A texture was left out: ") + error.what());
        }
    }
    return pictures;
}

template <class Info>
Texture readGltfTexture(const tinygltf::Model& model, const std::vector<Shared<Picture>>& pictures, const Info& info) {
    if (info.index < 0 || gltfItem(model.textures, info.index, "a texture").source < 0) {
        return {};
    }
    const tinygltf::Texture& source = model.textures[info.index];
    const auto placing = [&](const char* key, float absent, int place) {
        return extensionNumber(info.extensions, "KHR_texture_transform", key, absent, place);
    };
    Texture texture{gltfItem(pictures, source.source, "an image"),
                    {placing("offset", 0, 0), placing("offset", 0, 1)},
                    {placing("scale", 1, 0), placing("scale", 1, 1)},
                    placing("rotation", 0, 0)};
    if (source.sampler >= 0) {
        const tinygltf::Sampler& sampler = gltfItem(model.samplers, source.sampler, "a sampler");
        texture.wrapU = gltfWrap(sampler.wrapS);
        texture.wrapV = gltfWrap(sampler.wrapT);
        texture.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return texture.picture ? texture : Texture();
}

Colour gltfColour(const std::vector<double>& numbers) {
    return {numbers.size() < 3 ? Vec3::Zero() : Vec3(Eigen::Vector3d(numbers.data()).cast<float>())};
}

void readLayers(const tinygltf::ExtensionMap& extensions, Material& material, Warnings& warnings) {
    const auto number = [&](const std::string& extension, const char* key, float absent, int place = 0) {
        return extensionNumber(extensions, ("KHR_materials_" + extension).c_str(), key, absent, place);
    };
    const auto colour = [&](const char* extension, const char* key, float absent) {
        return Colour{
            {number(extension, key, absent, 0), number(extension, key, absent, 1), number(extension, key, absent, 2)}};
    };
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
    for (const auto& [name, extension] : extensions) {
        for (const std::string& key : extension.Keys()) {
            if ((key.ends_with("Texture") && key != "transmissionTexture") || key == "attenuationColor") {
                warnOnce(warnings, "The material setting " + inQuotes(key) + " was left out.");
            }
        }
    }
}

} // namespace

std::vector<std::pair<std::string, Material>> readGltfMaterials(const tinygltf::Model& model, Warnings& warnings) {
    const std::vector<Shared<Picture>> pictures = readGltfPictures(model, warnings);
    std::vector<std::pair<std::string, Material>> materials;
    for (const tinygltf::Material& source : model.materials) {
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        Material material{.colour = gltfColour(pbr.baseColorFactor),
                          .colourMap = readGltfTexture(model, pictures, pbr.baseColorTexture),
                          .metallic = static_cast<float>(pbr.metallicFactor),
                          .roughness = static_cast<float>(pbr.roughnessFactor),
                          .roughnessMap = readGltfTexture(model, pictures, pbr.metallicRoughnessTexture),
                          .normalMap = readGltfTexture(model, pictures, source.normalTexture),
                          .emission = gltfColour(source.emissiveFactor),
                          .emissionStrength = extensionNumber(source.extensions, "KHR_materials_emissive_strength",
                                                              "emissiveStrength", 1),
                          .emissionMap = readGltfTexture(model, pictures, source.emissiveTexture),
                          .opacity = static_cast<float>(pbr.baseColorFactor.at(3)),
                          .cutoff = static_cast<float>(source.alphaCutoff)};
        if (source.alphaMode != "OPAQUE") {
            material.alphaMode = source.alphaMode == "MASK" ? AlphaMode::Cutout : AlphaMode::Blend;
        }
        material.bump = static_cast<float>(source.normalTexture.scale);
        readLayers(source.extensions, material, warnings);
        if (const auto glass = source.extensions.find("KHR_materials_transmission");
            glass != source.extensions.end() && glass->second.Has("transmissionTexture")) {
            const tinygltf::Value& map = glass->second.Get("transmissionTexture");
            tinygltf::TextureInfo info;
            info.index = map.Has("index") ? map.Get("index").GetNumberAsInt() : -1;
            info.extensions =
                map.Has("extensions") ? map.Get("extensions").Get<tinygltf::Value::Object>() : info.extensions;
            material.transmissionMap = readGltfTexture(model, pictures, info);
        }
        materials.emplace_back(source.name, std::move(material));
    }
    return materials;
}

} // namespace inbetween
