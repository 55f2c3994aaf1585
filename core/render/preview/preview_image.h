#pragma once

#include "core/image/tone.h"
#include "core/render/scene/film.h"

namespace inbetween {

/// How far along a frame's picture is. Each replaces those before it.
enum class PreviewQuality : std::uint8_t { None, Coarse, Draft, Fair, Final };

/// A picture that the preview has made.
struct PreviewImage {
    LightImage image;
    Eigen::AlignedBox2f region; ///< The part of the whole picture that it covers, from 0 to 1.
    Look look;
    PreviewQuality quality;
    int samples; ///< For each of its own pixels.
    double seconds;
    bool denoised;
    double time; ///< In the clip.
};

} // namespace inbetween
