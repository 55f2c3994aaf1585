#include "core/tracking/solver/feature_following.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/image/image_files.h"
#include "core/tracking/solver/patch_template.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include <future>

namespace inbetween {
namespace {

constexpr int flowWindow = 15;
constexpr int flowLevels = 4;
constexpr std::size_t shortestTrack = 5;

/// One frame, made ready for following.
struct GreyFrame {
    GreyFrame(const Footage& footage, int frame) {
        constexpr double longestSide = 1920;
        const Shared<Picture> picture = resolved(footage.frame(frame));
        const Shared<Pixels> pixels = picture->pixels ? picture->pixels : Shared(decode(*picture));
        const cv::_InputArray bytes(pixels->pixels.front().data(), static_cast<int>(4 * pixels->pixels.size()));
        cv::cvtColor(bytes.getMat().reshape(4, pixels->height), grey, cv::COLOR_RGBA2GRAY);
        if (const double share = longestSide / std::max(grey.cols, grey.rows); share < 1) {
            cv::resize(grey, grey, {}, share, share, cv::INTER_AREA);
        }
        cv::GaussianBlur(grey, grey, {5, 5}, 0.8); // Against grain.
        cv::buildOpticalFlowPyramid(grey, pyramid, {flowWindow, flowWindow}, flowLevels);
    }

    /// OpenCV counts from the middle of the top left pixel.
    Vec2 placeOf(const Vec2& pixel) const {
        return (pixel - middle()).cwiseProduct(Vec2(1, -1)) / static_cast<float>(grey.rows);
    }
    Vec2 pixelOf(const Vec2& place) const { return middle() + place.cwiseProduct(Vec2(grey.rows, -grey.rows)); }
    Vec2 middle() const { return Vec2(grey.cols - 1, grey.rows - 1) / 2; }

    cv::Mat grey;
    std::vector<cv::Mat> pyramid;
};

/// A feature that is being followed.
struct Followed {
    Followed(const GreyFrame& from, int frame, const Vec2& pixel)
        : patch(from.grey, pixel), track{frame, {from.placeOf(pixel)}} {}

    /// A frame that is blurred more than the first may not match it. The flow then stands in, for a few frames.
    void moveTo(const GreyFrame& now, const std::optional<Vec2>& flowed) {
        constexpr int mostMisses = 3;
        const PatchTemplate::Match match = flowed ? patch.align(now.grey, *flowed) : PatchTemplate::Match::Gone;
        misses = match == PatchTemplate::Match::Good ? 0 : misses + 1;
        isLost = match == PatchTemplate::Match::Gone || misses > mostMisses;
        track.places.push_back(now.placeOf(patch.centre()));
    }

    FeatureTrack finished() {
        track.places.resize(track.places.size() - misses);
        return std::move(track);
    }

