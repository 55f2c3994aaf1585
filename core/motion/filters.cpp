#include "core/motion/filters.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace inbetween {
namespace {

/// The parabola through three values, at a frame.
Vec4 parabolaAt(std::span<const Vec4> signal, const std::array<std::ptrdiff_t, 3>& known, std::ptrdiff_t frame) {
    Vec4 value = Vec4::Zero();
    for (std::size_t index = 0; index < 3; ++index) {
        const std::ptrdiff_t own = known.at(index);
        const std::ptrdiff_t second = known.at((index + 1) % 3);
        const std::ptrdiff_t third = known.at((index + 2) % 3);
        value += static_cast<float>((frame - second) * (frame - third)) /
                 static_cast<float>((own - second) * (own - third)) * signal[own];
    }
    return value;
}

/// What the frames around say that a run of frames should be, if both sides agree on that far better than with the run.
std::optional<std::vector<Vec4>> bridgeOver(std::span<const Vec4> signal, std::ptrdiff_t first, std::ptrdiff_t last,
                                            float least) {
    std::vector<Vec4> bridge;
    for (std::ptrdiff_t frame = first; frame <= last; ++frame) {
        const Vec4 early = parabolaAt(signal, {first - 2, first - 1, last + 1}, frame);
        const Vec4 late = parabolaAt(signal, {first - 1, last + 1, last + 2}, frame);
        const Vec4& value = bridge.emplace_back((early + late) / 2);
        const auto bendAt = [&](std::ptrdiff_t at) {
            return (signal[at - 1] - 2 * signal[at] + signal[at + 1]).norm();
        };
        const float doubt = std::max({(early - late).norm(), bendAt(first - 2) / 2, bendAt(last + 2) / 2});
        // At a corner, such as a landing, going straight on from either side agrees with the value.
        const auto offStraight = [&](std::ptrdiff_t near, std::ptrdiff_t way) {
            return (signal[near] + static_cast<float>((frame - near) * way) * (signal[near] - signal[near - way]) -
                    signal[frame])
                .norm();
        };
        if (std::min({(signal[frame] - value).norm(), offStraight(first - 1, 1), offStraight(last + 1, -1)}) <
            std::max(least, 4 * doubt)) {
            return std::nullopt;
        }
    }
    return bridge;
}

} // namespace

void smoothSignal(std::span<Vec4> signal, float width) {
    const std::vector<Vec4> given(signal.begin(), signal.end());
    const auto reach = static_cast<std::ptrdiff_t>(std::ceil(4 * width));
    for (std::ptrdiff_t frame = 0; frame < std::ssize(given) && width > 0.3F && given.size() > 2; ++frame) {
        Eigen::Matrix3d normal = 1e-12 * Eigen::Matrix3d::Identity();
        Eigen::Matrix<double, 3, 4> sums = Eigen::Matrix<double, 3, 4>::Zero();
        for (std::ptrdiff_t near = std::max<std::ptrdiff_t>(frame - reach, 0);
             near <= std::min(frame + reach, std::ssize(given) - 1); ++near) {
            const double away = static_cast<double>(near - frame) / width;
            const Vec3d powers(1, away, away * away);
            const Vec3d weighted = std::exp(-away * away / 2) * powers;
            normal += weighted * powers.transpose();
            sums += weighted * (given[near] - given[frame]).cast<double>().transpose();
        }
        signal[frame] += (normal.inverse().row(0) * sums).transpose().cast<float>();
    }
}

std::size_t removeSpikes(std::span<Vec4> signal, float least) {
    std::size_t replaced = 0;
    for (const std::ptrdiff_t more : {0, 1}) {
        for (std::ptrdiff_t first = 3; first + more + 3 < std::ssize(signal); ++first) {
            if (const std::optional<std::vector<Vec4>> bridge = bridgeOver(signal, first, first + more, least)) {
                std::ranges::copy(*bridge, signal.begin() + first);
                replaced += bridge->size();
            }
        }
    }
    return replaced;
}

void closeLoop(std::span<Vec4> signal, const Vec4& stride, std::size_t ease) {
    const std::size_t last = signal.size() - 1;
    const Vec4 gap = signal.back() - signal.front() - stride;
    const Vec4 kink = (signal[last] - signal[last - 1]) - (signal[1] - signal[0]);
    const auto span = static_cast<float>(std::clamp<std::size_t>(ease, 2, std::max<std::size_t>(last / 2, 2)));
    // It rises by one over its first frame, and is level and zero again after `span` frames.
    const auto bump = [span](std::size_t frames) {
        const float left = std::max(span - static_cast<float>(frames), 0.0F) / (span - 1);
        return static_cast<float>(frames) * left * left;
    };
    for (std::size_t frame = 0; frame <= last; ++frame) {
        signal[frame] +=
            (bump(frame) + bump(last - frame)) / 2 * kink - static_cast<float>(frame) / static_cast<float>(last) * gap;
    }
}

} // namespace inbetween
