#include "core/figure/skeleton_fitting.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/figure/hand_fitting.h"
#include "core/figure/landmarks.h"

namespace inbetween {
namespace {

Box boxOfFacets(std::span<const Facet3> triangles) {
    Box box;
    std::ranges::for_each(triangles, [&](const Facet3& own) { box.extend(own[0]).extend(own[1]).extend(own[2]); });
    return box;
}

void transformFacets(std::span<Facet3> triangles, const Affine& map) {
    for (Facet3& triangle : triangles) {
        std::ranges::for_each(triangle, [&](Vec3& corner) { corner = map * corner; });
    }
}

/// The turn about Y that lays the surface's longest level axis along X. It snaps to a right angle that is near.
float squaringTurn(std::span<const Facet3> triangles) {
    Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
    for (const auto& [a, b, c] : triangles) {
        const Vec3d middle = ((a + b + c) / 3).cast<double>();
        const Vec3d level(middle.x(), middle.z(), 1);
        moments += (b - a).cross(c - a).norm() * level * level.transpose();
    }
    const Eigen::Matrix2d spread = moments.topLeftCorner<2, 2>() - moments.topRightCorner<2, 1>() *
                                                                       moments.bottomLeftCorner<1, 2>() /
                                                                       std::max(moments(2, 2), 1e-30);
    if (std::hypot(2 * spread(0, 1), spread(0, 0) - spread(1, 1)) < 0.1 * spread.trace()) {
        return 0; // It is round.
    }
    const auto angle = static_cast<float>(std::atan2(2 * spread(0, 1), spread(0, 0) - spread(1, 1)) / 2);
    const float square = std::round(angle / (pi / 2)) * (pi / 2);
    return std::abs(angle - square) < 0.15F ? square : angle;
}

/// Round the corners that lie between two heights.
Box slabOf(std::span<const Facet3> triangles, float low, float high) {
    Box box;
    for (const Facet3& triangle : triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3& from = triangle.at(corner);
            const Vec3& to = triangle.at((corner + 1) % 3);
            if (from.y() <= high && to.y() >= low) {
                const float rise = std::max(to.y() - from.y(), 1e-9F);
                box.extend(from + std::max((low - from.y()) / rise, 0.0F) * (to - from));
            }
        }
    }
    return box;
}

/// Stands the triangles on the origin, 1 tall, with their toes toward +Z. Gives the map that does so.
Affine normalisePlacement(std::span<Facet3> triangles) {
    Affine whole = Affine::Identity();
    const auto apply = [&](const Affine& map) {
        transformFacets(triangles, map);
        whole = map * whole;
    };
    const Box box = boxOfFacets(triangles);
    apply(Eigen::Scaling(1 / box.sizes().y()) *
          Affine(Eigen::Translation3f(-box.center().x(), -box.min().y(), -box.center().z())));
    apply(Affine(Eigen::AngleAxisf(squaringTurn(triangles), Vec3::UnitY())));
    const Box feet = slabOf(triangles, 0, 0.03F);
    const Box shins = slabOf(triangles, 0.11F, 0.14F);
    if (!shins.isEmpty() && feet.center().z() < shins.center().z() - 0.005F) {
        apply(Affine(Eigen::AngleAxisf(pi, Vec3::UnitY())));
    }
    // A hand may hold something, so the middle is taken from the legs.
    const Box legs = slabOf(triangles, 0, 0.2F);
    apply(Affine(Eigen::Translation3f(-legs.center().x(), 0, -boxOfFacets(triangles).center().z())));
    return whole;
}

const Vec3 acrossMiddle(-1, 1, 1);

float armLengthOf(const LimbLandmarks& side) {
    return (side.elbow - side.shoulder).norm() + (side.fingerTip - side.elbow).norm();
}

/// Gives whether the two sides were near enough to be made mirror images.
bool symmetrise(Landmarks& found) {
    const std::array left = found.sides[0].all();
    const std::array right = found.sides[1].all();
    const bool isEven = std::ranges::equal(left, right, [](const Vec3* one, const Vec3* other) {
        return (*one - other->cwiseProduct(acrossMiddle)).norm() < 0.03F;
    });
    for (std::size_t joint = 0; isEven && joint < left.size(); ++joint) {
        *left.at(joint) = (*left.at(joint) + right.at(joint)->cwiseProduct(acrossMiddle)) / 2;
        *right.at(joint) = left.at(joint)->cwiseProduct(acrossMiddle);
    }
    return isEven;
}

class SkeletonWriter {
public:
    using Hands = std::array<std::vector<FittedFinger>, 2>;

    SkeletonWriter(const Landmarks& found, const Hands& hands) {
        using enum BodyPart;
        const std::size_t hips =
            add(add(0, "Root", {Root}, {0, 0, found.spine[0].z()}), "Hips", {Hips}, found.spine[0]);
        std::size_t chest = hips;
        for (int number = 1; number <= 3; ++number) {
            chest = add(chest, std::array{"Spine", "Chest", "UpperChest"}.at(number - 1),
                        {Spine, BodySide::Centre, number}, found.spine.at(number));
        }
        addTip(add(add(chest, "Neck", {Neck}, found.neck), "Head", {Head}, found.head), found.crown);
        addArm(chest, found.sides[0], BodySide::Left, hands[0]);
        addArm(chest, found.sides[1], BodySide::Right, hands[1]);
        addLeg(hips, found.sides[0], BodySide::Left);
        addLeg(hips, found.sides[1], BodySide::Right);
    }

