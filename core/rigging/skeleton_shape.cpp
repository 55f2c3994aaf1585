#include "core/rigging/skeleton_shape.h"

#include <numeric>

namespace inbetween {
namespace {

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
    return levelDirection({std::cos(angle), 0, std::sin(angle)});
}

} // namespace

Branches::Branches(std::span<const RestJoint> all)
    : joints(all), children(all.size()), middles(all.size(), Vec3::Zero()), counts(all.size()), reaches(all.size()) {
    for (std::size_t joint = joints.size(); joint-- > 0;) {
        box.extend(joints[joint].place);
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

std::size_t Branches::commonAncestor(std::size_t one, std::size_t other) const {
    while (!isWithin(other, one)) {
        one = joints[one].parent;
    }
    return one;
}

JointLine Branches::lineFrom(std::size_t joint) const {
    JointLine line{joint};
    while (!children[line.back()].empty()) {
        line.push_back(std::ranges::max(children[line.back()], {},
                                        [this](std::size_t child) { return reaches[child] + boneTo(child); }));
    }
    return line;
}

JointLine Branches::lineUnder(std::size_t top, std::size_t end) const {
    JointLine line;
    for (std::size_t joint = end; joint > top; joint = joints[joint].parent) {
        line.push_back(joint);
    }
    std::ranges::reverse(line);
    return line;
}

Affine Symmetry::reflection() const {
    return Eigen::Translation3f(centre) * Affine(Mat3(Mat3::Identity() - 2 * left * left.transpose())) *
           Eigen::Translation3f(-centre);
}

Symmetry symmetryOf(const Branches& tree) {
    const float size = tree.box.diagonal().norm();
    Symmetry symmetry{sideways(tree, size), tree.joints.front().place, size};
    symmetry.opposites = pairsAcross(tree, symmetry.reflection(), size);
    return symmetry;
}

Vec3 levelDirection(const Vec3& way) {
    const float angle = std::atan2(way.z(), way.x());
    const float square = std::round(angle / (pi / 2)) * (pi / 2);
    return std::abs(angle - square) < 0.03F ? Vec3(std::round(std::cos(square)), 0, std::round(std::sin(square)))
                                            : Vec3(std::cos(angle), 0, std::sin(angle));
}

} // namespace inbetween
