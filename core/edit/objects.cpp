#include "core/edit/objects.h"

#include "core/base/error.h"
#include "core/edit/checks.h"
#include "core/edit/links/links.h"
#include "core/edit/values.h"
#include "core/features/framework/joint.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/material.h"
#include "core/features/scene/surface.h"
#include "core/math/affine.h"

#include <utility>

namespace inbetween {

std::string uniqueName(const std::set<std::string>& taken, const std::string& wanted) {
    const std::size_t lastLetter = wanted.find_last_not_of("0123456789");
    const bool numbered = lastLetter != std::string::npos && wanted[lastLetter] == ' ';
    const std::string stem = numbered ? wanted.substr(0, lastLetter) : wanted;
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number) {
        name = stem + " " + std::to_string(number);
    }
    return name;
}

std::set<std::string> objectNames(const Document& document) {
    std::set<std::string> names;
    for (const auto& [id, object] : document.objects) {
        if (isSpatial(object.kind)) {
            names.insert(object.name);
        }
    }
    return names;
}

ObjectId addObject(Document& document, Object object) {
    std::set<std::string> taken;
    for (const auto& [id, other] : document.objects) {
        if (isSpatial(object.kind) ? isSpatial(other.kind) : other.kind == object.kind) {
            taken.insert(other.name);
        }
    }
    object.name = uniqueName(taken, object.name);
    return document.add(std::move(object));
}

ObjectId addPrimitive(Document& document, const Schema& generator, const Vec3& position) {
    Object object = spatialObject(std::string(generator.label), ObjectKind::Mesh, {.position = position});
    object.add(Settings(generator));
    object.add(Surface());
    const ObjectId id = addObject(document, std::move(object));
    addMaterial(document, id, 0);
    return id;
}

ObjectId addCamera(Document& document, const Affine& world) {
    Transform transform{.position = world.translation(), .rotationMode = RotationMode::ZXY};
    transform.setRotation(decompose(world).rotation);
    Object object = spatialObject("Camera", ObjectKind::Camera, transform);
    object.add(Camera());
    return addObject(document, std::move(object));
}

ObjectId addLight(Document& document, LightType type, const Vec3& position) {
    Transform transform{.position = position};
    if (type != LightType::Point) {
        transform.euler = type == LightType::Sun ? Vec3(radians(-50), radians(30), 0) : Vec3(-pi / 2, 0, 0);
    }
    constexpr std::array names{translatable("Point light"), translatable("Spot light"), translatable("Sun"),
                               translatable("Area light")};
    Object object = spatialObject(std::string(names.at(static_cast<std::size_t>(type))), ObjectKind::Light, transform);
    object.add(Light{.type = type, .intensity = type == LightType::Sun ? 3 : Light().intensity});
    return addObject(document, std::move(object));
}

ObjectId addJoint(Document& document, ObjectId parent, const Vec3& position) {
    const Transform transform{.position = parent ? Vec3(0, 0.5F, 0) : position};
    Object object = spatialObject("Joint", ObjectKind::Joint, transform);
    object.parent = parent;
    object.add(Joint{transform.matrix().matrix()});
    return addObject(document, std::move(object));
}

void assignMaterial(Document& document, ObjectId object, std::size_t slot, ObjectId material) {
    const Feature* surface = document.object(object).featureOf<Surface>();
    if (!surface) {
        throw Error("%1 has no surface to take a material.", inQuotes(document.object(object).name));
    }
    ObjectIds materials = surface->settings.as<Surface>()->materials.copy();
    materials.resize(std::max(materials.size(), slot + 1));
    if (std::exchange(materials[slot], material) != material) {
        setStored(document, {object, surface->id, "materials"}, ObjectList(std::move(materials)));
    }
}