    FittedSkeleton skeleton;

private:
    std::size_t add(std::size_t parent, const std::string& name, const Role& role, const Vec3& place) {
        skeleton.joints.push_back(
            {std::array{"", "Left", "Right"}.at(static_cast<std::size_t>(role.side)) + name, parent, place});
        skeleton.roles.push_back(role);
        return skeleton.joints.size() - 1;
    }

    void addTip(std::size_t parent, const Vec3& place) {
        add(parent, skeleton.joints[parent].name + "Tip", {BodyPart::Tip}, place);
    }

    void addArm(std::size_t chest, const LimbLandmarks& arm, BodySide side, std::span<const FittedFinger> fingers) {
        using enum BodyPart;
        const Vec3 collar(0.2F * arm.shoulder.x(), arm.shoulder.y(), arm.shoulder.z());
        std::size_t joint = add(chest, "Shoulder", {Shoulder, side}, collar);
        joint = add(joint, "UpperArm", {UpperArm, side}, arm.shoulder);
        joint = add(joint, "LowerArm", {LowerArm, side}, arm.elbow);
        const std::size_t hand = add(joint, "Hand", {Hand, side}, arm.wrist);
        for (const FittedFinger& finger : fingers) {
            const std::string name = std::array{"Thumb", "Index", "Middle", "Ring", "Little"}.at(
                static_cast<std::size_t>(finger.part) - static_cast<std::size_t>(Thumb));
            joint = hand;
            for (int number = 1; number <= 3; ++number) {
                joint = add(joint, name + std::array{"Proximal", "Intermediate", "Distal"}.at(number - 1),
                            {finger.part, side, number}, finger.places.at(number - 1));
            }
            addTip(joint, finger.places[3]);
        }
        if (fingers.empty()) {
            addTip(hand, arm.fingerTip);
        }
    }

    void addLeg(std::size_t hips, const LimbLandmarks& leg, BodySide side) {
        using enum BodyPart;
        std::size_t joint = add(hips, "UpperLeg", {UpperLeg, side}, leg.hip);
        joint = add(joint, "LowerLeg", {LowerLeg, side}, leg.knee);
        joint = add(joint, "Foot", {Foot, side}, leg.ankle);
        addTip(add(joint, "Toes", {Toes, side}, leg.ball), leg.toeTip);
    }
};

FittedSkeleton skeletonOfFigure(std::span<const Facet3> triangles, const Box& box) {
    if (box.sizes().z() > 1 || box.sizes().x() > 2) {
        throw Error("It does not stand upright on two legs.");
    }
    // A slim figure gets finer cells than a stout one, for about the same work.
    const Vec3 half = box.max().cwiseMax(-box.min());
    const float spacing = std::max(std::cbrt(box.volume() / 1.2e6F), 1 / 220.0F);
    Landmarks found = findLandmarks(
        VoxelSolid(triangles, {Vec3(-half.x(), 0, box.min().z()), Vec3(half.x(), 1, box.max().z())}, spacing));
    const auto [shorter, longer] = std::ranges::minmax(found.sides, {}, armLengthOf);
    if (armLengthOf(longer) > 1.2F * armLengthOf(shorter)) {
        throw Error("One arm seems much longer than the other. Its hands must be empty, and clear of the body.");
    }
    const bool isEven = symmetrise(found);
    SkeletonWriter::Hands hands;
    parallelFor(2, 1, [&](std::size_t side) {
        hands.at(side) = fitFingers(triangles, found.sides.at(side).wrist, found.sides.at(side).fingerTip);
    });
    const auto isImage = [](const FittedFinger& one, const FittedFinger& other) {
        return (one.places[3] - other.places[3].cwiseProduct(acrossMiddle)).norm() < 0.015F;
    };
    if (isEven && std::ranges::equal(hands[0], hands[1], isImage)) {
        hands[1] = hands[0];
        for (FittedFinger& finger : hands[1]) {
            std::ranges::for_each(finger.places, [](Vec3& place) { place = place.cwiseProduct(acrossMiddle); });
        }
    }
    return SkeletonWriter(found, hands).skeleton;
}

} // namespace

FittedSkeleton fitSkeleton(std::vector<Facet3> triangles) {
    const Affine back = normalisePlacement(triangles).inverse();
    const Box box = boxOfFacets(triangles);
    FittedSkeleton skeleton;
    try {
        skeleton = skeletonOfFigure(triangles, box);
    } catch (const Error& error) {
        skeleton = SkeletonWriter(usualLandmarks(box), {}).skeleton;
        skeleton.problem = error.what();
    }
    std::ranges::for_each(skeleton.joints, [&](RestJoint& joint) { joint.place = back * joint.place; });
    return skeleton;
}

} // namespace inbetween
