#include "core/base/text.h"
#include "core/io/import/fbx/fbx_source.h"

namespace inbetween {

namespace {

using Names = std::initializer_list<std::string_view>;

/// "3dsMax|Parameters|base_color_map" and "Maya|baseColor" become "basecolormap" and "basecolor".
std::string plainName(std::string_view property) {
    std::string name = lowerCase(property.substr(property.rfind('|') + 1));
    std::erase(name, '_');
    return name;
}

/// The same for what a texture is connected to, which is often the value's name with "TEX" before it or "map" after.
std::string slotName(std::string_view property) {
    std::string name = plainName(property);
    name.erase(0, name.starts_with("tex") && !name.starts_with("texmap") ? 3 : 0);
    return name.substr(0, name.size() - (name.ends_with("map") ? 3 : 0));
}

std::string_view fileNameOf(const FbxObject& object) {
    for (const char* name : {"RelativeFilename", "RelativeFileName", "FileName", "Filename"}) {
        if (const std::string_view text = (*object.record)[name].text(); !text.empty()) {
            return text;
        }
    }
    const auto given = std::ranges::find_if(object.properties,
                                            [](const FbxProperty& own) { return plainName(own.name) == "filename"; });
    return given == object.properties.end() ? "" : object.text(given->name);
}

bool isTexture(const FbxObject& object) {
    return object.kind() == "Texture" || object.kind() == "LayeredTexture";
}

/// The first texture with a file in a tree of layers or of shader nodes, or null.
const FbxObject* fileTextureOf(const FbxObject& top) {
    std::vector<const FbxObject*> found{&top};
    constexpr std::size_t mostSearched = 64;
    for (std::size_t index = 0; index < std::min(found.size(), mostSearched); ++index) {
        const FbxObject& own = *found[index];
        if (!fileNameOf(own).empty() || !own.sourcesOf("Video").empty()) {
            return &own;
        }
        for (const FbxConnection& source : own.sources) {
            if (isTexture(*source.other)) {
                found.push_back(source.other);
            }
        }
    }
    return nullptr;
}

/// By slot. In version 6 a texture may be connected to the model, whose faces then say which material it goes with.
std::map<std::string, const FbxObject*> texturesOf(const FbxObject& model, const FbxObject& material) {
    std::map<std::string, const FbxObject*> textures;
    for (const auto& [source, property] : material.sources) {
        if (isTexture(*source) && !property.empty()) {
            textures.emplace(slotName(property), source);
        }
    }
    const std::vector<const FbxObject*> ofModel = model.sourcesOf("Texture");
    if (!textures.empty() || ofModel.empty()) {
        return textures;
    }
    const std::vector<const FbxObject*> materials = materialsOf(model);
    const std::vector<std::int32_t> slots = (*model.record)["LayerElementMaterial"]["Materials"].indices();
    const auto face = static_cast<std::size_t>(
        std::ranges::find(slots, std::ranges::find(materials, &material) - materials.begin()) - slots.begin());
    for (const auto& [element, slot] : {std::pair("LayerElementTexture", "diffusecolor"),
                                        {"LayerElementBumpTextures", "bump"},
                                        {"LayerElementNormalMapTextures", "normal"},
                                        {"LayerElementTransparentTextures", "transparentcolor"},
                                        {"LayerElementEmissiveTextures", "emissivecolor"}}) {
        const std::vector<std::int32_t> ids = (*model.record)[element]["TextureId"].indices();
        if (const std::size_t id = ids.empty() ? SIZE_MAX : ids[std::min(face, ids.size() - 1)]; id < ofModel.size()) {
            textures.emplace(slot, ofModel[id]);
        }
    }
    return textures;
}

/// Blender writes the inverse of the scale, and the turn backward in radians.
Eigen::Affine2f placingOf(const FbxObject& texture, FbxAuthor author) {
    const auto turn = static_cast<float>(texture.vector("Rotation").z());
    const Vec2 scale = texture.vector("Scaling", Vec3d::Ones()).head<2>().cast<float>();
    const bool isBlenders = author == FbxAuthor::Blender;
    return Eigen::Translation2f(texture.vector("Translation").head<2>().cast<float>()) *
           Eigen::Rotation2Df(isBlenders ? -turn : radians(turn)) *
           Eigen::Scaling(isBlenders ? Vec2(scale.cwiseInverse()) : scale);
}

const Names colourSlots{"basecolor", "color", "diffusecolor", "diffuse", "texmapdiffuse"};

/// The shaders of Maya, 3ds Max and their renderers, which name the same few things each in its own way.
class MaterialReader {
public:
    MaterialReader(FbxSource& source, const FbxObject& model, const FbxObject& material, std::string secondUvs)
        : source_(&source), material_(&material), secondUvs_(std::move(secondUvs)),
          textures_(texturesOf(model, material)) {
        for (const FbxProperty& property : material.properties) {
            if (property.name.find('|') != std::string_view::npos) {
                ofShader_.emplace(plainName(property.name), property.name);
            }
        }
        std::erase_if(textures_, [this](const auto& entry) {
            // Stingray's shader is connected to the pictures that light its preview.
            return number({entry.first + "mapon", "use" + entry.first + "map"}, 1) == 0 ||
                   entry.first.starts_with("global") || entry.first == "brdflut";
        });
    }

