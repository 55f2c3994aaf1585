#pragma once

#include "core/document/document.h"

namespace inbetween {

enum class Surroundings : std::uint8_t { Automatic, Studio, Colour };

/// The light that comes from all around.
struct World {
    Surroundings surroundings = Surroundings::Automatic;
    Colour colour{Vec3(0.25F, 0.3F, 0.4F)};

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

    float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }

    static Schema describe();
};

/// A project with its settings and one clip, and nothing else.
Document emptyDocument();

const Output& outputOf(const Document& document);

} // namespace inbetween
