#include "core/rigging/anatomy.h"

#include <numeric>

namespace inbetween {
namespace {

/// Sums over each joint and all that lies under it.
struct Branches {
    explicit Branches(std::span<const RestJoint> all)
        : joints(all), children(all.size()), middles(all.size(), Vec3::Zero()), counts(all.size()),
          reaches(all.size()) {
        for (std::size_t joint = joints.size(); joint-- > 0;) {
            middles[joint] += joints[joint].place;
            ++counts[joint];
            if (const std::size_t parent = joints[joint].parent; joint > 0) {
                children[parent].push_back(joint);
                middles[parent] += middles[joint];
                counts[parent] += counts[joint];
                reaches[parent] = std::max(reaches[parent], reaches[joint] + boneTo(joint));
            }
            middles[joint] /= static_cast<float>(counts[joint]);
        }
    }

    float boneTo(std::size_t joint) const { return (joints[joint].place - joints[joints[joint].parent].place).norm(); }

    /// From a joint down its longest branch.
    std::vector<std::size_t> lineFrom(std::size_t joint) const {
        std::vector<std::size_t> line{joint};
        while (!children[line.back()].empty()) {
            line.push_back(std::ranges::max(children[line.back()], {},
                                            [this](std::size_t child) { return reaches[child] + boneTo(child); }));
        }
        return line;
    }

