#include "core/tracking/solver/initial_views.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/tracking/solver/bundle_adjustment.h"

#include <opencv2/calib3d.hpp>

namespace inbetween {
namespace {

constexpr std::size_t fewestShared = 12;

/// Where the tracks that two frames share lie in each, with Y down as OpenCV has it.
struct Correspondences {
    Correspondences(std::span<const FeatureTrack> tracks, int one, int other, double focalLength = 1) {
        for (const FeatureTrack& track : tracks) {
            if (track.shows(one) && track.shows(other)) {
                from.emplace_back(track.at(one).x() / focalLength, -track.at(one).y() / focalLength);
                to.emplace_back(track.at(other).x() / focalLength, -track.at(other).y() / focalLength);
            }
        }
    }

    std::size_t size() const { return from.size(); }
    /// How far this share of them lie from where a homography puts them.
    double gapAtShare(double share, const cv::Mat& homography = cv::Mat::eye(3, 3, CV_64F)) const {
        std::vector<cv::Point2d> moved;
        cv::perspectiveTransform(from, moved, homography);
        std::vector<double> gaps(size());
        std::ranges::transform(moved, to, gaps.begin(),
                               [](const auto& one, const auto& other) { return cv::norm(one - other); });
        const auto place = gaps.begin() + std::lround(share * static_cast<double>(size() - 1));
        std::ranges::nth_element(gaps, place);
        return *place;
    }

