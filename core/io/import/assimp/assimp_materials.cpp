#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/model_textures.h"

namespace inbetween {

namespace {

Texture assimpTexture(const aiScene& scene, const aiMaterial& material, aiTextureType type, ModelPictures& pictures) {
    aiString path;
    unsigned uvSet = 0;
    if (material.GetTexture(type, 0, &path, nullptr, &uvSet) != AI_SUCCESS) {
        return {};
    }
    aiUVTransform placing;
    material.Get(AI_MATKEY_UVTRANSFORM(type, 0), placing);
    const aiTexture* embedded = scene.GetEmbeddedTexture(path.C_Str());
    Texture texture =
        pictures.texture(path.C_Str(),
                         Eigen::Translation2f(placing.mTranslation.x, placing.mTranslation.y) *
                             Eigen::Scaling(placing.mScaling.x, placing.mScaling.y),
                         embedded && embedded->mHeight == 0
                             ? std::string_view(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)
                             : "");
    texture.usesSecondUvs = texture.picture && uvSet == 1;
    return texture;
}

Material assimpMaterial(const aiScene& scene, const aiMaterial& source, ModelPictures& pictures) {
    const auto texture = [&](aiTextureType type) { return assimpTexture(scene, source, type, pictures); };
    Material material;
    if (aiColor3D colour; source.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
        material.colour.rgb = {colour.r, colour.g, colour.b};
    }
    if (aiColor3D colour; source.Get(AI_MATKEY_COLOR_EMISSIVE, colour) == AI_SUCCESS) {
        material.emission.rgb = {colour.r, colour.g, colour.b};
    }
    if (float exponent = 0; source.Get(AI_MATKEY_SHININESS, exponent) == AI_SUCCESS && exponent > 0) {
        material.roughness = roughnessOfPhong(exponent);
    }
    if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS) {
        setOpacity(material, opacity);
    }
    setColourMap(material.colour, material.colourMap, texture(aiTextureType_DIFFUSE));
    setColourMap(material.emission, material.emissionMap, texture(aiTextureType_EMISSIVE));
    setNumberMap(material.specular, material.specularMap, texture(aiTextureType_SPECULAR));
    setNumberMap(material.bump, material.normalMap, texture(aiTextureType_NORMALS), Reading::Height);
    setOpacityMap(material, texture(aiTextureType_OPACITY));
    return material;
}

} // namespace

std::vector<std::pair<std::string, Material>> readAssimpMaterials(const AssimpSource& source, Warnings& warnings) {
    ModelPictures pictures(source.path.parent_path(), warnings);
    std::vector<std::pair<std::string, Material>> materials;
    for (const aiMaterial* material : std::span(source.scene.mMaterials, source.scene.mNumMaterials)) {
        materials.emplace_back(material->GetName().C_Str(), assimpMaterial(source.scene, *material, pictures));
        if (material->GetTextureCount(aiTextureType_LIGHTMAP) + material->GetTextureCount(aiTextureType_REFLECTION) >
            0) {
            warnOnce(warnings, "The ambient or reflection texture of %1 was left out.",
                     inQuotes(materials.back().first));
        }
    }
    return materials;
}

} // namespace inbetween