    std::span<const RestJoint> joints;
    std::vector<std::vector<std::size_t>> children;
    std::vector<Vec3> middles;
    std::vector<int> counts;
    std::vector<float> reaches;
};

/// Pairs the children of paired joints, the best mirror images first.
std::vector<std::size_t> pairsAcross(const Branches& tree, const Affine& reflection, float size) {
    std::vector<std::size_t> opposites(tree.joints.size());
    std::iota(opposites.begin(), opposites.end(), 0);
    const auto mismatch = [&](std::size_t one, std::size_t other) {
        return (reflection * tree.joints[one].place - tree.joints[other].place).norm() +
               (reflection * tree.middles[one] - tree.middles[other]).norm();
    };
    for (std::size_t parent = 0; parent < opposites.size(); ++parent) {
        std::vector<std::tuple<float, std::size_t, std::size_t>> candidates;
        for (const std::size_t one : tree.children[parent]) {
            for (const std::size_t other : tree.children[opposites[parent]]) {
                // Under paired joints, subtrees of equal size and reach are paired even if the rest pose is not
                // symmetric.
                const bool alike = tree.counts[one] == tree.counts[other] &&
                                   std::abs(tree.reaches[one] - tree.reaches[other]) < 0.02F * size;
                const bool across =
                    (reflection * tree.middles[one] - tree.middles[one]).dot(tree.middles[other] - tree.middles[one]) >
                    0;
                const bool near = mismatch(one, other) < (alike && tree.counts[one] > 2 ? 0.9F : 0.25F) *
                                                             std::min(mismatch(one, one), mismatch(other, other));
                if (one != other && (opposites[parent] == parent ? across && near : alike || near)) {
                    candidates.emplace_back(mismatch(one, other), one, other);
                }
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [gap, one, other] : candidates) {
            if (opposites[one] == one && opposites[other] == other) {
                std::swap(opposites[one], opposites[other]);
            }
        }
    }
    return opposites;
}

/// The skeleton's left-right axis: the main horizontal direction between sibling subtrees of the same shape.
Vec3 sideways(const Branches& tree, float size) {
    Eigen::Matrix2f spread = Eigen::Matrix2f::Zero();
    for (const std::vector<std::size_t>& children : tree.children) {
        for (const std::size_t one : children) {
            for (const std::size_t other : children) {
                if (tree.counts[one] == tree.counts[other] &&
                    std::abs(tree.reaches[one] - tree.reaches[other]) < 0.05F * size) {
                    const Vec3 roots = tree.joints[one].place - tree.joints[other].place;
                    const Vec3 gap =
                        roots.norm() > 0.01F * size ? roots : Vec3(tree.middles[one] - tree.middles[other]);
                    const Vec2 level = Vec2(gap.x(), gap.z()).normalized();
                    // Weighted by reach squared, so that many short fingers do not outweigh the limbs.
                    spread += tree.reaches[one] * tree.reaches[one] * level * level.transpose();
                }
            }
        }
    }
    const float angle = std::atan2(2 * spread(0, 1), spread(0, 0) - spread(1, 1)) / 2;
    // Snaps to a world axis that is within 0.03 radians.
    const float square = std::round(angle / (pi / 2)) * (pi / 2);
    const float taken = std::abs(angle - square) < 0.03F ? square : angle;
    return {std::cos(taken), 0, std::sin(taken)};
}

std::optional<Limb> limbFrom(const Branches& tree, std::size_t start, float size, float knees) {
    Limb limb{tree.lineFrom(start), 0, false, false};
    const auto strength = [&](std::size_t first) {
        return tree.boneTo(limb.joints[first + 1]) * tree.boneTo(limb.joints[first + 2]);
    };
    if (limb.joints.size() < 3 || tree.reaches[start] < 0.12F * size) {
        return std::nullopt;
    }
    limb.isLeg = tree.joints[limb.joints.back()].place.y() < knees;
    // A collar bone can be as long as a forearm, so in an arm the later pair of bones is preferred.
    for (std::size_t first = 1; first + 2 < limb.joints.size(); ++first) {
        limb.first = strength(first) > (limb.isLeg ? 1 : 0.7F) * strength(limb.first) ? first : limb.first;
    }
    return limb;
}

/// Which way the toes point, or else the knees.
Vec3 facingOf(std::span<const RestJoint> joints, std::span<const Limb> limbs) {
    Vec3 facing(0, 0, 1e-6F);
    for (const Limb& limb : limbs) {
        if (limb.isLeg) {
            facing += joints[limb.joints.back()].place - joints[limb.end()].place;
            facing += (2 * joints[limb.middle()].place - joints[limb.top()].place - joints[limb.end()].place) / 10;
        }
    }
    return facing;
}

/// Spreads one run of joints over another, first to first and last to last.
void matchRuns(std::span<const std::size_t> run, std::span<const std::size_t> source, JointMatch& match) {
    for (std::size_t index = 0; index < run.size() && !source.empty(); ++index) {
        const double share = run.size() > 1 ? static_cast<double>(index) / static_cast<double>(run.size() - 1) : 1;
        match[run[index]] = source[std::lround(share * static_cast<double>(source.size() - 1))];
    }
}

} // namespace

Affine Anatomy::reflection() const {
    return Eigen::Translation3f(centre) * Affine(Mat3(Mat3::Identity() - 2 * left * left.transpose())) *
           Eigen::Translation3f(-centre);
}

Anatomy::Anatomy(std::span<const RestJoint> joints) {
    const Branches tree(joints);
    Box box;
    std::ranges::for_each(joints, [&](const RestJoint& joint) { box.extend(joint.place); });
    size = box.diagonal().norm();
    left = sideways(tree, size);
    centre = joints.front().place;
    opposites = pairsAcross(tree, reflection(), size);
    for (std::size_t joint = 1; joint < joints.size(); ++joint) {
        if (const std::size_t parent = joints[joint].parent; opposites[joint] != joint && opposites[parent] == parent) {
            if (std::optional<Limb> limb = limbFrom(tree, joint, size, box.min().y() + 0.22F * box.sizes().y())) {
                limbs.push_back(std::move(*limb));
            }
        }
    }
    left *= facingOf(joints, limbs).dot(forward()) < 0 ? -1 : 1;
    for (Limb& limb : limbs) {
        limb.isLeft = (joints[limb.top()].place - joints[opposites[limb.top()]].place).dot(left) > 0;
    }
    const auto rootOf = [&](const Limb& limb) { return joints[limb.joints.front()].parent; };
    std::ranges::stable_sort(limbs, {}, [&](const Limb& limb) {
        return std::tuple(!limb.isLeg, joints[rootOf(limb)].place.dot(forward()), !limb.isLeft);
    });
    if (limbs.empty()) {
        return;
    }
    hips = rootOf(limbs.front());
    for (std::size_t joint = rootOf(limbs.back()); joint > hips; joint = joints[joint].parent) {
        spine.insert(spine.begin(), joint);
    }
    for (const std::size_t child : tree.children[rootOf(limbs.back())]) {
        if (opposites[child] == child && (neck.empty() || tree.middles[child].y() > tree.middles[neck.front()].y())) {
            neck = tree.lineFrom(child);
        }
    }
}

JointMatch matchJoints(std::span<const RestJoint> joints, std::span<const RestJoint> source) {
    const Anatomy own(joints);
    const Anatomy other(source);
    JointMatch match(joints.size());
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        if (const auto same = std::ranges::find(source, joints[joint].name, &RestJoint::name); same != source.end()) {
            match[joint] = same - source.begin();
        }
    }
    match[own.hips] = other.hips;
    matchRuns(own.spine, other.spine, match);
    matchRuns(own.neck, other.neck, match);
    std::vector<Limb> unused = other.limbs;
    for (const Limb& limb : own.limbs) {
        const auto found = std::ranges::find_if(
            unused, [&](const Limb& one) { return one.isLeg == limb.isLeg && one.isLeft == limb.isLeft; });
        if (found == unused.end()) {
            continue;
        }
        // From the collar bone to the toes. Fingers differ too much to be matched by place.
        for (std::size_t step = limb.first > 0 && found->first > 0 ? 0 : 1; step < (limb.isLeg ? 5U : 4U); ++step) {
            if (limb.first + step <= limb.joints.size() && found->first + step <= found->joints.size()) {
                match[limb.joints[limb.first + step - 1]] = found->joints[found->first + step - 1];
            }
        }
        unused.erase(found);
    }
    return match;
}

} // namespace inbetween
