#include "core/features/footage/plate.h"
#include "core/features/footage/tracking.h"
#include "core/io/video/tracker.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"
#include "core/tracking/vanishing_points.h"
#include "tests/support/catch.h"
#include "tests/support/footage.h"
#include "tests/support/studio.h"

#include <iostream>

namespace inbetween {
namespace {

/// Tracks of known points, with a third of a pixel of noise.
struct KnownShoot {
    static constexpr int frames = 40;
    static constexpr int height = 720;

    /// Some of the points are on one rigid thing that moves.
    CameraSolution solve(bool isFlat = false, std::optional<float> focalLength = {}) const {
        const Vec3 middle(0, 1.6F, 6);
        RandomValues random;
        TrackerRequest request{TrackerRequest::Task::Solve, {"", {}, frames, 1280, height}, 24, {}, focalLength};
        for (int index = 0; index < 400; ++index) {
            const bool moves = index % 5 < movingFifths;
            const Vec3 start =
                moves ? Vec3(Vec3(-1, 0.6F, 0) + random.vector(0.5F))
                      : Vec3(random.number(-7, 7), isFlat ? 0 : random.number(0, 2.5F), random.number(-8, 2));
            const float distance = index % 5 < farFifths ? 3000 : 1;
            FeatureTrack& track = request.tracks.emplace_back();
            for (int frame = 0; frame < frames; ++frame) {
                const float share = static_cast<float>(frame) / (frames - 1);
                const Vec3 point = distance * (start - middle) + middle +
                                   (moves ? Vec3(2 * share, 0.3F * std::sin(7 * share), share * share) : Vec3::Zero());
                const Vec3 own = poseAt(share).inverse() * point;
                const Vec2 place = lensAt(share).placeOf(own) + random.vector(0.5F / height).head<2>();
                if (std::abs(own.x() / own.z()) < 0.8F && std::abs(place.x()) < 0.88F && std::abs(place.y()) < 0.5F &&
                    (track.places.empty() || track.last() == frame - 1)) {
                    track.first = track.places.empty() ? frame : track.first;
                    track.places.push_back(place);
                }
            }
        }
        return askTracker(request, {}).solution;
    }

    float pathErrorOf(const CameraSolution& solution) const {
        std::vector<Vec3> found;
        std::vector<Vec3> truth;
        for (int frame = 0; frame < frames; ++frame) {
            found.push_back(solution.views.at(frame).position);
            truth.emplace_back(poseAt(static_cast<float>(frame) / (frames - 1)).translation());
        }
        return pathError(found, truth);
    }

    static Affine aimed(const Vec3& eye, const Vec3& target) { return compose({eye, lookRotation(target - eye)}); }