    std::vector<cv::Point2d> from;
    std::vector<cv::Point2d> to;
};

/// What no homography explains is depth. A plane has none of that, and is then best seen from far apart.
double depthShown(const Correspondences& pairs) {
    const cv::Mat homography = cv::findHomography(pairs.from, pairs.to, cv::LMEDS);
    const double spread = homography.empty() ? 0 : pairs.gapAtShare(0.65, homography) + 0.01 * pairs.gapAtShare(0.5);
    return spread * std::sqrt(static_cast<double>(pairs.size()));
}

std::span<const int> widestRun(std::span<const FeatureTrack> tracks, std::span<const int> keyframes) {
    std::span<const int> best = keyframes.first(2);
    double most = 0;
    for (std::size_t first = 0; first + 1 < keyframes.size(); first += 1 + keyframes.size() / 24) {
        const std::size_t atStart = Correspondences(tracks, keyframes[first], keyframes[first + 1]).size();
        std::size_t last = first + 1;
        while (last + 1 < keyframes.size() && Correspondences(tracks, keyframes[first], keyframes[last + 1]).size() >=
                                                  std::max(atStart * 2 / 5, fewestShared)) {
            ++last;
        }
        for (const std::size_t end : {(first + last + 1) / 2, last}) { // The camera may have come back by the last.
            if (const double own = depthShown({tracks, keyframes[first], keyframes[end]}); own > most) {
                most = own;
                best = keyframes.subspan(first, end + 1 - first);
            }
        }
    }
    return best;
}

Reconstruction::View viewOf(const cv::Matx33d& rotation, const cv::Vec3d& shift) {
    const Mat3d flip = Vec3d(1, -1, -1).asDiagonal();
    const Mat3d own = flip * Mat3d::Map(rotation.val).transpose() * flip;
    Reconstruction::View view{.centre = -(own.transpose() * flip * Vec3d::Map(shift.val)).normalized()};
    view.setRotation(own);
    return view;
}

/// From the essential matrix (Nistér 2004), and from a homography (Malis and Vargas 2007).
std::vector<Reconstruction::View> motionsBetween(const Correspondences& pairs, double pixel) {
    std::vector<Reconstruction::View> motions;
    const cv::Mat identity = cv::Mat::eye(3, 3, CV_64F);
    cv::Mat fits;
    if (const cv::Mat essential =
            cv::findEssentialMat(pairs.from, pairs.to, identity, cv::RANSAC, 0.999, 1.5 * pixel, 300, fits);
        essential.rows >= 3) {
        cv::Mat rotation;
        cv::Mat shift;
        cv::recoverPose(essential.rowRange(0, 3), pairs.from, pairs.to, identity, rotation, shift, 1e4, fits);
        motions.push_back(viewOf(rotation, shift));
    }
    if (const cv::Mat homography = cv::findHomography(pairs.from, pairs.to, cv::LMEDS); !homography.empty()) {
        std::vector<cv::Mat> rotations;
        std::vector<cv::Mat> shifts;
        std::vector<cv::Mat> normals;
        cv::decomposeHomographyMat(homography, identity, rotations, shifts, normals);
        const cv::Scalar middle = cv::mean(pairs.from);
        for (std::size_t index = 0; index < rotations.size(); ++index) {
            if (cv::Vec3d(normals[index]).dot({middle[0], middle[1], 1}) > 0) {
                motions.push_back(viewOf(rotations[index], shifts[index]));
            }
        }
    }
    std::erase_if(motions, [](const auto& view) { return !view.centre.allFinite() || !view.turn.allFinite(); });
    return motions;
}

/// It has the views at both ends of the run.
void fillRun(Reconstruction& scene, std::span<const int> run, bool isKnown) {
    constexpr std::size_t mostViews = 5;
    scene.triangulate();
    const std::size_t count = std::min(run.size(), mostViews);
    for (std::size_t step = 1; step + 1 < count; ++step) {
        const int frame = run[step * (run.size() - 1) / (count - 1)];
        scene.views[frame] = std::prev(scene.views.lower_bound(frame))->second;
        adjustBundle(scene, {.views = {frame}, .points = false, .tolerance = 30});
    }
    for (const double tolerance : {3.0, 1.0}) {
        scene.triangulate();
        scene.judgePoints();
        adjustBundle(scene, {.focalLength = !isKnown, .iterations = 8, .tolerance = tolerance});
    }
    scene.triangulate();
    scene.judgePoints();
}

} // namespace

std::vector<int> chooseKeyframes(std::span<const FeatureTrack> tracks, int frames) {
    constexpr double widestMove = 0.08;
    const int longestGap = std::max(frames / 20, 1);
    std::vector<int> keyframes{0};
    std::size_t atKeyframe = Correspondences(tracks, 0, 0).size();
    for (int frame = 1; frame < frames; ++frame) {
        if (Correspondences(tracks, frame - 1, frame).size() < fewestShared) {
            throw Error(
                "Too little can be followed from frame %1 to frame %2 of the footage. It may be a cut, a blur or "
                "a blank view, or be masked.",
                frame, frame + 1);
        }
        const Correspondences next(tracks, keyframes.back(), frame + 1);
        if (next.size() < std::max(atKeyframe * 2 / 3, fewestShared) || frame - keyframes.back() >= longestGap ||
            next.gapAtShare(0.5) > widestMove) {
            keyframes.push_back(frame);
            atKeyframe = Correspondences(tracks, frame, frame).size();
        }
    }
    return keyframes;
}

Reconstruction startMoving(const Reconstruction& blank, std::span<const int> keyframes, bool isKnown) {
    const std::span<const int> run = widestRun(blank.tracks, keyframes);
    std::vector<Reconstruction> tries;
    for (const double factor : isKnown ? std::vector{1.0} : std::vector{1.0, 0.6, 1.8}) {
        const double focalLength = factor * blank.lens[0];
        const Correspondences pairs(blank.tracks, run.front(), run.back(), focalLength);
        for (const Reconstruction::View& motion : motionsBetween(pairs, 1 / (blank.pixels * focalLength))) {
            tries.push_back(blank);
            tries.back().lens[0] = focalLength;
            tries.back().views = {{run.front(), {}}, {run.back(), motion}};
        }
    }
    parallelFor(tries.size(), 1, [&](std::size_t index) { fillRun(tries[index], run, isKnown); });
    std::erase_if(tries, [](const Reconstruction& own) { return !own.hasPlausibleLens(); });
    return tries.empty() ? blank : std::ranges::min(tries, {}, &Reconstruction::cappedCost);
}

} // namespace inbetween
