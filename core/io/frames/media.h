#pragma once

#include "core/animation/sound.h"
#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/rate.h"
#include "core/image/footage.h"
#include "core/reflectance/measured_brdf.h"

#include <filesystem>

namespace inbetween {

// Sound and video are decoded by the ffmpeg program. A failure throws an Error that names the file and the cause.

constexpr int longestSound = 3600; ///< Seconds. The rest is silent.
constexpr int longestFootage = 60;

/// Only a file that can be decoded is taken.
Sound readSound(const std::filesystem::path& path, const Progress& progress);
Waveform decodeSound(const Sound& sound, const Progress& progress);

/// A MERL table, with the Physical model fitted to it.
Shared<MeasuredBrdf> readMeasuredBrdf(const std::filesystem::path& path);

/// A picture as it is, or a video as a JPEG of at most 720 pixels a side for each frame at `rate`.
Shared<Footage> readFootage(const std::filesystem::path& path, const Rate& rate, const Progress& progress,
                            Warnings& warnings);

} // namespace inbetween