    Material read() {
        Material made = ofShader_.contains("basecolor") ? physical() : classic();
        made.normalMap = texture({"normal", "normalcamera", "norm", "bump", "texmapbump"});
        made.normalMap.reading = made.normalMap.picture ? Reading::Height : Reading::AsItIs;
        made.bump = made.normalMap.picture ? number({"bumpmapamt"}, material_->number("BumpFactor", 1)) : 1;
        made.bump = made.bump == 0 ? 1 : made.bump;
        setOpacityMap(made, texture({"opacity", "geometryopacity", "cutout", "alpha", "transparentcolor",
                                     "transparencyfactor", "texmapopacity"}));
        for (const auto& [slot, unused] : textures_) {
            const FbxObject* file = fileTextureOf(*unused);
            if (!used_.contains(file)) {
                warnOnce(*source_->warnings, "The texture %1, on %2 of the material %3, was left out.",
                         inQuotes(file ? fileNameOf(*file) : unused->name), inQuotes(slot), inQuotes(material_->name));
            }
        }
        return made;
    }

private:
    /// The full name of the first that the shader has, or nothing.
    std::string_view property(Names names) const {
        const auto* found = std::ranges::find_if(
            names, [this](std::string_view name) { return ofShader_.contains(std::string(name)); });
        return found == names.end() ? "" : ofShader_.at(std::string(*found));
    }

    float number(Names names, double absent) const {
        return static_cast<float>(material_->number(property(names), absent));
    }

    Colour colour(Names names, double absent) const {
        return {material_->vector(property(names), Vec3d::Constant(number(names, absent))).cast<float>()};
    }

    /// A picture that several textures use is embedded with only one of them.
    std::string contentFor(const FbxObject& video) const {
        std::string content = FbxFile::contentOf(video);
        for (auto other = source_->file.objects.begin(); content.empty() && other != source_->file.objects.end();
             ++other) {
            content =
                other->kind() == "Video" && fileNameOf(*other) == fileNameOf(video) ? FbxFile::contentOf(*other) : "";
        }
        return content;
    }

    Texture texture(Names slots) {
        const auto* slot = std::ranges::find_if(
            slots, [this](std::string_view name) { return textures_.contains(std::string(name)); });
        const FbxObject* top = slot == slots.end() ? nullptr : textures_.at(std::string(*slot));
        const FbxObject* given = top ? fileTextureOf(*top) : nullptr;
        if (!given) {
            return {};
        }
        if (top->sourcesOf("Texture").size() > 1) {
            warnOnce(*source_->warnings, "The layered texture %1 keeps only its first layer.", inQuotes(top->name));
        }
        used_.insert(given);
        const std::vector<const FbxObject*> videos = given->sourcesOf("Video");
        const Eigen::Affine2f placing = placingOf(*given, source_->file.author);
        const std::string name(fileNameOf(fileNameOf(*given).empty() ? *videos.front() : *given));
        Texture made = source_->pictures.texture(name, placing, videos.empty() ? "" : contentFor(*videos.front()));
        if (made.picture) {
            made.wrapU = given->number("WrapModeU") == 1 ? Wrap::Clamp : Wrap::Repeat;
            made.wrapV = given->number("WrapModeV") == 1 ? Wrap::Clamp : Wrap::Repeat;
            made.usesSecondUvs = !secondUvs_.empty() && given->text("UVSet") == secondUvs_;
        }
        return made;
    }

