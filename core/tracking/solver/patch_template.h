#pragma once

#include "core/math/types.h"

#include <opencv2/core/mat.hpp>

#include <vector>

namespace inbetween {

/// A feature as it first looked. Finding that in each later frame, under an affine warp and any change of exposure,
/// keeps a track from drifting as flow from frame to frame does. The alignment is inverse compositional (Baker and
/// Matthews 2004).
class PatchTemplate {
public:
    enum class Match : std::uint8_t { Good, Poor, Gone };

    static int radiusFor(const cv::Mat& grey) { return std::min(grey.rows, grey.cols) < 500 ? 7 : 10; }

    PatchTemplate(const cv::Mat& grey, const Vec2& pixel);

    Vec2 centre() const { return warp_.translation(); }
    /// After a poor match it stays at the guess. It is gone once it leaves the picture, or is too stretched to trust.
    Match align(const cv::Mat& grey, const Vec2& guess);

private:
    using Parameters = Eigen::Matrix<float, 6, 1>;

    /// With a mean of 0 and a length of 1. Empty if any of it lies outside.
    Eigen::VectorXf sampled(const cv::Mat& grey, const Eigen::Affine2f& warp) const;

    int radius_;
    Eigen::Affine2f warp_;
    Eigen::VectorXf levels_;
    Eigen::Matrix<float, 6, Eigen::Dynamic, Eigen::RowMajor>
        stepFor_; ///< Takes the difference of two patches to a change of warp.
};

} // namespace inbetween
