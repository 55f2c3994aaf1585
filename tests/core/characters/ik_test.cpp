#include "core/animation/skinning.h"
#include "core/geometry/primitives.h"
#include "core/math/affine.h"
#include "core/math/rail.h"
#include "core/rigging/bone_heat.h"
#include "core/rigging/long_chains.h"
#include "core/rigging/skin_weights.h"
#include "core/rigging/two_bone.h"
#include "tests/support/catch.h"
#include "tests/support/meshes.h"
#include "tests/support/support.h"

#include <algorithm>
#include <vector>

namespace inbetween {
namespace {

/// Bones of one unit, straight up.
std::vector<Link> uprightChain(std::size_t bones) {
    std::vector<Link> chain(bones + 1, {Vec3::UnitY()});
    chain.front().offset = Vec3::Zero();
    return chain;
}

/// Every third joint is a hinge and every third a ball.
std::vector<Link> limitedChain() {
    std::vector<Link> chain = uprightChain(10);
    for (std::size_t index = 1; index < 9; index += 3) {
        chain[index].limit = {LimitKind::Hinge, Vec3::UnitX(), -0.3F, 1.2F};
        chain[index + 1].limit = {LimitKind::Ball, Vec3::UnitY(), -0.5F, 0.5F, 0.9F};
    }
    return chain;
}

/// The end of the chain in some pose that its limits allow.
Vec3 reachableBy(std::vector<Link> chain, RandomValues& random) {
    std::ranges::for_each(chain, [&](Link& link) { link.turn = link.limit(random.rotation()); });
    return endOf(chain).place;
}

bool keepsItsBuild(std::span<const Link> posed, std::span<const Link> built) {
    return std::ranges::equal(posed, built, [](const Link& link, const Link& was) {
        return link.offset == was.offset && std::abs(link.turn.norm() - 1) < 1e-5F &&
               link.turn.angularDistance(link.limit(link.turn)) < 1e-3F;
    });
}

/// How many of some random targets are reached to within a thousandth of the chain's length.
int targetsReached(const std::vector<Link>& chain, ChainMethod method, int count) {
    RandomValues random;
    int reached = 0;
    bool sound = true;
    for (int trial = 0; trial < count; ++trial) {
        const Vec3 target = reachableBy(chain, random);
        std::vector<Link> posed = chain;
        solveChain(posed, {target}, method);
        reached += (endOf(posed).place - target).norm() <= 1e-3F * lengthOf(chain) ? 1 : 0;
        sound = sound && keepsItsBuild(posed, chain);
    }
    CHECK(sound);
    return reached;
}

} // namespace

TEST_CASE("two bones of three and four meet at a right angle when they reach five") {
    std::vector<Link> limb{{}, {{0, 3, 0}}, {{0, 4, 0}}};
    solveTwoBone(limb, {{5, 0, 0}}, {.pole = Vec3(0, 0, 9)});
    CHECK(gap(placingsOf(limb)[1].place, Vec3(1.8F, 0, 2.4F)) < 1e-5F);
    CHECK(gap(endOf(limb).place, Vec3(5, 0, 0)) < 1e-5F);
}

TEST_CASE("two-bone IK reaches 10,000 random targets") {
    RandomValues random;
    float worst = 0;
    bool sound = true;
    for (int trial = 0; trial < 10000; ++trial) {
        const std::vector<Link> limb{{random.vector(1), random.rotation()},
                                     {random.vector(1), random.rotation(), random.rotation()},
                                     {random.vector(1)}};
        const Vec3 target = reachableBy(limb, random);
        std::vector<Link> posed = limb;
        solveTwoBone(posed, {target}, {.pole = trial % 2 == 0 ? std::optional(random.vector(3)) : std::nullopt});
        worst = std::max(worst, (endOf(posed).place - target).norm() / lengthOf(limb));
        sound = sound && keepsItsBuild(posed, limb);
    }
    CHECK(worst <= 1e-5F);
    CHECK(sound);
}

TEST_CASE("a leg with a slight kink is not moved by its own pole, and bends forward") {
    const Vec3 kink = GENERATE(Vec3(0.02F, 0, 0), Vec3(0, 0, -0.02F), Vec3(0, 0, 0));
    std::vector<Link> leg{{}, {kink - Vec3::UnitY()}, {-kink - Vec3::UnitY()}};
    const Vec3 hinge = hingeOf(leg, Vec3::UnitZ());
    const LimbOptions options{poleOf(leg, hinge), hinge};
    std::vector<Link> posed = leg;
    solveTwoBone(posed, {{0, -2, 0}}, options);
    CHECK(gap(placingsOf(posed)[1].place, leg[1].offset) < 1e-4F);
    solveTwoBone(leg, {{0, -1.2F, 0}}, options);
    CHECK(gap(placingsOf(leg)[1].place, Vec3(0, -0.6F, 0.8F)) < 0.01F);
}

TEST_CASE("a knee keeps to its hinge, and soft reach and stretch act only near full length") {
    const auto reach = [](float distance, const LimbOptions& options, const JointLimit& knee = {}) {
        std::vector<Link> limb = uprightChain(2);
        limb[1].limit = knee;
        solveTwoBone(limb, {{0, distance, 0}}, options);
        return endOf(limb).place.norm();
    };
    CHECK(reach(0.5F, {}, {LimitKind::Hinge, Vec3::UnitX(), 0, pi / 2}) == Approx(std::sqrt(2)));
    CHECK(reach(3, {}) == Approx(2));
    CHECK(reach(3, {.stretches = true}) == Approx(3));
    CHECK(reach(1.7F, {.softness = 0.1F}) == Approx(1.7));
    CHECK(reach(2, {.softness = 0.1F}) == Approx(2 - 0.2 / std::exp(1)));
}

TEST_CASE("the Jacobian solver reaches 10,000 random targets with ten bones") {
    CHECK(targetsReached(uprightChain(10), ChainMethod::Jacobian, 10000) >= 9900);
    CHECK(targetsReached(limitedChain(), ChainMethod::Jacobian, 10000) >= 9900);
}

TEST_CASE("FABRIK and CCD reach their targets within limits") {
    for (const ChainMethod method : {ChainMethod::Fabrik, ChainMethod::Ccd}) {
        CHECK(targetsReached(uprightChain(10), method, 300) >= 297);
        CHECK(targetsReached(limitedChain(), method, 300) >= 270);
    }
}

TEST_CASE("a stiff joint stays as it is, and a chain that cannot reach is steady") {
    std::vector<Link> chain = limitedChain();
    chain[3].stiffness = 1;
    Vec3 last = Vec3::Zero();
    for (int frame = 0; frame < 30; ++frame) {
        const Vec3 target(0.05F * static_cast<float>(frame), 8, 12);
        std::vector<Link> posed = chain;
        solveChain(posed, {target}, ChainMethod::Jacobian);
        CHECK(posed[3].turn.angularDistance(Quat::Identity()) < 1e-6F);
        CHECK(gap(endOf(posed).place, Vec3(10 * target.normalized())) < 0.05F);
        CHECK((frame == 0 || gap(placingsOf(posed)[5].place, last) < 0.05F));
        last = placingsOf(posed)[5].place;
    }
}

TEST_CASE("spline IK lays bones along a curve as chords") {
    const Rail corner(Spline(std::vector<Vec3d>{{0, 0, 0}, {0, 2, 0}, {4, 2, 0}}, SplineType::Linear, false));
    std::vector<Link> chain = uprightChain(3);
    layChainAlong(chain, corner, false, 0);
    CHECK(gap(endOf(chain).place, Vec3(1, 2, 0)) < 1e-4F);
    layChainAlong(chain, corner, true, 0);
    CHECK(gap(endOf(chain).place, Vec3(4, 2, 0)) < 1e-4F);
}

TEST_CASE("dual quaternions keep the girth that linear blending loses in a twist") {
    SkinBuilder builder;
    builder.add(0, 0.5F);
    builder.add(1, 0.5F);
    builder.endPoint();
    const SkinWeights halves = builder.take();
    const std::array joints{Affine::Identity(), Affine(Eigen::AngleAxisf(radians(120), Vec3::UnitY()))};
    std::array linear{Vec3(1, 0, 0)};
    std::array dual = linear;
    skinPoints(linear, halves, joints);
    skinByDualQuaternions(dual, halves, joints, std::vector<Vec3>(2, Vec3::Zero()));
    CHECK(linear[0].norm() == Approx(0.5));
    CHECK(gap(dual[0], Vec3(0.5F, 0, -std::sqrt(0.75F))) < 1e-6F);
}

TEST_CASE("bone heat shares a joint evenly and fades smoothly, on closed and open meshes") {
    const std::array bones{Bone{{0, -2, 0}, {0, 0, 0}, 0}, Bone{{0, 0, 0}, {0, 2, 0}, 1}};
    const Mesh sheet = heightField(8, false, [](float, float) { return 0.3F; });
    std::vector<Vec3> centred = sheet.points.copy();
    transformPoints(centred, Eigen::Translation3f(-2, -2, 0) * Affine(Eigen::Scaling(0.5F)));
    for (const Mesh& mesh : {cylinderMesh(0.3F, 4, 12, 16), withPoints(sheet, centred)}) {
        Progress progress;
        const std::vector<float> upper = weightsOfJoint(boneHeatWeights(mesh, bones, progress), 1);
        const auto weightAt = [&](float y) { return upper[pointNearest(mesh, {0, y, 0.3F})]; };
        CHECK(weightAt(0) == Approx(0.5).margin(0.02));
        CHECK(weightAt(0.5F) == Approx(1 - weightAt(-0.5F)).margin(0.02));
        CHECK(weightAt(0.5F) > 0.6F);
        CHECK(weightAt(0.5F) < weightAt(1));
        CHECK(weightAt(2) > 0.9F);
    }
}

} // namespace inbetween
