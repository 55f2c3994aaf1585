#pragma once

#include "core/edit/context.h"
#include "core/features/footage/plate.h"
#include "core/features/footage/stand_in.h"

#include <span>

namespace inbetween {

/// Whether nothing in a project is timed yet, so that it can take a video's frame rate.
bool isUntimed(const Document& document);

/// Puts footage behind a camera from frame 1, with its sound, and renders from that camera at the footage's size. An
/// untimed project takes its rate and its length. The null id makes a new camera. Gives the camera.
ObjectId addPlate(Document& document, ClipId clip, ObjectId camera, const Shared<Footage>& footage,
                  const std::optional<Sound>& sound);

/// Wherever the sound of the footage with a name plays, puts another video's in its place, or takes it out.
void replaceSoundOfFootage(Document& document, const std::string& name, double start,
                           const std::optional<Sound>& sound);

/// The preferred camera if it has a plate; or else the one that is rendered from, or the first. Null if none has.
ObjectId plateCameraOf(const Document& document, ObjectId preferred);

/// Changes an object's first feature of a type, which is added if it has none.
template <class T, class Change>
void changeFeature(Document& document, ObjectId id, const Change& change) {
    document.update(id, [&](Object& object) {
        const Feature* feature = object.featureOf<T>();
        T values = feature ? *feature->settings.as<T>() : T();
        change(values);
        feature ? object.set(feature->id, Settings::of(std::move(values))) : void(object.add(std::move(values)));
    });
}

/// Adds a wide floor that catches shadows, unless something stands in for a real thing already.
void ensureCatcher(Document& document);
ObjectId addCatcherFloor(Document& document);

/// Projects the plates of some cameras on some meshes. If frames are rendered from one of those cameras, a copy of it
/// that is free to move takes over.
void projectPlates(Document& document, const EditContext& context, std::span<const ObjectId> meshes,
                   std::span<const ObjectId> cameras);

/// An upright card. Throws an Error if the footage shows no green or blue screen.
ObjectId addGreenScreen(Document& document, const EditContext& context, const Shared<Footage>& footage);

/// Turns the first sun, or a new one, so that it throws the shadow of `caster` on `tip`.
ObjectId aimSun(Document& document, const EditContext& context, const Vec3& tip, const Vec3& caster);

std::vector<FootageFile> linkedFootageOf(const Document& document);
/// Throws an Error if writing a file would replace footage that a project links.
void refuseToReplaceFootage(const Document& document, std::span<const std::filesystem::path> outputs);

} // namespace inbetween
