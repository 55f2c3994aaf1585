#include "core/edit/footage/plates.h"

#include "core/base/files.h"
#include "core/edit/keys/timing.h"
#include "core/edit/objects.h"
#include "core/edit/scene/stage.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/footage/green_screen.h"
#include "core/features/generators/image_plane.h"
#include "core/features/generators/primitives.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/surface.h"
#include "core/image/image_files.h"
#include "core/image/keying.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {
namespace {

void nameUniquely(Document& document, ObjectId object, const std::string& name) {
    renameObject(document, object, uniqueName(objectNames(document), name));
}

void renderFrom(Document& document, ObjectId camera) {
    changeFeature<Output>(document, Document::scene, [camera](Output& output) { output.camera = camera; });
}

Eigen::Vector2i sizeOf(const Footage& footage) {
    if (footage.file) {
        return {footage.file->width, footage.file->height};
    }
    const Pixels pixels = decode(*footage.frame(0));
    return {pixels.width, pixels.height};
}

/// The footage has a floor and a sky of its own.
void giveStageOverToPlate(Document& document) {
    for (const ObjectId mesh : objectsOfKind(document, ObjectKind::Mesh)) {
        changeFeature<StandIn>(document, mesh, [](StandIn&) {});
    }
    changeFeature<World>(document, Document::scene, [](World& world) { world.surroundings = Surroundings::Automatic; });
    changeFeature<Output>(document, Document::scene, [](Output& output) { output.tone = Tone::Plain; });
}

} // namespace

bool isUntimed(const Document& document) {
    const auto moves = [&](ObjectId id) {
        return document.object(id).find<Plate>() && document.object(id).find<Plate>()->moves();
    };
    return document.sequence.shots.empty() &&
           std::ranges::none_of(objectsOfKind(document, ObjectKind::Camera), moves) &&
           std::ranges::none_of(document.clips,
                                [](const Clip& clip) { return clip.isAnimated() || !clip.sounds.empty(); });
}

ObjectId addPlate(Document& document, ClipId clip, ObjectId camera, const Shared<Footage>& footage,
                  const std::optional<Sound>& sound) {
    if (isBareStage(document) && document.object(Document::scene).find<World>()->usesSky()) {
        giveStageOverToPlate(document);
    }
    if (const FrameRange range = document.clip(clip).range; footage->count() > 1) {
        const bool isFree = isUntimed(document);
        if (isFree) {
            setRate(document, Rate::near(footage->fps), KeptTiming::Frames);
        }
        setRange(document, clip,
                 isFree ? FrameRange{1, footage->count()}
                        : FrameRange{std::min(range.first, 1), std::max(range.last, footage->count())});
    }
    if (!camera) {
        const Vec3 eye(0, 1.5F, 6);
        camera = addCamera(document, compose({eye, lookRotation(Vec3(0, 0.6F, 0) - eye)}));
        nameUniquely(document, camera, "Plate camera");
    }
    const double start = document.rate.timeOf(1);
    if (const auto* old = document.object(camera).find<Plate>(); old && old->footage) {
        std::erase_if(document.clip(clip).sounds, [&](const Sound& own) { return own.name == old->footage->name; });
    }
    changeFeature<Plate>(document, camera, [&](Plate& plate) { plate = {footage, static_cast<float>(start)}; });
    if (sound) {
        document.clip(clip).sounds.emplace_back(*sound).start += start;
    }
    const Eigen::Vector2i size = sizeOf(*footage);
    changeFeature<Output>(document, Document::scene, [&](Output& output) {
        output.width = size.x();
        output.height = size.y();
    });
    renderFrom(document, camera);
    return camera;
}

void replaceSoundOfFootage(Document& document, const std::string& name, double start,
                           const std::optional<Sound>& sound) {
    for (Clip& clip : document.clips) {
        const auto old = std::ranges::find(clip.sounds, name, &Sound::name);
        if (old != clip.sounds.end() && sound) {
            *old = {sound->name, sound->file, start + sound->start, old->muted, {.volume = old->envelope.volume}};
        } else if (old != clip.sounds.end()) {
            clip.sounds.erase(old);
        }
    }
}

ObjectId plateCameraOf(const Document& document, ObjectId preferred) {
    const auto hasPlate = [&](ObjectId id) {
        const Object* object = document.objects.find(id);
        return object && object->find<Camera>() && object->find<Plate>() && object->find<Plate>()->footage;
    };
    for (const ObjectId id : {preferred, outputOf(document).camera}) {
        if (hasPlate(id)) {
            return id;
        }
    }
    const ObjectIds cameras = objectsOfKind(document, ObjectKind::Camera);
    const auto found = std::ranges::find_if(cameras, hasPlate);
    return found == cameras.end() ? ObjectId() : *found;
}

