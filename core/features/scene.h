#pragma once

#include "core/document/document.h"
#include "core/image/picture.h"

namespace inbetween {

enum class Surroundings : std::uint8_t { Automatic, Studio, Colour, Picture };

/// The light that comes from all around.
struct World {
    Surroundings surroundings = Surroundings::Automatic;
    Colour colour{Vec3(0.25F, 0.3F, 0.4F)};

    Texture picture{};
    float strength = 1;
    float turn = 0;

    bool usesPicture() const { return surroundings == Surroundings::Picture; }
    bool usesColour() const { return surroundings == Surroundings::Colour; }

    static Schema describe();
};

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

    Look look() const { return {tone, exposure}; }
    /// Takes from another the settings that may differ from frame to frame.
    void takeKeyable(const Output& other) {
        tone = other.tone;
        exposure = other.exposure;
        shutter = other.shutter;
    }

    float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }

    static Schema describe();
};

/// A project with its settings and one clip, and nothing else.
Document emptyDocument();

const Output& outputOf(const Document& document);

} // namespace inbetween