    Material physical() {
        Material made{.colour = colour(colourSlots, 0.8),
                      .metallic = number({"metalness", "metallic", "basemetalness"}, 0)};
        setColourMap(made.colour, made.colourMap, texture(colourSlots));
        made.colour.rgb *= number({"base", "baseweight"}, 1);
        setNumberMap(made.metallic, made.metallicMap, texture({"metalness", "metallic", "basemetalness"}));
        const Names rough{"specularroughness", "roughness", "glossiness"};
        const bool isGloss = number({"roughnessinv", "useglossiness"}, 0) == 1;
        made.roughness = isGloss ? 1 - number(rough, 0.5) : number(rough, 0.5);
        setNumberMap(made.roughness, made.roughnessMap, texture(rough), isGloss ? Reading::Inverted : Reading::Grey);
        made.specular = number({"specular", "specularweight", "reflectivity"}, 1);
        setNumberMap(made.specular, made.specularMap, texture({"specular", "specularweight", "reflectivity"}));
        made.specularTint = colour({"specularcolor", "reflcolor"}, 1);
        setColourMap(made.specularTint, made.specularTintMap, texture({"specularcolor", "reflcolor"}));
        made.index = number({"specularior", "transior", "indexofrefraction"}, 1.5);
        made.transmission = number({"transmission", "transmissionweight", "transparency"}, 0);
        setNumberMap(made.transmission, made.transmissionMap,
                     texture({"transmission", "transmissionweight", "transparency"}));
        if (!made.colourMap.picture) { // Our glass is tinted by the one colour.
            made.colour.rgb +=
                made.transmission * (colour({"transmissioncolor", "transcolor"}, 1).rgb - made.colour.rgb);
        }
        made.thin = number({"thinwalled", "geometrythinwalled"}, 0) != 0;
        made.coat = number({"coat", "coating", "coatweight", "clearcoat"}, 0);
        setNumberMap(made.coat, made.coatMap, texture({"coat", "coating", "coatweight", "clearcoat"}));
        made.coatRoughness = number({"coatroughness", "clearcoatroughness"}, made.coatRoughness);
        setNumberMap(made.coatRoughness, made.coatRoughnessMap,
                     texture({"coatroughness", "coatrough", "clearcoatroughness"}));
        made.sheen = colour({"sheencolor", "fuzzcolor"}, 1);
        setColourMap(made.sheen, made.sheenMap, texture({"sheencolor", "fuzzcolor"}));
        made.sheen.rgb *= number({"sheen", "fuzzweight", "enablesheen"}, 0);
        made.sheenRoughness = number({"sheenroughness", "fuzzroughness"}, made.sheenRoughness);
        made.emission = colour({"emissioncolor", "emitcolor", "emissive"}, 0);
        setColourMap(made.emission, made.emissionMap, texture({"emissioncolor", "emitcolor", "emissive", "emission"}));
        made.emissionStrength = number({"emission", "emissionweight", "emissiveintensity"}, 1);
        setOpacity(made, colour({"opacity", "geometryopacity"}, 1).rgb.mean());
        return made;
    }

    /// Lambert and Phong.
    Material classic() {
        const FbxObject& given = *material_;
        const auto factor = [&](const char* name, double absent) {
            return static_cast<float>(given.number(name, absent));
        };
        const auto tint = [&](const char* name, double absent) {
            return Colour{given.vector(name, Vec3d::Constant(absent)).cast<float>()};
        };
        Material made{.colour = tint("DiffuseColor", 0.8),
                      .emission = tint("EmissiveColor", 0),
                      .emissionStrength = factor("EmissiveFactor", 1)};
        setColourMap(made.colour, made.colourMap, texture(colourSlots));
        made.colour.rgb *= factor("DiffuseFactor", 1);
        setColourMap(made.emission, made.emissionMap, texture({"emissivecolor", "emissivefactor"}));
        const float shininess = factor(
            given.findOwn("Shininess") && !given.findOwn("ShininessExponent") ? "Shininess" : "ShininessExponent", 20);
        if (source_->file.author != FbxAuthor::Other) { // Blender spells its physical material as a Phong one.
            made.roughness = 1 - std::sqrt(std::max(shininess, 0.0F)) / 10;
            made.metallic = factor("ReflectionFactor", 0);
            made.specular = 4 * factor("SpecularFactor", 0.25);
            setNumberMap(made.roughness, made.roughnessMap, texture({"shininessexponent", "shininess"}));
            setNumberMap(made.metallic, made.metallicMap, texture({"reflectionfactor", "reflectioncolor"}));
            setNumberMap(made.specular, made.specularMap, texture({"specularfactor", "specularcolor"}));
            setOpacity(made, 1 - factor("TransparencyFactor", 0));
            return made;
        }
        if (lowerCase((*given.record)["ShadingModel"].text()) == "lambert") {
            made.roughness = 1;
            made.specular = 0;
        } else {
            made.roughness = roughnessOfPhong(shininess);
            made.specular = 4 * factor("SpecularFactor", 1) * tint("SpecularColor", 0.25).rgb.maxCoeff();
        }
        setNumberMap(made.roughness, made.roughnessMap, texture({"shininessexponent", "shininess"}), Reading::Inverted);
        setNumberMap(made.specular, made.specularMap, texture({"specularcolor", "specularfactor"}));
        setOpacity(made, given.findOwn("Opacity")
                             ? factor("Opacity", 1)
                             : 1 - factor("TransparencyFactor", 0) * tint("TransparentColor", 1).rgb.mean());
        return made;
    }