ObjectId addCatcherFloor(Document& document) {
    Object floor = spatialObject("Floor", ObjectKind::Mesh);
    floor.add(Plane{60, 60});
    floor.add(StandIn());
    return addObject(document, std::move(floor));
}

void ensureCatcher(Document& document) {
    if (std::ranges::none_of(objectsOfKind(document, ObjectKind::Mesh),
                             [&](ObjectId id) { return document.object(id).find<StandIn>(); })) {
        addCatcherFloor(document);
    }
}

void projectPlates(Document& document, const EditContext& context, std::span<const ObjectId> meshes,
                   std::span<const ObjectId> cameras) {
    for (const ObjectId mesh : meshes) {
        changeFeature<StandIn>(
            document, mesh, [&](StandIn& own) { own.cameras = ObjectList(ObjectIds(cameras.begin(), cameras.end())); });
    }
    const ObjectId shooting = outputOf(document).camera;
    if (std::ranges::count(cameras, shooting) > 0) {
        const Settings lens =
            settingsAt(document, context.request(), shooting, document.object(shooting).featureOf<Camera>()->id);
        const ObjectId free = addCamera(document, worldAt(document, context.request(), shooting));
        changeFeature<Camera>(document, free, [&](Camera& own) { own = *lens.as<Camera>(); });
        nameUniquely(document, free, "Free camera");
        renderFrom(document, free);
    }
}

ObjectId addGreenScreen(Document& document, const EditContext& context, const Shared<Footage>& footage) {
    const std::optional<Vec3> screen = screenColourOf(decode(*resolved(footage->frame(0))));
    if (!screen) {
        throw Error("%1 shows no green or blue screen.", inQuotes(footage->name));
    }
    Object card = spatialObject("Green screen", ObjectKind::Mesh);
    card.add(StoredMesh{ImagePlane{footage}.generate()});
    card.add(Surface());
    const ObjectId id = addObject(document, std::move(card));
    const ObjectId material = addMaterial(document, id, 0);
    changeFeature<Material>(document, material, [](Material& own) {
        own = {.colour = Colour::grey(1), .alphaMode = AlphaMode::Blend, .model = MaterialModel::Lambert};
    });
    addFeature(document, material,
               GreenScreen{footage,
                           static_cast<float>(document.rate.timeOf(document.clip(context.clip).range.first)),
                           {*screen}});
    return id;
}

ObjectId aimSun(Document& document, const EditContext& context, const Vec3& tip, const Vec3& caster) {
    if (!((caster - tip).normalized().y() > 0.01F)) {
        throw Error("What casts a shadow must be higher than the shadow.");
    }
    const ObjectIds lights = objectsOfKind(document, ObjectKind::Light);
    const auto found = std::ranges::find_if(lights, [&](ObjectId id) {
        return document.object(id).find<Light>() && document.object(id).find<Light>()->isSun();
    });
    const ObjectId sun =
        found != lights.end() ? *found : addLight(document, LightType::Sun, caster + (caster - tip).normalized());
    Transform transform = transformAt(document, context.request(), sun);
    transform.setRotation(
        lookRotation(safeInverse(parentSpaceAt(document, context.request(), sun)).linear() * (tip - caster)));
    for (const std::string& key : transform.rotationProperties()) {
        setNumbers(document, context, transformChannel(sun, key), schemaOf<Transform>().find(key)->read(&transform, 0));
    }
    return sun;
}

std::vector<FootageFile> linkedFootageOf(const Document& document) {
    std::vector<FootageFile> files;
    const auto add = [&](const auto* feature) {
        if (feature && feature->footage && feature->footage->file) {
            files.push_back(*feature->footage->file);
        }
    };
    for (const auto& [id, object] : document.objects) {
        add(object.find<Plate>());
        add(object.find<GreenScreen>());
    }
    return files;
}

void refuseToReplaceFootage(const Document& document, std::span<const std::filesystem::path> outputs) {
    std::set<std::filesystem::path> linked;
    for (const FootageFile& file : linkedFootageOf(document)) {
        for (int frame = 0; frame < (file.firstNumber ? file.count : 1); ++frame) {
            std::error_code missing;
            linked.insert(std::filesystem::canonical(file.pathOf(frame), missing));
        }
    }
    for (const std::filesystem::path& output : linked.empty() ? outputs.first(0) : outputs) {
        if (std::error_code missing; linked.contains(std::filesystem::canonical(output, missing)) && !missing) {
            throw Error("%1 is footage that the project links. Choose another name.", inQuotes(output.string()));
        }
    }
}

} // namespace inbetween
