#pragma once

#include "core/image/image.h"
#include "tests/support/support.h"

#include <functional>

namespace inbetween {

/// Runs ffmpeg, and throws an Error if it fails.
void runFfmpeg(std::vector<std::string> arguments);

/// The most levels by which two pictures differ in any colour. They must be of one size.
int levelsApart(const Pixels& one, const Pixels& other);
double peakSignalToNoise(const Pixels& one, const Pixels& other);

/// A hand-held shot of a yard, which Inbetween rendered from a camera that is known.
std::filesystem::path yardFootage();
struct KnownCamera {
    std::vector<Vec3> positions;
    float focalLength;
};
KnownCamera yardCamera();
/// The worst gap after the best turn, scale and shift, as a share of the true path's length.
float pathError(std::span<const Vec3> found, std::span<const Vec3> truth);

/// A MERL table of a metal with the GGX distribution, Smith's shadowing and Schlick's reflectance.
std::string ggxTable(const Vec3& colour, double roughness, const Vec3& matt = Vec3::Zero());

} // namespace inbetween