    FbxSource* source_;
    const FbxObject* material_;
    std::string secondUvs_;
    std::map<std::string, const FbxObject*> textures_;
    std::map<std::string, std::string_view> ofShader_; ///< The full names of its properties, by their plain ones.
    std::set<const FbxObject*> used_;
};

std::size_t addMaterial(FbxSource& source, const FbxObject& model, const FbxObject& given, bool isPainted,
                        const std::string& secondUvs) {
    const std::size_t place = source.draft.materials.size();
    Material material = MaterialReader(source, model, given, secondUvs).read();
    if (isPainted) {
        material.colour = Colour::grey(1);
    } else if (!material.colourMap.picture) {
        source.bindings.push_back({{&given, "DiffuseColor"},
                                   {place, "colour", 0, {}, DraftPart::Material},
                                   given.vector("DiffuseColor"),
                                   3,
                                   Vec3d::Constant(given.number("DiffuseFactor", 1))});
    }
    source.bindings.push_back(
        {{&given, "EmissiveColor"}, {place, "emission", 0, {}, DraftPart::Material}, given.vector("EmissiveColor"), 3});
    source.draft.materials.emplace_back(given.name, std::move(material));
    return place;
}

} // namespace

std::vector<const FbxObject*> materialsOf(const FbxObject& model) {
    std::vector<const FbxObject*> materials;
    for (const FbxConnection& source : model.sources) {
        if (source.other->kind() == "Material") {
            materials.push_back(source.other);
        }
    }
    return materials;
}

bool isTextured(const FbxObject& model) {
    const std::vector<const FbxObject*> materials = materialsOf(model);
    return !materials.empty() && std::ranges::all_of(materials, [&](const FbxObject* material) {
        const auto textures = texturesOf(model, *material);
        return std::ranges::any_of(colourSlots,
                                   [&](std::string_view slot) { return textures.contains(std::string(slot)); });
    });
}

std::set<std::string_view> uvSetsUsedBy(const FbxObject& model) {
    std::set<std::string_view> sets;
    for (const FbxObject* material : materialsOf(model)) {
        for (const auto& [slot, texture] : texturesOf(model, *material)) {
            if (const FbxObject* file = fileTextureOf(*texture)) {
                sets.insert(file->text("UVSet"));
            }
        }
    }
    return sets;
}

void addFbxMaterials(FbxSource& source, const FbxObject& model, const FbxMesh& mesh, DraftNode& node) {
    // Where a program shows vertex colours, they stand in for the material's own. Ours multiply it.
    const bool isPainted = !mesh.mesh->colours.empty() && source.file.author != FbxAuthor::Inbetween;
    const std::string secondUvs = uvSetsUsedBy(model).contains(mesh.secondUvs) ? mesh.secondUvs : "";
    for (const FbxObject* material : materialsOf(model)) {
        const auto [entry, isNew] = source.materials.try_emplace({material, isPainted, secondUvs});
        entry->second = isNew ? addMaterial(source, model, *material, isPainted, secondUvs) : entry->second;
        node.materials.emplace_back(entry->second);
    }
    if (isPainted && node.materials.empty()) {
        node.materials.emplace_back(source.draft.materials.size());
        source.draft.materials.emplace_back("Vertex colours", Material{.colour = Colour::grey(1)});
    }
}

} // namespace inbetween
