#include "core/image/image_files.h"
#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/beside.h"

namespace inbetween {
namespace {

Shared<Picture> embeddedPicture(const aiTexture& texture, const std::string& name) {
    if (texture.mHeight == 0) {
        return makePicture(name, {reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
    }
    Pixels pixels(static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), {});
    std::transform(texture.pcData, texture.pcData + pixels.pixels.size(), pixels.pixels.begin(),
                   [](const aiTexel& texel) { return Rgba8{texel.r, texel.g, texel.b, texel.a}; });
    return makePicture(name, encodePng(pixels));
}

Shared<Picture> findPicture(const AssimpSource& source, std::string written) {
    const aiTexture* embedded = source.scene.GetEmbeddedTexture(written.c_str());
    std::ranges::replace(written, '\\', '/');
    if (embedded) {
        return embeddedPicture(*embedded, std::filesystem::path(written).filename());
    }
    if (const std::optional<std::filesystem::path> path = findBeside(source.path.parent_path(), written)) {
        return readPicture(*path);
    }
    throw Error(inQuotes(written) + " is missing.");
}

class AssimpTextures {
public:
    AssimpTextures(const AssimpSource& source, Warnings& warnings) : source_(&source), warnings_(&warnings) {}

    Texture read(const aiMaterial& material, aiTextureType type) {
        aiString path;
        if (material.GetTexture(type, 0, &path) != AI_SUCCESS) {
            return {};
        }
        const auto [entry, isNew] = pictures_.try_emplace(path.C_Str());
        try {
            entry->second = isNew ? findPicture(*source_, path.C_Str()) : entry->second;
        } catch (const Error& error) {
            warnOnce(*warnings_, std::string("A texture was left out: ") + error.what());
        }
        Texture texture{entry->second};
        if (aiUVTransform placing;
            texture.picture && material.Get(AI_MATKEY_UVTRANSFORM(type, 0), placing) == AI_SUCCESS) {
            // These formats count V from the bottom.
            texture.scale = {placing.mScaling.x, placing.mScaling.y};
            texture.offset = {placing.mTranslation.x, 1 - placing.mScaling.y - placing.mTranslation.y};
        }
        return texture;
    }

private:
    const AssimpSource* source_;
    Warnings* warnings_;
    std::map<std::string, Shared<Picture>> pictures_;
};

Material assimpMaterial(const aiMaterial& source, AssimpTextures& textures) {
    Material material{.colourMap = textures.read(source, aiTextureType_DIFFUSE),
                      .normalMap = textures.read(source, aiTextureType_NORMALS),
                      .emissionMap = textures.read(source, aiTextureType_EMISSIVE)};
    if (material.colourMap.picture) {
        material.colour = Colour::grey(1);
    } else if (aiColor3D colour; source.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
        material.colour.rgb = {colour.r, colour.g, colour.b};
    }
    if (material.emissionMap.picture) {
        material.emission = Colour::grey(1);
    } else if (aiColor3D colour; source.Get(AI_MATKEY_COLOR_EMISSIVE, colour) == AI_SUCCESS) {
        material.emission.rgb = {colour.r, colour.g, colour.b};
    }
    // A Phong exponent matches microfacets of slope sqrt(2 / (n + 2)) (Walter and others 2007).
    if (float exponent = 0; source.Get(AI_MATKEY_SHININESS, exponent) == AI_SUCCESS && exponent > 0) {
        material.roughness = std::pow(2 / (exponent + 2), 0.25F);
    }
    source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic);
    // Exporters disagree on which end is clear, and none means a wholly invisible surface.
    if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0 && opacity < 1) {
        material.alphaMode = AlphaMode::Blend;
        material.opacity = opacity;
    }
    return material;
}

} // namespace

std::vector<std::pair<std::string, Material>> readAssimpMaterials(const AssimpSource& source, Warnings& warnings) {
    AssimpTextures textures(source, warnings);
    std::vector<std::pair<std::string, Material>> materials;
    for (const aiMaterial* material : std::span(source.scene.mMaterials, source.scene.mNumMaterials)) {
        materials.emplace_back(material->GetName().C_Str(), assimpMaterial(*material, textures));
    }
    return materials;
}

} // namespace inbetween
