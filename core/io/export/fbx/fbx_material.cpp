#include "core/io/export/fbx/fbx_draft.h"
#include "core/io/export/material_maps.h"
#include "core/io/import/model_textures.h"

namespace inbetween {

// Materials are Phong ones, whose numbers mean what they do in Blender's files. Game engines read them so too.

namespace {

void addTexture(FbxDraft& draft, FbxId material, const std::string& slot, const Texture& texture,
                std::map<Revision, FbxId>& videos) {
    if (!texture.picture) {
        return;
    }
    const std::string file = fileNameFor(*texture.picture);
    const auto [video, isNew] = videos.try_emplace(texture.picture.revision());
    if (isNew) {
        FbxRecord& record = draft.addObject("Video", "Video", file, "Clip", std::nullopt);
        record.add("Type", std::string("Clip"));
        FbxProperties(record).add("Path", "KString", "XRefUrl", "", {file});
        record.add("UseMipMap", 0);
        record.add("Filename", file);
        record.add("RelativeFilename", file);
        record.add("Content", FbxBlob{{texture.picture->file.begin(), texture.picture->file.end()}});
        video->second = draft.lastId();
    }
    const Vec2 shift = placingFromBottom(texture).translation();
    FbxRecord& record = draft.addObject("Texture", "Texture", file, "", material, slot);
    record.add("Type", std::string("TextureVideoClip"));
    record.add("Version", 202);
    FbxProperties(record)
        .text("UVSet", fbxUvSets.at(texture.usesSecondUvs ? 1 : 0))
        .flag("UseMaterial", true)
        .choice("WrapModeU", texture.wrapU == Wrap::Clamp ? 1 : 0)
        .choice("WrapModeV", texture.wrapV == Wrap::Clamp ? 1 : 0)
        .keyable("Translation", "Vector", Vec3d(shift.x(), shift.y(), 0))
        .keyable("Rotation", "Vector", Vec3d(0, 0, degrees(texture.rotation)))
        .keyable("Scaling", "Vector", Vec3d(texture.scale.x(), texture.scale.y(), 1));
    record.add("FileName", file);
    record.add("RelativeFilename", file);
    draft.connect(video->second, draft.lastId());
}

} // namespace

std::optional<Eigen::Affine2f> tilingInUvs(const Material& material) {
    std::optional<Eigen::Affine2f> tiling;
    for (const Texture* texture : material.textures()) {
        if (!texture->picture) {
            continue;
        }
        if (texture->usesSecondUvs || (tiling && tiling->matrix() != texture->uvTransform().matrix())) {
            return std::nullopt;
        }
        tiling = texture->uvTransform();
    }
    return !tiling || tiling->matrix().isIdentity(0) ? std::nullopt : tiling;
}

FbxId addFbxMaterial(FbxDraft& draft, ObjectId id, const Material& material, std::map<Revision, FbxId>& videos) {
    const Object* object = draft.scene->document->objects.find(id);
    const double opacity = material.usesAlpha() ? material.opacity : 1;
    const double shininess = std::pow(10 * (1 - material.apparentRoughness()), 2);
    // In FBX a texture replaces its value and does not multiply it, so the value is baked into the picture.
    const Texture colour = colourAndOpacityOf(material, material.colour.rgb);
    FbxRecord& record = draft.addObject("Material", "Material", object ? object->name : "Plain", "", std::nullopt);
    record.add("Version", 102);
    record.add("ShadingModel", std::string("phong"));
    record.add("MultiLayer", 0);
    FbxProperties(record)
        .keyable("DiffuseColor", "Color", colour.picture ? Vec3d::Ones().eval() : material.colour.rgb.cast<double>())
        .keyable("DiffuseFactor", "Number", 1)
        .keyable("AmbientColor", "Color", Vec3d::Zero())
        .keyable("EmissiveColor", "Color", material.emission.rgb.cast<double>())
        .keyable("EmissiveFactor", "Number", material.emissionStrength)
        .keyable("SpecularColor", "Color", Vec3d::Ones())
        .keyable("SpecularFactor", "Number", material.model == MaterialModel::Lambert ? 0 : material.specular / 4)
        .keyable("ShininessExponent", "Number", shininess)
        .number("Shininess", shininess)
        .keyable("ReflectionFactor", "Number", material.isMetal() ? material.metallic : 0)
        .keyable("TransparentColor", "Color", Vec3d::Constant(opacity < 1 ? 1 : 0))
        .keyable("TransparencyFactor", "Number", 1 - opacity)
        .number("Opacity", opacity)
        .number("BumpFactor", material.bump)
        .vector("NormalMap", Vec3d::Zero());
    const FbxId added = draft.lastId();
    if (object) {
        const FeatureId feature = object->featureOf<Material>()->id;
        draft.keyables.insert(draft.keyables.end(), {{{id, feature, "colour"}, added, "DiffuseColor"},
                                                     {{id, feature, "emission"}, added, "EmissiveColor"}});
    }
    const auto add = [&, isInUvs = tilingInUvs(material).has_value()](const char* slot, Texture texture) {
        if (isInUvs) {
            texture = {.picture = texture.picture, .wrapU = texture.wrapU, .wrapV = texture.wrapV};
        }
        addTexture(draft, added, slot, texture, videos);
    };
    add("DiffuseColor", colour);
    add("TransparentColor", material.usesAlpha() ? colour : Texture());
    add("EmissiveColor", repacked(material.emissionMap, Encoding::Srgb, material.emission.rgb));
    add("NormalMap", repacked(material.normalMap, Encoding::Linear));
    add("ShininessExponent", greyOf(material.roughnessMap, 1, material.roughness));
    add("ReflectionFactor", material.isMetal() ? greyOf(material.metalTexture(), 2, material.metallic) : Texture());
    add("SpecularFactor", greyOf(material.specularMap, 3, material.specular));
    return added;
}

} // namespace inbetween