    PatchTemplate patch;
    FeatureTrack track;
    int misses = 0;
    bool isLost = false;
};

/// Pyramidal Lucas-Kanade flow (Bouguet 2001) finds each roughly, and its first patch then exactly.
void advance(std::span<Followed> features, const GreyFrame& before, const GreyFrame& now) {
    if (now.grey.size() != before.grey.size()) {
        throw Error("The frames of the footage are not all of one size.");
    }
    std::vector<cv::Point2f> from;
    for (const Followed& feature : features) {
        from.emplace_back(feature.patch.centre().x(), feature.patch.centre().y());
    }
    std::vector<cv::Point2f> to;
    std::vector<std::uint8_t> found;
    if (!from.empty()) {
        cv::calcOpticalFlowPyrLK(before.pyramid, now.pyramid, from, to, found, cv::noArray(), {flowWindow, flowWindow},
                                 flowLevels, {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 10, 0.15});
    }
    parallelFor(features.size(), 16, [&](std::size_t index) {
        features[index].moveTo(now, found[index] != 0 ? std::optional(Vec2(to[index].x, to[index].y)) : std::nullopt);
    });
}

/// The best corner (Shi and Tomasi 1994) of each cell of a grid that has no feature, so that they are spread evenly.
void addCorners(std::vector<Followed>& features, const GreyFrame& now, int frame) {
    constexpr double cells = 320;
    constexpr double faintest = 4e-5;
    const int side = std::max(static_cast<int>(std::sqrt(static_cast<double>(now.grey.total()) / cells)), 12);
    const int shrink = side > 60 ? 2 : 1;
    cv::Mat strength;
    cv::cornerMinEigenVal(now.pyramid[shrink == 2 ? 2 : 0], strength, 7);
    const auto cover = [&](const Vec2& pixel) {
        const cv::Point centre(static_cast<int>(pixel.x()) / shrink, static_cast<int>(pixel.y()) / shrink);
        cv::circle(strength, centre, side * 3 / 4 / shrink, 0, cv::FILLED);
    };
    std::ranges::for_each(features, [&](const Followed& feature) { cover(feature.patch.centre()); });
    const int margin = (PatchTemplate::radiusFor(now.grey) + 4) / shrink;
    const cv::Rect inside(margin, margin, strength.cols - 2 * margin, strength.rows - 2 * margin);
    for (int top = inside.y; top < inside.br().y; top += side / shrink) {
        for (int left = inside.x; left < inside.br().x; left += side / shrink) {
            double most = 0;
            cv::Point at;
            cv::minMaxLoc(strength(cv::Rect(left, top, side / shrink, side / shrink) & inside), nullptr, &most, nullptr,
                          &at);
            if (const Vec2 pixel(shrink * (left + at.x), shrink * (top + at.y)); most > faintest) {
                features.emplace_back(now, frame, pixel);
                cover(pixel);
            }
        }
    }
}

} // namespace

std::vector<FeatureTrack> followFeatures(const Footage& footage, const ProgressSpan& progress) {
    std::vector<FeatureTrack> tracks;
    std::vector<Followed> features;
    const auto retire = [&](Followed& feature) {
        if (FeatureTrack track = feature.finished();
            track.places.size() >= std::min<std::size_t>(shortestTrack, footage.count())) {
            tracks.push_back(std::move(track));
        }
    };
    const auto load = [&](int frame) {
        return std::async(std::launch::async, [&footage, frame] { return GreyFrame(footage, frame); });
    };
    std::optional<GreyFrame> before;
    std::future<GreyFrame> next = load(0);
    std::size_t mostLately = 0;
    for (int frame = 0; frame < footage.count(); ++frame) {
        progress.reach(frame, footage.count());
        GreyFrame now = next.get();
        next = frame + 1 < footage.count() ? load(frame + 1) : std::future<GreyFrame>();
        advance(features, before.value_or(now), now);
        std::ranges::for_each(features, [&](Followed& feature) { feature.isLost ? retire(feature) : void(); });
        std::erase_if(features, [](const Followed& feature) { return feature.isLost; });
        if (frame % 8 == 0 || 10 * features.size() < 8 * mostLately) {
            addCorners(features, now, frame);
            mostLately = features.size();
        }
        before = std::move(now);
    }
    std::ranges::for_each(features, retire);
    return tracks;
}

FeatureTrack followFeature(const Footage& footage, int frame, const Vec2& place) {
    constexpr int furthest = 240;
    const GreyFrame start(footage, frame);
    const auto followed = [&](int step) {
        Followed feature(start, frame, start.pixelOf(place));
        GreyFrame before = start;
        for (int at = frame + step;
             at >= 0 && at < footage.count() && std::abs(at - frame) <= furthest && !feature.isLost; at += step) {
            GreyFrame now(footage, at);
            advance({&feature, 1}, before, now);
            before = std::move(now);
        }
        return feature.finished().places;
    };
    const std::vector<Vec2> earlier = followed(-1);
    const std::vector<Vec2> later = followed(1);
    FeatureTrack track{frame + 1 - static_cast<int>(earlier.size()), {earlier.rbegin(), earlier.rend() - 1}};
    track.places.insert(track.places.end(), later.begin(), later.end());
    return track.places.size() >= shortestTrack
               ? track
               : throw Error("Nothing there can be followed. Choose a corner or a spot.");
}

} // namespace inbetween
