#include "core/tracking/solver/camera_solving.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/tracking/solver/model_selection.h"

namespace inbetween {
namespace {

/// Takes no distortion that the picture would not show, and a second coefficient only for a strong one.
void refineLens(Reconstruction& scene, Adjustment& whole, double aspect) {
    const double corner = std::hypot(aspect, 1) / 2;
    const double shift = std::abs(scene.lens[1]) * std::pow(corner / scene.lens[0], 2) * corner * scene.pixels;
    whole.coefficients = static_cast<int>(shift > 1.5) + static_cast<int>(shift > 15);
    scene.lens[1] = whole.coefficients == 0 ? 0 : scene.lens[1];
    adjustAll(
        scene,
        {.focalLength = whole.focalLength, .coefficients = whole.coefficients, .iterations = 20, .leastGain = 1e-5});
}

/// A camera that only slides, or stands still, fits any focal length. So one that is a tenth out must fit worse.
bool showsFocalLength(Reconstruction scene, Adjustment whole) {
    whole.tolerance = toleranceOf(scene);
    const double best = adjustBundle(scene, {.iterations = 0, .tolerance = whole.tolerance});
    constexpr double longer = 1.1;
    scene.lens[0] *= longer;
    for (auto& [frame, view] : scene.views) {
        view.turn.head<2>() /= scene.isTripod ? longer : 1;
    }
    scene.triangulate();
    whole.focalLength = false;
    whole.leastGain = 1e-4;
    return adjustBundle(scene, whole) > 1.02 * best + 1e-4 * static_cast<double>(scene.points.size());
}

void addOtherViews(Reconstruction& scene, int frames) {
    std::vector<Reconstruction::View> views(frames);
    parallelShares(frames, 1, [&](std::size_t begin, std::size_t end) {
        Reconstruction own = scene;
        for (int frame = static_cast<int>(begin); frame < static_cast<int>(end); ++frame) {
            const bool isKeyframe = own.views.contains(frame);
            isKeyframe ? void() : addView(own, frame);
            views[frame] = own.views.at(frame);
            own.views.erase(isKeyframe ? -1 : frame);
        }
    });
    for (int frame = 0; frame < frames; ++frame) {
        scene.views[frame] = views[frame];
    }
    scene.triangulate();
    scene.judgePoints();
}

SolvedView checkedView(const Reconstruction& scene, int frame, double mostError) {
    constexpr int fewestPoints = 6;
    const Reconstruction::View& view = scene.views.at(frame);
    double squares = 0;
    int fitting = 0;
    int seen = 0;
    int carried = 0; // Without these, the frame would be tied to none before it.
    for (const auto& [index, point] : scene.points) {
        if (const FeatureTrack& track = scene.tracks[index]; track.shows(frame)) {
            squares += point.isInlier ? scene.residualOf(view, point, track.at(frame)).squaredNorm() : 0;
            fitting += point.isInlier ? 1 : 0;
            carried += point.isInlier && track.shows(std::max(frame - 1, 0)) ? 1 : 0;
            ++seen;
        }
    }
    const double error = std::sqrt(squares / std::max(fitting, 1));
    if (carried < std::max(fewestPoints, fitting / 5) || fitting < seen / 5 || !(error < 2.5 * mostError)) {
        throw Error("No camera fits frame %1 of the footage. It may be a cut. If not, mask what moves there, or add "
                    "tracks on what does not.",
                    frame + 1);
    }
    return {view.centre.cast<float>(), Quat(Mat3(view.rotation().transpose().cast<float>())),
            static_cast<float>(scene.lens[0] * view.zoom), static_cast<float>(error)};
}

CameraSolution solutionOf(const Reconstruction& scene, double mostError) {
    constexpr double leastParallax = 6; // Pixels.
    CameraSolution solution{{},
                            std::vector<std::optional<SolvedPoint>>(scene.tracks.size()),
                            {static_cast<float>(scene.lens[1]), static_cast<float>(scene.lens[2])},
                            scene.isTripod};
    for (const auto& [frame, view] : scene.views) {
        solution.views.push_back(checkedView(scene, frame, mostError));
    }
    double nearest = 0;
    std::ranges::for_each(scene.points, [&](const auto& own) {
        nearest = std::max(nearest, own.second.isInlier && scene.parallaxOf(own.first) > leastParallax
                                        ? own.second.inverseDepth()
                                        : 0);
    });
    for (const auto& [index, point] : scene.points) {
        const double depth = nearest > 0 ? 1 / std::max(point.inverseDepth(), nearest / 1000) : 10;
        if (point.isInlier) {
            solution.points[index] = {(point.anchor + depth * point.direction(scene.lens[0])).cast<float>(),
                                      static_cast<float>(point.error), scene.parallaxOf(index) > leastParallax};
        }
    }
    return solution;
}

} // namespace

CameraSolution solveCamera(const SolvingJob& job, const ProgressSpan& progress) {
    if (job.frames < 3) {
        throw Error("Tracking takes a video. To match a photograph, lay lines along its edges.");
    }
    const bool isKnown = job.focalLength.has_value();
    const double pixels = job.size.y();
    const double usualFocalLength = 0.9 * job.size.maxCoeff() / pixels;
    const double mostError = std::max(job.size.minCoeff() / 720.0, 0.8);
    const Reconstruction blank{job.tracks, pixels, {}, {}, {isKnown ? *job.focalLength : usualFocalLength, 0, 0}};
    Adjustment whole{.focalLength = !isKnown, .coefficients = 1};
    Reconstruction scene = fitCamera(blank, job.frames, whole, progress.part(0, 0.7));
    std::vector<FeatureTrack> others;
    chooseSet(scene, blank, others, job.frames, whole);
    refineLens(scene, whole, job.size.x() / pixels);
    if (const double error = scene.errorAtShare(0.5); !(error < mostError)) {
        throw Error(
            "No camera fits the footage: half of its tracks miss by over %1 pixels. Too much of it may move, or "
            "it may be warped by a stabiliser or a slow shutter.",
            std::round(10 * std::min(error, 99.0)) / 10);
    }
    progress.reach(8, 10);
    if (!isKnown && (!scene.hasPlausibleLens() || !showsFocalLength(scene, whole))) {
        throw Error("The camera turns too little to show its focal length. Type that in and solve with it, or match "
                    "the camera by lines.");
    }
    addOtherViews(scene, job.frames);
    return solutionOf(scene, mostError);
}

} // namespace inbetween
