#pragma once

#include "core/io/export/exported_clip.h"

namespace inbetween {

/// Keys as glTF has them.
struct TrackSampler {
    std::string interpolation = "LINEAR";
    std::vector<double> times{};
    Eigen::MatrixXf values{}; ///< A column for each key; for a cubic, three: the slope in, the value and the slope out.
    float angleTolerance = 0; ///< Radians, for a rotation that was baked.

    bool isCubic() const { return interpolation == "CUBICSPLINE"; }
};

/// The curves' own keys, if glTF can express them together. A curve that is null, or has no keys, holds its `stored`
/// value.
std::optional<TrackSampler> samplerOfKeys(std::span<const Curve* const> curves, const Eigen::VectorXf& stored,
                                          const ExportedClip& clip);

/// The fewest straight keys that halving finds, for a column of values at each of some times of a clip. `weights` says
/// how much an error in each row counts, and their sum stays within `tolerance`.
TrackSampler bakedSampler(const Eigen::MatrixXf& values, std::span<const double> times, const ExportedClip& clip,
                          const Eigen::VectorXf& weights, float tolerance);

/// The same for quaternions, to an angle. No span turns far, since not every player blends them along the arc.
TrackSampler bakedRotations(Eigen::MatrixXf values, std::span<const double> times, const ExportedClip& clip,
                            float tolerance);

} // namespace inbetween