    int movingFifths = 1;
    int farFifths = 0;
    std::function<Affine(float)> poseAt = [](float share) {
        return aimed({3 * share - 1.5F, 1.6F + 0.2F * std::sin(5 * share), 6 - share * share},
                     {std::sin(6 * share), 0.5F + std::sin(9 * share), -2});
    };
    std::function<Camera(float)> lensAt = [](float) { return Camera{.focalLength = 30}; };
};

struct TrackedYard : TypedSession {
    const Object& camera() const { return document().object(named("Tracked camera")); }
    const Tracking& tracking() const { return *camera().find<Tracking>(); }
    /// The worst gap between where a solved point shows and its track, in the footage's pixels.
    float worstMiss(int frame) const {
        float worst = 0;
        for (const Tracking::Sighting& own : tracking().sightingsOn(frame - 1)) {
            const Vec3 point =
                worldOf("Tracked camera", frame).inverse() * Vec3(tracking().points[own.track].head<3>());
            const float miss = (camera().find<Camera>()->placeOf(point) - own.place).norm();
            worst = std::max(
                worst, own.state == TrackState::Solved ? miss * static_cast<float>(outputOf(document()).height) : 0);
        }
        return worst;
    }
};

std::string typed(std::initializer_list<Vec3> points) {
    std::string text;
    for (const Vec3& point : points) {
        text += (text.empty() ? "" : ";") + std::to_string(point.x()) + "," + std::to_string(point.y()) + "," +
                std::to_string(point.z());
    }
    return text;
}

} // namespace

TEST_CASE_METHOD(KnownShoot, "a moving camera and its lens are found, and what moves is rejected") {
    const bool isFlat = GENERATE(false, true);
    lensAt = [](float) { return Camera{.focalLength = 30, .distortion = -0.08F}; };
    const CameraSolution solution = solve(isFlat);
    CHECK(!solution.isTripod);
    CHECK(pathErrorOf(solution) < 0.003F);
    CHECK(solution.views[0].focalLength * 24 == Approx(30).epsilon(0.01));
    CHECK(solution.distortion.first == Approx(-0.08).margin(0.01));
    for (std::size_t track = 0; track < solution.points.size(); track += 5) {
        CHECK(!solution.points[track]);
    }
}

TEST_CASE_METHOD(KnownShoot, "the set is told from a moving thing that has more tracks than it") {
    movingFifths = 3;
    const CameraSolution solution = solve();
    CHECK(pathErrorOf(solution) < 0.005F);
    CHECK(!solution.points[0]);
}

TEST_CASE_METHOD(KnownShoot, "a camera that moves before a far landscape is not taken for one on a tripod") {
    movingFifths = 0;
    farFifths = 4;
    const CameraSolution solution = solve();
    CHECK(!solution.isTripod);
    CHECK(pathErrorOf(solution) < 0.01F);
}

TEST_CASE_METHOD(KnownShoot, "a camera on a tripod stays in one place, and may zoom") {
    const float zoom = GENERATE(0.0F, 12.0F);
    poseAt = [](float share) { return aimed({0, 1.6F, 6}, {5 * share - 2.5F, 0.5F + share * share, -2}); };
    lensAt = [zoom](float share) { return Camera{.focalLength = 30 + zoom * share}; };
    const CameraSolution solution = solve();
    CHECK(solution.isTripod);
    CHECK(solution.views.back().position == solution.views.front().position);
    CHECK(solution.views.front().focalLength * 24 == Approx(30).epsilon(0.01));
    CHECK(solution.views.back().focalLength * 24 == Approx(30 + zoom).epsilon(0.01));
    const float turn = Quat(poseAt(0).linear()).angularDistance(Quat(poseAt(1).linear()));
    CHECK(solution.views.front().rotation.angularDistance(solution.views.back().rotation) ==
          Approx(turn).epsilon(0.01));
}

TEST_CASE_METHOD(KnownShoot, "a camera that only slides needs its lens to be given") {
    poseAt = [](float share) { return aimed({2 * share, 1.6F, 6}, {2 * share, 0.5F, -2}); };
    CHECK_THROWS_WITH(solve(), ContainsSubstring("focal length"));
    CHECK(pathErrorOf(solve(false, 30.0F / 24)) < 0.003F);
}

TEST_CASE_METHOD(TrackedYard, "footage that cannot be solved gets the reason, and no camera") {
    const ScratchFolder folder;
    const auto [filter, reason] = GENERATE(table<std::string, std::string>(
        {{"drawbox=thickness=fill:color=gray,noise=alls=6:allf=t", "Too little can be followed"},
         {"vflip=enable='gte(n,9)'", "cut"},
         {"loop=loop=20:size=1,noise=alls=6:allf=t", "focal length"},
         {"geq='p(X+4*sin(Y/25+N/2),Y+4*sin(X/30+N/3))'", "No camera fits"}}));
    runFfmpeg({"-i", yardFootage(), "-vf", "scale=400:-2," + filter, "-frames:v", "18", "-an", folder / "bad.mp4"});
    CHECK_THROWS_WITH(type("camera.track", {"file=" + (folder / "bad.mp4").string()}), ContainsSubstring(reason));
    CHECK(hierarchyOrder(document()).empty());
}

TEST_CASE_METHOD(TrackedYard, "a video is tracked and levelled, and its floor, scale and tracks can be changed") {
    type("camera.track", {"file=" + yardFootage().string()});
    const KnownCamera truth = yardCamera();
    std::vector<Vec3> path;
    for (int frame = 1; frame <= clip().range.last; ++frame) {
        path.push_back(positionOf("Tracked camera", frame));
    }
    REQUIRE(path.size() == truth.positions.size());
    std::cout << "The yard: " << tracking().meanError() << " px, and the path within "
              << 100 * pathError(path, truth.positions) << "%\n";
    CHECK(pathError(path, truth.positions) < 0.01F);
    CHECK(camera().find<Camera>()->focalLength == Approx(truth.focalLength).epsilon(0.02));
    CHECK(tracking().meanError() < 0.5F);
    CHECK(path.back().y() / path.front().y() ==
          Approx(truth.positions.back().y() / truth.positions.front().y()).epsilon(0.02));
    CHECK(worstMiss(50) < 2);

    // The plate and its keys stay together in time.
    const auto framesOnShow = [this](int frame) {
        const Frame shown = Evaluator().evaluate(document(), context().at(document().rate.timeOf(frame)).request());
        return std::pair(shown.activeCamera()->plate.frame,
                         (positionOf("Tracked camera", frame) * 1e4F).array().round().sum());
    };
    const auto atFifty = framesOnShow(50);
    type("value.set", {"property=Tracked camera.plate.start", "value=0.5"});
    CHECK(framesOnShow(61) == atFifty);
    type("value.set", {"property=Tracked camera.plate.start", "value=0.04"});
    type("project.setRate", {"fps=25", "keep=frames"});
    CHECK(framesOnShow(50) == atFifty);

    // A wall is made the floor, at twice the size.
    type("track.floor", {"places=" + typed({{0, 0, -3}, {1, 0, -3}, {0, 1, -3}})});
    CHECK(gap(positionOf("Tracked camera", 1), Vec3(path[0].x(), path[0].z() + 3, -path[0].y())) < 1e-3F);
    const Vec3 before = positionOf("Tracked camera", 70);
    type("track.scale", {"places=" + typed({{0, 0, 0}, {0, 0, 2}}), "distance=4"});
    CHECK(gap(positionOf("Tracked camera", 70), 2 * before) < 1e-3F);
    CHECK(worstMiss(70) < 2);

    const std::size_t count = tracking().sightingsOn(0).size();
    type("track.delete", {"from=-1,-1,0", "to=-0.5,1,0"});
    CHECK(tracking().sightingsOn(0).size() < count - 20);
    type("track.mask", {"from=0.6,-1,0", "to=1,1,0"});
    const Vec2 corner = std::ranges::min(tracking().sightingsOn(0), {}, [](const Tracking::Sighting& own) {
                            return own.state == TrackState::Solved ? own.place.norm() : 1;
                        }).place;
    type("track.add", {"from=" + typed({{corner.x(), corner.y(), 0}})});
    type("camera.track");
    CHECK(tracking().stateOf(tracking().points.size() - 1) == TrackState::Solved);
    CHECK((positionOf("Tracked camera", 70) - 2 * before).norm() < 0.01F * before.norm());

    const auto problems = [this](ClipId id) { return Evaluator().evaluate(document(), {id}).problems.size(); };
    CHECK(problems(focus().clip) == 0);
    type("clip.new");
    CHECK(problems(document().clips.back().id) == 1);

    type("value.set", {"property=Tracked camera.plate.footage",
                       "value=" + sourcePath("tests/fixtures/format-2-footage.mp4").string()});
    type("camera.track");
    CHECK(std::ssize(tracking().errors) == camera().find<Plate>()->footage->count());
}

TEST_CASE_METHOD(TrackedYard, "lines along a photograph's edges give its camera") {
    const bool isUpright = GENERATE(false, true);
    const Affine pose = compose({{2, 1.7F, 4}, fromEuler({-0.3F, 0.6F, 0.04F}, EulerOrder::ZXY)});
    const auto seen = [&](const Vec3& point) {
        const Vec2 place = Camera{.focalLength = 28}.placeOf(pose.inverse() * point);
        return Vec3(place.x(), place.y(), 0);
    };
    const Vec3 second = Vec3::Unit(isUpright ? 1 : 2);
    const std::string points =
        typed({seen({-1, 0, 0}), seen({1, 0, 0}), seen({1, 1, -2}), seen({-1, 1, -2}), seen({-2, 0, 0}),
               seen(Vec3(-2, 0, 0) + second), seen({1, 0, -1}), seen(Vec3(1, 0, -1) + second), seen(Vec3::Zero())});
    type("plate.add", {"file=" + sourcePath("resources/examples/thumbnails/car.png").string()});
    type("camera.match", {"places=" + points, "height=1.7", isUpright ? "upright=true" : "upright=false"});
    CHECK(gap(worldOf("Plate camera", 1).matrix(), pose.matrix()) < 2e-3F);
    CHECK(document().object(named("Plate camera")).find<Camera>()->focalLength == Approx(28).epsilon(1e-3));

    const ParallelLines converging{Vec2(0, 0.1F), {0.5F, 0.05F}, {0, -0.1F}, {0.5F, -0.05F}};
    CHECK_THROWS_WITH(viewFromLines(converging, converging, false, 1), ContainsSubstring("right angles"));
    CHECK(!viewFromLines({Vec2(-1, -0.2F), {1, -0.2F}, {-1, -0.3F}, {1, -0.3F}},
                         {Vec2(-0.4F, -0.4F), {-0.2F, -0.2F}, {0.4F, -0.4F}, {0.2F, -0.2F}}, false, 1)
               .foundFocalLength);
}

TEST_CASE_METHOD(TrackedYard, "the sun throws the caster's shadow on the tip") {
    for (const Vec3& caster : {Vec3(3, 2, 1), Vec3(-1, 1, 4)}) {
        type("sun.fromShadow", {"tip=1,0,1", "caster=" + typed({caster})});
        const Frame frame = Evaluator().evaluate(document(), context().request());
        REQUIRE(frame.lights.size() == 1);
        CHECK(gap(frame.lights[0].direction, (Vec3(1, 0, 1) - caster).normalized()) < 1e-5F);
    }
}

} // namespace inbetween
