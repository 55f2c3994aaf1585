#include "core/tracking/solver/patch_template.h"

#include <Eigen/SVD>

namespace inbetween {

PatchTemplate::PatchTemplate(const cv::Mat& grey, const Vec2& pixel)
    : radius_(radiusFor(grey)), warp_(Eigen::Translation2f(pixel)), levels_(sampled(grey, warp_)) {
    const auto slopeAlong = [&](const Vec2& way) -> Eigen::VectorXf {
        const Eigen::VectorXf ahead = sampled(grey, warp_ * Eigen::Translation2f(way / 2));
        const Eigen::VectorXf behind = sampled(grey, warp_ * Eigen::Translation2f(-way / 2));
        return ahead.size() == behind.size() ? Eigen::VectorXf(ahead - behind) : Eigen::VectorXf();
    };
    const Eigen::VectorXf alongX = slopeAlong(Vec2::UnitX());
    const Eigen::VectorXf alongY = slopeAlong(Vec2::UnitY());
    if (alongX.size() == 0 || alongY.size() == 0) {
        levels_ = {};
        return;
    }
    const int side = 2 * radius_ + 1;
    Eigen::Matrix<float, 6, Eigen::Dynamic, Eigen::RowMajor> descent(6, levels_.size());
    for (int index = 0; index < levels_.size(); ++index) {
        const Vec2 offset = Vec2(index % side - radius_, index / side - radius_) / static_cast<float>(radius_);
        descent.col(index) << alongX[index] * offset, alongY[index] * offset, alongX[index], alongY[index];
    }
    Eigen::Matrix<float, 6, 6> hessian = descent.lazyProduct(descent.transpose());
    // A lone corner looks alike at any scale, so the stretch is damped.
    hessian.diagonal().head<4>().array() += 0.02F * hessian.diagonal().tail<2>().mean();
    hessian.diagonal().array() += 1e-9F;
    stepFor_ = Eigen::Matrix<float, 6, 6>(hessian.inverse()).lazyProduct(descent);
}

Eigen::VectorXf PatchTemplate::sampled(const cv::Mat& grey, const Eigen::Affine2f& warp) const {
    const Vec2 reach = warp.linear().cwiseAbs() * Vec2::Constant(static_cast<float>(radius_));
    const Eigen::AlignedBox2f picture(reach, Vec2(grey.cols - 1.01F, grey.rows - 1.01F) - reach);
    if (!warp.matrix().allFinite() || !picture.contains(Vec2(warp.translation()))) {
        return {};
    }
    Eigen::VectorXf levels((2 * radius_ + 1) * (2 * radius_ + 1));
    float* level = levels.data();
    const auto stride = static_cast<std::ptrdiff_t>(grey.step);
    for (int y = -radius_; y <= radius_; ++y) {
        Vec2 place = warp * Vec2(-radius_, y);
        for (int x = -radius_; x <= radius_; ++x, place += warp.linear().col(0)) {
            const int column = static_cast<int>(place.x());
            const int row = static_cast<int>(place.y());
            const float across = place.x() - static_cast<float>(column);
            const auto along = [&](const std::uint8_t* own) {
                return static_cast<float>(own[0]) + across * static_cast<float>(own[1] - own[0]);
            };
            const std::uint8_t* corner = grey.data + row * stride + column;
            const float upper = along(corner);
            *level++ = upper + (place.y() - static_cast<float>(row)) * (along(corner + stride) - upper);
        }
    }
    levels.array() -= levels.mean();
    return levels.normalized();
}

PatchTemplate::Match PatchTemplate::align(const cv::Mat& grey, const Vec2& guess) {
    constexpr float leastCorrelation = 0.85F;
    constexpr float furthestFromGuess = 3;
    constexpr float mostStretch = 1.6F;
    warp_.translation() = guess;
    Eigen::Affine2f warp = warp_;
    float correlation = 0;
    for (int round = 0; round < 10; ++round) {
        const Eigen::VectorXf now = sampled(grey, warp);
        if (now.size() == 0 || levels_.size() == 0) {
            return Match::Gone;
        }
        correlation = now.dot(levels_);
        const Parameters step = stepFor_.lazyProduct(Eigen::VectorXf(now / std::max(correlation, 0.5F) - levels_));
        Eigen::Affine2f change(Eigen::Translation2f(step.tail<2>()));
        change.linear() += step.head<4>().reshaped<Eigen::RowMajor>(2, 2) / static_cast<float>(radius_);
        warp = warp * change.inverse();
        if (step.norm() < 0.08F) {
            break;
        }
    }
    if (!(correlation > leastCorrelation) || !((warp.translation() - guess).norm() < furthestFromGuess)) {
        return Match::Poor;
    }
    warp_ = warp;
    const Vec2 stretches = Eigen::JacobiSVD<Eigen::Matrix2f>(warp.linear()).singularValues();
    return stretches.x() < mostStretch && stretches.y() > 1 / mostStretch ? Match::Good : Match::Gone;
}

} // namespace inbetween