ObjectId addMaterial(Document& document, ObjectId object, std::size_t slot) {
    const auto* surface = document.object(object).find<Surface>();
    const Object* earlier =
        surface && slot < surface->materials.size() ? document.objects.find(surface->materials[slot]) : nullptr;
    Object material{substituted("%1 material", {document.object(object).name}), ObjectKind::Material};
    material.add(earlier && earlier->find<Material>() ? *earlier->find<Material>() : Material());
    const ObjectId id = addObject(document, std::move(material));
    assignMaterial(document, object, slot, id);
    return id;
}

void checkName(const std::string& name) {
    if (name.find_first_not_of(" \t") == std::string::npos) {
        throw Error("A name cannot be empty.");
    }
}

void renameObject(Document& document, ObjectId object, const std::string& name) {
    checkName(name);
    if (name != document.object(object).name) {
        document.update(object, [&](Object& renamed) { renamed.name = name; });
        if (document.links.contains(object)) { // Its clips are named after it.
            relink(document, object, ProjectLink(document.links.at(object)).source);
        }
    }
}

void setLocked(Document& document, std::span<const ObjectId> objects, bool locked) {
    for (const ObjectId id : objects) {
        if (document.object(id).locked != locked) {
            document.update(id, [&](Object& object) { object.locked = locked; });
        }
    }
}

void setVisible(Document& document, const EditContext& context, std::span<const ObjectId> objects, bool visible) {
    for (const ObjectId id : objects) {
        if (isSpatial(document.object(id).kind)) {
            // Hiding something to get it out of the way starts no animation, even with auto-key on.
            const Channel channel = transformChannel(id, "visible");
            EditContext own = context;
            own.autoKey = context.autoKey && keyStateOf(document, context, channel) != KeyState::Still;
            setNumbers(document, own, channel, Numbers<bool>::read(visible, 0));
        }
    }
}

void deleteObjects(Document& document, std::span<const ObjectId> objects) {
    std::set<ObjectId> orphans;
    const ObjectIds all = withDescendants(document, objects);
    for (const ObjectId id : all) {
        const Object& object = document.object(id);
        if (object.locked && std::ranges::count(all, document.linkOf(id)) == 0) {
            throw Error("%1 is locked. Unlock it in the outliner to delete it.", inQuotes(object.name));
        }
        if (const auto* surface = object.find<Surface>()) {
            orphans.insert(surface->materials.begin(), surface->materials.end());
        }
        forgetAnimation(document, id);
        document.objects.erase(id);
    }
    for (const ObjectId id : all) {
        if (document.links.contains(id)) {
            removeLink(document, id);
        }
    }
    for (const auto& [id, object] : document.objects) {
        if (const auto* surface = object.find<Surface>()) {
            std::ranges::for_each(surface->materials, [&](ObjectId used) { orphans.erase(used); });
        }
    }
    for (const ObjectId id : orphans) {
        if (const Object* material = document.objects.find(id); material && material->kind == ObjectKind::Material) {
            forgetAnimation(document, id);
            document.objects.erase(id);
        }
    }
    clearDanglingReferences(document);
}

void forgetAnimation(Document& document, ObjectId object, const std::function<bool(const Channel&)>& chosen) {
    const auto belongs = [&](const Channel& channel) {
        return channel.object == object && (!chosen || chosen(channel));
    };
    std::erase_if(document.overrides.values, [&](const auto& entry) { return belongs(entry.first); });
    for (Clip& clip : document.clips) {
        std::erase_if(clip.solo, belongs);
        for (const ObjectId id : clip.layerIds()) {
            Layer& layer = clip.layer(id);
            const Tracks* tracks = layer.tracks.find(object);
            for (const auto& [channel, track] : tracks ? *tracks : Tracks()) {
                if (belongs(channel)) {
                    layer.set(channel, {});
                }
            }
        }
    }
}

ObjectIds referencesOf(const Object& object) {
    ObjectIds named;
    for (const Feature& feature : object.features) {
        std::ranges::copy(feature.settings.namedObjects(), std::back_inserter(named));
    }
    return named;
}

} // namespace inbetween
