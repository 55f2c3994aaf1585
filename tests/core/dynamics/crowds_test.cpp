#include "core/dynamics/crowd/orca.h"
#include "core/edit/dynamics/crowds.h"
#include "core/edit/paths/paths.h"
#include "core/features/crowds/crowd_body.h"
#include "core/features/paths/path.h"
#include "core/geometry/neighbour_grid.h"
#include "tests/support/catch.h"
#include "tests/support/lab.h"
#include "tests/support/meshes.h"
#include "tests/support/studio.h"

#include <iostream>

namespace inbetween {
namespace {

struct Square : Lab {
    std::vector<CrowdSolver::Person> peopleAt(ObjectId crowd, int frame) const {
        return stateOf<Crowd>(crowd, frame)->groups.at(crowd.value).people;
    }
};

/// The least distance between two, over the sum of their radii.
float closestOf(const CrowdSolver& state, float radius) {
    std::vector<Vec3> places;
    std::vector<float> radii;
    for (const auto& [id, group] : state.groups) {
        for (const CrowdSolver::Person& person : group.people) {
            places.push_back(onLevel(inPlan(person.place)));
            radii.push_back(radius * person.size);
        }
    }
    const NeighbourGrid grid(places, 3 * radius);
    float closest = HUGE_VALF;
    for (Index own = 0; own < places.size(); ++own) {
        grid.forEachNear(places[own], [&](Index other) {
            closest = other > own
                          ? std::min(closest, separation(places[own], places[other]) / (radii[own] + radii[other]))
                          : closest;
            return true;
        });
    }
    return closest;
}

std::vector<Vec3> pointsOfCopy(const Frame& frame) {
    return PlacedMesh{frame.copies.at(0).mesh(), frame.copies.at(0).world}.points();
}

} // namespace

TEST_CASE("two who walk straight at each other each take half of the turn that just misses") {
    const HalfPlane plane = avoiding({1, 0.01F}, {2, 0}, {2, 0.02F}, 1, 5, 0.1F);
    const Vec2 closing = 2 * bestVelocity({&plane, 1}, 0, {1, 0.01F}, 2);
    CHECK(std::atan2(closing.y(), closing.x()) == Approx(std::asin(0.5)).margin(1e-3));
}

TEST_CASE("a wall that is given twice still lets people slide along it, either way") {
    for (int degrees = 0; degrees < 360; ++degrees) {
        const Eigen::Rotation2Df turn(pi * static_cast<float>(degrees) / 180);
        const HalfPlane wall{turn * Vec2::UnitX(), -0.13F};
        for (const float along : {-1.0F, 1.0F}) {
            const Vec2 best = bestVelocity(std::array{wall, wall}, 2, turn * Vec2(-1, along), 2);
            CHECK((best - turn * Vec2(-0.13F, along)).norm() < 1e-3F);
        }
    }
}

TEST_CASE_METHOD(Square, "a thousand people cross a square from two sides, and none overlaps another") {
    const ObjectId east = addCrowd(document, {}, {}, 500);
    const ObjectId west = addCrowd(document, {}, {}, 500);
    for (const auto& [crowd, side] : {std::pair(east, 1.0F), {west, -1.0F}}) {
        set(crowd, "position", {-15 * side, 0, 0});
        set(document.object(crowd).find<Crowd>()->goal, "position", {15 * side, 0, 0});
    }
    float closest = HUGE_VALF;
    for (int frame = 1; frame <= 1200; ++frame) {
        closest = std::min(closest, closestOf(*stateOf<Crowd>(east, frame), 0.25F));
    }
    const auto across = std::ranges::count_if(peopleAt(east, 1200), [](const auto& own) { return own.place.x() > 0; }) +
                        std::ranges::count_if(peopleAt(west, 1200), [](const auto& own) { return own.place.x() < 0; });
    std::cout << across << " have crossed, and came no closer than " << closest << " of their radii\n";
    CHECK(closest >= 0.999F);
    CHECK(across > 990);
    std::set<Revision> poses;
    std::ranges::for_each(solved(300).copies, [&](const PlacedObject& copy) { poses.insert(copy.mesh().revision()); });
    CHECK(poses.size() < 500);
}

TEST_CASE_METHOD(Square, "people go round a wall and up a ramp to their goal") {
    floor();
    add(Cube{{0.3F, 2, 8}}, {0, 1, 0}, Collider());
    const ObjectId ramp = add(Plane{10, 20}, {7, 1, 0}, Collider());
    set(ramp, "euler", {0, 0, std::asin(0.2F)});
    const ObjectId crowd = addCrowd(document, {}, {}, 9);
    set(document.object(crowd).find<Crowd>()->goal, "position", {7, 0, 0});
    for (int frame = 1; frame <= 480; ++frame) {
        for (const CrowdSolver::Person& person : peopleAt(crowd, frame)) {
            REQUIRE(Box(Vec3(-0.15F, -1, -4), Vec3(0.15F, 2, 4)).exteriorDistance(person.place) > 0.2F);
        }
    }
    for (const CrowdSolver::Person& person : peopleAt(crowd, 480)) {
        CHECK(separation(onLevel(inPlan(person.place) - person.offset), Vec3(7, 0, 0)) < 0.6F);
        CHECK(person.place.y() == Approx(1 + (person.place.x() - 7) * std::tan(std::asin(0.2))).margin(0.01));
    }
}

TEST_CASE_METHOD(Square, "people follow a path, and are painted no closer than their spacing") {
    Path line;
    line.points = {{0, {0, 0, 0}}, {1, {5, 0, 0}}, {2, {5, 0, 5}}};
    const ObjectId crowd = addCrowd(document, {}, addPath(document, Settings::of(line)), 0);
    paintPeople(document, at(1), crowd, std::array{Vec3(0, 0, 0)}, 0.01F, 1, false);
    REQUIRE(peopleAt(crowd, 1).size() == 1);
    CHECK(peopleAt(crowd, 70)[0].place.z() < 1);
    CHECK(separation(peopleAt(crowd, 300)[0].place, Vec3(5, 0, 5)) < 0.4F);
    paintPeople(document, at(1), crowd, std::array{Vec3(0, 0, 0)}, 3, 1, false);
    CHECK(peopleAt(crowd, 1).size() > 15);
    CHECK(closestOf(*stateOf<Crowd>(crowd, 1), 0.45F) > 1);
    paintPeople(document, at(1), crowd, std::array{Vec3(0, 0, 0)}, 4, 1, true);
    CHECK(peopleAt(crowd, 1).empty());
    CHECK_THROWS_WITH(paintPeople(document, at(1), crowd, std::array{Vec3(0, 0, 0)}, 100, 0.05F, false),
                      ContainsSubstring("people, and the limit"));
}

TEST_CASE_METHOD(
    Athlete, "a crowd blends a character's clips by speed without sliding, and one of it becomes a keyed character") {
    std::erase_if(document.clips, [](const Clip& clip) { return clip.name == "Jump"; });
    document.clip(clipNamed("Walk")).range.last = 25;
    document.clip(clipNamed("Run")).range.last = 17;
    const ObjectId hips = named("Hips");
    const std::vector<Stride> strides = sampledGaits(document, hips)->strides;
    REQUIRE(strides.size() == 3);
    CHECK(strides[1].length == Approx(0.9).epsilon(0.02));
    CHECK(strides[2].length == Approx(1.5).epsilon(0.02));

    const float speed = GENERATE(0.7F, 1.5F, 2.5F);
    const ObjectId crowd = addCrowd(document, hips, {}, 1);
    setStored(document, channelOf<Crowd>(document, crowd, "speed"), speed);
    set(document.object(crowd).find<Crowd>()->goal, "position", {30, 0, 20});
    document.clips.front().range = {1, 72};
    Evaluator evaluator;
    const auto shown = [&](int number) {
        return evaluator.evaluate(document, {document.clips.front().id, document.rate.timeOf(number)});
    };
    std::vector<float> slides;
    for (int number = 36; number < 72; ++number) {
        const std::vector<Vec3> before = pointsOfCopy(shown(number));
        const std::vector<Vec3> after = pointsOfCopy(shown(number + 1));
        const auto lowest =
            std::ranges::min_element(before, {}, [](const Vec3& point) { return point.y(); }) - before.begin();
        if (before[lowest].y() < 0.01F && after[lowest].y() < 0.01F) {
            slides.push_back(inPlan(after[lowest] - before[lowest]).norm() / (speed / 24));
        }
    }
    std::ranges::sort(slides);
    std::cout << "At " << speed << " m/s a foot that is down moves at " << 100 * slides.at(slides.size() / 2)
              << "% of that\n";
    CHECK(slides[slides.size() / 2] < 0.06F);

    const std::vector<Vec3> instance = pointsOfCopy(shown(50));
    const ObjectId person = releasePerson(document, at(1), crowd, 0);
    CHECK(shown(50).copies.empty());
    const Frame keyed = frame(50);
    const auto mesh = std::ranges::find_if(
        keyed.objects, [&](const PlacedObject& own) { return own.isSolid() && isWithin(document, own.id, person); });
    REQUIRE(mesh != keyed.objects.end());
    CHECK(largestGap(PlacedMesh{mesh->mesh(), mesh->world}.points(), instance) < 0.05F);
}

} // namespace inbetween
