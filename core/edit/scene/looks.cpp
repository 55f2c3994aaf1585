#include "core/edit/scene/looks.h"

#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/features/generators/primitives.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/surface.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

#include <algorithm>
#include <cctype>

namespace inbetween {
namespace {

template <class T>
void setSetting(Document& document, ObjectId object, const std::string& property, const Value& value) {
    setStored(document, {object, document.object(object).featureOf<T>()->id, property}, value);
}

ObjectId addNamedMaterial(Document& document, std::string_view name, const Material& material) {
    Object object{std::string(name), ObjectKind::Material};
    object.add(material);
    return addObject(document, std::move(object));
}

Material patterned(PatternKind kind, Material material) {
    const Material before = material;
    material.patternKind = kind;
    material.adapt(before);
    return material;
}

} // namespace

std::span<const MaterialPreset> materialPresets() {
    static const std::vector<MaterialPreset> presets{
        {"clay", "Clay", {.colour = {{0.55F, 0.27F, 0.16F}}, .roughness = 0.9F, .specular = 0.3F}},
        {"plastic", "Plastic", {.colour = {{0.05F, 0.25F, 0.7F}}, .roughness = 0.25F}},
        {"rubber", "Rubber", {.colour = Colour::grey(0.025F), .roughness = 0.65F}},
        {"porcelain", "Porcelain", {.colour = {{0.85F, 0.84F, 0.8F}}, .roughness = 0.08F}},
        {"carPaint", "Car paint", {.colour = {{0.55F, 0.02F, 0.03F}}, .metallic = 0.6F, .roughness = 0.45F, .coat = 1}},
        {"velvet",
         "Velvet",
         {.colour = {{0.08F, 0.005F, 0.05F}},
          .roughness = 1,
          .specular = 0,
          .sheen = {{0.8F, 0.25F, 0.6F}},
          .sheenRoughness = 0.45F}},
        {"chrome", "Chrome", {.colour = Colour::grey(0.8F), .metallic = 1, .roughness = 0.03F}},
        {"gold", "Gold", {.colour = {{1, 0.71F, 0.29F}}, .metallic = 1, .roughness = 0.2F}},
        {"copper", "Copper", {.colour = {{0.95F, 0.55F, 0.42F}}, .metallic = 1, .roughness = 0.4F}},
        {"glass", "Glass", {.colour = Colour::grey(1), .roughness = 0, .transmission = 1}},
        {"frosted", "Frosted", {.colour = {{0.8F, 0.95F, 0.9F}}, .roughness = 0.35F, .transmission = 1}},
        {"neon", "Neon", {.colour = Colour::grey(0), .emission = {{1, 0.25F, 0.05F}}, .emissionStrength = 4}},
        {"skin",
         "Skin",
         {.colour = {{0.72F, 0.42F, 0.3F}},
          .roughness = 0.45F,
          .specular = 0.7F,
          .scatter = 1,
          .scatterDepth = 0.015F,
          .scatterTint = {{1, 0.35F, 0.2F}}}},
        {"wax",
         "Wax",
         {.colour = {{0.92F, 0.78F, 0.5F}},
          .roughness = 0.35F,
          .scatter = 1,
          .scatterDepth = 0.06F,
          .scatterTint = {{1, 0.7F, 0.4F}}}},
        {"milk",
         "Milk",
         {.colour = {{0.94F, 0.93F, 0.88F}},
          .roughness = 0.08F,
          .index = 1.35F,
          .scatter = 1,
          .scatterDepth = 0.025F,
          .scatterTint = {{1, 0.8F, 0.55F}}}},
        {"cloud", "Cloud", patterned(PatternKind::Cloud, {.roughness = 1, .specular = 0})},
        {"water", "Water", patterned(PatternKind::Water, {.roughness = 0, .transmission = 1, .index = 1.33F})},
        {"marble", "Marble", patterned(PatternKind::Marble, {.roughness = 0.1F})},
        {"wood", "Wood", patterned(PatternKind::Wood, {.roughness = 0.45F})}};
    return presets;
}

void applyPreset(Document& document, std::span<const ObjectId> objects, const MaterialPreset& preset) {
    ObjectIds meshes = withDescendants(document, objects);
    std::erase_if(meshes, [&](ObjectId id) { return !document.object(id).find<Surface>(); });
    if (meshes.empty()) {
        throw Error("Select a mesh first.");
    }
    const ObjectId material = addNamedMaterial(document, std::string(preset.name), preset.material);
    for (const ObjectId mesh : meshes) {
        const auto* surface = document.object(mesh).find<Surface>();
        for (std::size_t slots = std::max<std::size_t>(surface->materials.size(), 1); slots-- > 0;) {
            assignMaterial(document, mesh, slots, material);
        }
    }
}

Document swatchScene(const Material& material) {
    Document document = emptyDocument();
    const ObjectId ball = addPrimitive(document, schemaOf<Sphere>());
    applyPreset(document, {&ball, 1}, {.name = "Swatch", .material = material});
    const std::array greys{
        addNamedMaterial(document, "Dark", {.colour = Colour::grey(0.06F), .model = MaterialModel::Lambert}),
        addNamedMaterial(document, "Pale", {.colour = Colour::grey(0.3F), .model = MaterialModel::Lambert})};
    for (int row = -8; row < 3; ++row) {
        for (int column = -4; column < 4; ++column) {
            const ObjectId square = addPrimitive(
                document, schemaOf<Cube>(), Eigen::Vector3i(column, -2, row).cast<float>() / 2 + Vec3(0.25F, 0.25F, 0));
            setSetting<Cube>(document, square, "size", Vec3(Vec3::Constant(0.5F)));
            assignMaterial(document, square, 0, greys.at((row + column + 12) % 2));
        }
    }
    const Vec3 eye(0, 1.5F, 2.2F);
    setSetting<Camera>(document, addCamera(document, compose({eye, lookRotation(-eye)})), "focalLength", 52.0F);
    setSetting<World>(document, Document::scene, "surroundings", static_cast<int>(Surroundings::Colour));
    setSetting<World>(document, Document::scene, "colour", Colour::grey(0.2F));
    addStudioLights(document, {Vec3::Constant(-0.5F), Vec3::Constant(0.5F)}, eye);
    return document;
}

void applyPicture(Document& document, ObjectId mesh, const Shared<Picture>& picture) {
    const auto* surface = document.object(mesh).find<Surface>();
    const bool hasOne = surface && !surface->materials.empty() && document.objects.find(surface->materials[0]);
    const ObjectId material = hasOne ? surface->materials[0] : addMaterial(document, mesh, 0);
    std::string name = picture->name;
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    const auto says = [&](const char* word) { return name.find(word) != std::string::npos; };
    const auto set = [&](const char* property, const Value& value) {
        setSetting<Material>(document, material, property, value);
    };
    if (says("normal") || says("_nor")) {
        set("normalMap", Texture{picture});
    } else if (says("rough")) {
        set("roughnessMap", Texture{.picture = picture, .reading = says("metal") ? Reading::AsItIs : Reading::Grey});
        set("roughness", 1.0F);
    } else if (says("metallic") || says("metalness")) {
        set("metallicMap", Texture{.picture = picture, .reading = Reading::Grey});
        set("metallic", 1.0F);
    } else if (says("bump") || says("height")) {
        set("normalMap", Texture{.picture = picture, .reading = Reading::Height});
    } else if (says("emissi")) {
        set("emissionMap", Texture{picture});
        set("emission", Colour::grey(1));
    } else {
        set("colourMap", Texture{picture});
        set("colour", Colour::grey(1));
    }
}

void applyPanorama(Document& document, const Shared<Picture>& picture) {
    setSetting<World>(document, Document::scene, "surroundings", static_cast<int>(Surroundings::Picture));
    setSetting<World>(document, Document::scene, "picture", Texture{picture});
}

ObjectId addStudioLights(Document& document, const Box& subject, const Vec3& eye) {
    struct Panel {
        const char* name;
        Vec3 place; ///< With the viewer along +Z, in sizes of the subject.
        float side;
        float irradiance;
        Vec3 colour;
    };
    const float size = std::max(subject.diagonal().norm(), 1e-3F);
    const Vec3 toEye = eye - subject.center();
    const ObjectId rig = addObject(
        document, spatialObject("Studio lights", ObjectKind::Empty,
                                {.position = subject.center(), .euler = {0, std::atan2(toEye.x(), toEye.z()), 0}}));
    for (const Panel& panel : {Panel{"Key light", {-1.3F, 1.3F, 1.3F}, 1, 3, {1, 0.95F, 0.88F}},
                               Panel{"Fill light", {1.8F, 0.5F, 1.3F}, 1.6F, 0.9F, {0.85F, 0.92F, 1}},
                               Panel{"Rim light", {0.9F, 1.5F, -1.7F}, 0.6F, 2, {1, 1, 1}}}) {
        Transform transform{.position = size * panel.place};
        transform.setRotation(lookRotation(-panel.place));
        Object light = spatialObject(std::string(panel.name), ObjectKind::Light, transform);
        light.parent = rig;
        light.add(Light{.type = LightType::Area, .colour = {panel.colour}});
        const ObjectId id = addObject(document, std::move(light));
        // Setting these keeps them in their ranges, however small or large the subject is.
        setSetting<Light>(document, id, "intensity", panel.irradiance * transform.position.squaredNorm());
        setSetting<Light>(document, id, "width", size * panel.side);
        setSetting<Light>(document, id, "height", size * panel.side);
    }
    return rig;
}

} // namespace inbetween
