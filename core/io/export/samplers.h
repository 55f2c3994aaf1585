#pragma once

#include "core/document/document.h"
#include "core/io/export/model_export.h"

namespace inbetween {

/// The part of a clip that is exported.
struct ExportedClip {
    ExportedClip(const Document& document, ClipId clip, const ModelExport& job, Warnings& leftOut);

    ClipId id;
    double first;
    double last;
    double shift = 0;          ///< Added to each time.
    std::vector<double> times; ///< At which to bake: several for each frame, each key's, and just before each step.
};

/// Keys as glTF has them.
struct TrackSampler {
    std::string interpolation = "LINEAR";
    std::vector<float> times{};
    Eigen::MatrixXf values{}; ///< A column for each key; for a cubic, three: the slope in, the value and the slope out.

    bool isCubic() const { return interpolation == "CUBICSPLINE"; }
};

/// The curves' own keys, if glTF can express them together. A curve that is null, or has no keys, holds its `stored`
/// value.
std::optional<TrackSampler> samplerOfKeys(std::span<const Curve* const> curves, const Eigen::VectorXf& stored,
                                          const ExportedClip& clip);

/// The fewest straight keys that halving finds, for a column of values at each of a clip's times. `weights` says how
/// much an error in each row counts, and their sum stays within `tolerance`.
TrackSampler bakedSampler(const Eigen::MatrixXf& values, const ExportedClip& clip, const Eigen::VectorXf& weights,
                          float tolerance);

/// The same for quaternions, to an angle. No span turns far, since not every player blends them along the arc.
TrackSampler bakedRotations(Eigen::MatrixXf values, const ExportedClip& clip, float tolerance);

} // namespace inbetween
