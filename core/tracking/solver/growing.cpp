#include "core/tracking/solver/growing.h"

namespace inbetween {

double toleranceOf(const Reconstruction& scene) {
    return std::max(4 * scene.errorAtShare(0.5), 1.0);
}

void adjustAll(Reconstruction& scene, Adjustment adjustment) {
    scene.triangulate();
    scene.judgePoints();
    adjustment.tolerance = toleranceOf(scene);
    adjustBundle(scene, adjustment);
    scene.triangulate();
    scene.judgePoints();
}

void addView(Reconstruction& scene, int frame) {
    const auto nearest =
        std::ranges::min_element(scene.views, {}, [&](const auto& own) { return std::abs(own.first - frame); });
    const Reconstruction::View start = nearest->second;
    scene.views[frame] = start;
    for (const double tolerance : {20.0, 1.0}) {
        adjustBundle(scene, {.views = {frame}, .points = false, .iterations = 6, .tolerance = tolerance});
    }
}

void grow(Reconstruction& scene, std::vector<int> keyframes, const Adjustment& whole, const ProgressSpan& progress,
          double hopeless) {
    constexpr std::size_t localViews = 3;
    const int first = scene.views.begin()->first;
    const int last = scene.views.rbegin()->first;
    std::erase_if(keyframes, [&](int frame) { return scene.views.contains(frame); });
    std::ranges::stable_sort(keyframes, {}, [&](int frame) { return frame >= first ? frame : 2 * (1 << 24) - frame; });
    std::size_t adjusted = scene.views.size();
    for (std::size_t index = 0; index < keyframes.size(); ++index) {
        progress.reach(index, keyframes.size());
        const int frame = keyframes[index];
        addView(scene, frame);
        scene.triangulate(frame);
        if (frame > first && frame < last) {
            ++adjusted;
        } else if (2 * scene.views.size() > 3 * adjusted) {
            adjustAll(scene, {.focalLength = whole.focalLength, .coefficients = whole.coefficients, .iterations = 4});
            adjusted = scene.views.size();
            if (scene.errorAtShare(0.5) > hopeless) {
                return;
            }
        } else {
            const std::span latest = std::span(keyframes).first(index + 1).last(std::min(index + 1, localViews));
            adjustBundle(scene, {.views = {latest.begin(), latest.end()}, .iterations = 2});
        }
    }
    adjustAll(scene, whole);
}

} // namespace inbetween
