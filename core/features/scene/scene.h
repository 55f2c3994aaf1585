#pragma once

#include "core/base/translation.h"
#include "core/document/document.h"
#include "core/features/framework/staging.h"
#include "core/image/picture.h"

#include <array>
#include <cmath>
#include <string_view>

namespace inbetween {

enum class Surroundings : std::uint8_t { Automatic, Studio, Colour, Picture, Sky };

/// The light that comes from all around.
struct World {
    Surroundings surroundings = Surroundings::Automatic;
    Colour colour{Vec3(0.25F, 0.3F, 0.4F)};

    Texture picture{};
    float strength = 1;
    float turn = 0;
    float fog = 0; ///< Scatterings for each metre.
    float fogTop = 8;
    float fogGlare = 0.4F; ///< The mean cosine of a turn.
    Colour fogColour = Colour::grey(0.9F);
    Colour zenith{Vec3(0.16F, 0.33F, 0.72F)};
    Colour horizon{Vec3(0.74F, 0.78F, 0.82F)};

    bool hasFog() const { return fog > 0; }
    bool usesPicture() const { return surroundings == Surroundings::Picture; }
    bool usesSky() const { return surroundings == Surroundings::Sky; }
    bool hasStrength() const { return usesPicture() || usesSky(); }
    bool usesColour() const { return surroundings == Surroundings::Colour; }

    /// A sky reaches the frame as a picture.
    void addTo(Scenery& scenery, const Staging& object) const;
    static Schema describe();
};

enum class Method : std::uint8_t { Realistic, Caustics, Draft, Clay, Classic, Toon };

/// What each is good for.
inline constexpr std::array<std::string_view, 6> methodCaptions{
    translatable("For final frames: Realistic"),
    translatable("For light through glass and water: Caustics"),
    translatable("For quick bounced light: Draft"),
    translatable("For judging motion: Clay"),
    translatable("For sharp mirrors and shadows: Classic"),
    translatable("For flat bands and outlines: Toon")};

/// How frames are rendered.
struct Output {
    static constexpr int largestSide = 16384;
    static constexpr int mostSamples = 1 << 20;
    static constexpr int mostBounces = 64;

    ObjectId camera{}; ///< When null or gone, the first camera.
    int width = 1280;
    int height = 720;
    int samples = 16;
    int bounces = 4;
    bool denoise = true;
    Tone tone = Tone::Plain;
    bool transparent = false;
    bool lightCache = true;
    float noiseLimit = 0.005F;
    float fireflyLimit = 20;
    float exposure = 0;
    float shutter = 0; ///< Frames.
    Method method = Method::Realistic;
    int bands = 3;
    float inkWidth = 3; ///< Pixels, in a picture of 720 lines.
    Colour ink = Colour::grey(0.005F);

    bool followsPaths() const { return method == Method::Realistic || method == Method::Caustics; }
    bool bouncesLight() const { return followsPaths() || method == Method::Draft; }
    bool isToon() const { return method == Method::Toon; }
    /// The toon look's level for a light that falls at an angle with this cosine. The shade starts a little early, so
    /// that it hides the jagged shadows of a smooth mesh's own faces.
    float banded(float cosine) const {
        const auto steps = static_cast<float>(bands - 1);
        return std::ceil(std::clamp((cosine - 0.12F) / 0.88F, 0.0F, 1.0F) * steps) / steps;
    }
    /// The outline's width, over the picture's height.
    float inkShare() const { return inkWidth / 720; }

    Look look() const { return {tone, exposure}; }
    /// Takes from another the settings that may differ from frame to frame.
    void takeKeyable(const Output& other) {
        tone = other.tone;
        exposure = other.exposure;
        shutter = other.shutter;
        bands = other.bands;
        inkWidth = other.inkWidth;
        ink = other.ink;
    }

    float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }

    void addTo(Scenery& scenery, const Staging& object) const;
    static Schema describe();
};

/// A project with its settings and one clip, and nothing else.
Document emptyDocument();

const Output& outputOf(const Document& document);

} // namespace inbetween
