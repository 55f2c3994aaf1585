#pragma once

#include "core/document/document.h"
#include "core/evaluate/frame.h"

namespace inbetween {

// How the strengths of other programs' lamps relate to `Light::intensity`, which is in watts per steradian, or for a
// sun in watts per square metre.

/// By which glTF's candelas and lux become watts, as Blender converts them.
constexpr float lumensPerWatt = 683;

/// The intensity of a lamp to which Blender gives a power or a strength of 1.
constexpr float intensityOfBlenderWatt(LightType type) {
    if (type == LightType::Sun) {
        return 1;
    }
    return type == LightType::Area ? 0.25F : 1 / (4 * pi);
}

/// How far a lamp is from what it lights: the middle of the scene, or its surroundings if it stands near that.
float distanceToSubject(const Frame& frame, const Vec3& lamp);

/// What the lights together shed on the middle of the scene, at its start.
float irradianceOfSubject(const Document& document);

/// With its keys.
void scaleIntensity(Document& document, ObjectId light, float factor);

/// For lamps that their file fades by another power of distance than 2, and whose intensity is given at one metre.
void matchLampDecays(Document& document, const std::map<ObjectId, int>& powers);

} // namespace inbetween
