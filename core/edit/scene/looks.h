#pragma once

#include "core/edit/context.h"
#include "core/features/scene/material.h"

#include <span>
#include <string_view>

namespace inbetween {

struct MaterialPreset {
    std::string_view key;
    std::string_view name;
    Material material;
};

std::span<const MaterialPreset> materialPresets();
/// Gives every slot of the meshes among and under some objects one new material. Throws an Error if there is no mesh.
void applyPreset(Document& document, std::span<const ObjectId> objects, const MaterialPreset& preset);
/// A ball of a material on a chequered floor, with lights and a camera.
Document swatchScene(const Material& material);

/// Puts a picture on a mesh's first material: as the map that its name suggests, or else as its colour.
void applyPicture(Document& document, ObjectId mesh, const Shared<Picture>& picture);
void applyPanorama(Document& document, const Shared<Picture>& picture);

/// Adds key, fill and rim lights round a box, as seen from a place, under one empty that turns them all. Gives that.
ObjectId addStudioLights(Document& document, const Box& subject, const Vec3& eye);

} // namespace inbetween
