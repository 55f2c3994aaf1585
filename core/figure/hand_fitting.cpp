#include "core/figure/hand_fitting.h"

#include <ranges>

namespace inbetween {
namespace {

/// The cells of a hand that are further from the wrist than some level, and that hang together.
struct HandBranch {
    std::vector<std::uint32_t> cells;
    float peak = 0;
    float web = 0;       ///< The level at which it first meets another finger.
    bool isPalm = false; ///< It holds more than one finger.
};

/// Lowers the level from the furthest cell, and keeps each long branch as it is when it meets another.
std::vector<HandBranch> digitsOf(const VoxelSolid& solid, const VoxelPaths& paths, float shortest) {
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<HandBranch> branches;
    std::vector<HandBranch> digits;
    std::vector owners(solid.size(), none);
    const auto join = [&](std::uint32_t one, std::uint32_t other, float level) {
        const bool areFingers = std::min(branches[one].peak, branches[other].peak) - level > shortest;
        for (const std::uint32_t own : {one, other}) {
            if (areFingers && !branches[own].isPalm) {
                digits.emplace_back(branches[own]).web = level;
            }
        }
        const auto [lesser, greater] =
            branches[one].cells.size() < branches[other].cells.size() ? std::pair(one, other) : std::pair(other, one);
        HandBranch& kept = branches[greater];
        std::ranges::for_each(branches[lesser].cells, [&, own = greater](std::uint32_t cell) { owners[cell] = own; });
        kept.cells.insert(kept.cells.end(), branches[lesser].cells.begin(), branches[lesser].cells.end());
        kept.peak = std::max(kept.peak, branches[lesser].peak);
        kept.isPalm = areFingers || kept.isPalm || branches[lesser].isPalm;
        branches[lesser] = {};
    };
    for (const std::uint32_t cell : std::views::reverse(paths.reached)) {
        owners[cell] = branches.size();
        branches.push_back({{cell}, paths.lengths[cell]});
        solid.forEachNeighbour(cell, [&](std::size_t other, float) {
            if (owners[other] != none && owners[other] != owners[cell]) {
                join(owners[other], owners[cell], paths.lengths[cell]);
            }
        });
    }
    std::ranges::sort(digits, std::greater(), [](const HandBranch& own) { return own.peak - own.web; });
    digits.resize(std::min<std::size_t>(digits.size(), 5));
    return digits;
}

/// The middles of a finger's cross-sections, from its web to its tip.
std::vector<Vec3> centreLineOf(const HandBranch& digit, const VoxelSolid& solid, const VoxelPaths& paths) {
    constexpr int sections = 6;
    std::vector sums(sections, Vec4(Vec4::Zero()));
    for (const std::uint32_t cell : digit.cells) {
        const float share = (paths.lengths[cell] - digit.web) / (digit.peak - digit.web);
        sums[std::clamp(static_cast<int>(share * sections), 0, sections - 1)] +=
            solid.placeOf(std::size_t{cell}).homogeneous();
    }
    std::vector<Vec3> line;
    for (const Vec4& sum : sums) {
        if (sum.w() > 0) {
            line.emplace_back(sum.hnormalized());
        }
    }
    return line;
}

Vec3 placeAlongDigit(std::span<const Vec3> line, float share) {
    float left = 0;
    for (std::size_t index = 1; index < line.size(); ++index) {
        left += share * (line[index] - line[index - 1]).norm();
    }
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Vec3 step = line[index] - line[index - 1];
        if (left <= step.norm()) {
            return line[index - 1] + left * step.normalized();
        }
        left -= step.norm();
    }
    return line.back();
}

/// A knuckle lies in the palm, about half way from the wrist to the longest finger's tip. A thumb starts by the wrist.
FittedFinger jointsOfDigit(BodyPart part, std::vector<Vec3> line, const Vec3& wrist, float length) {
    const Vec3 way = (line.back() - line.front()).normalized();
    const Vec3 tip = line.back() + (line.back() - line.front()) / 10;
    line.push_back(tip);
    if (part == BodyPart::Thumb) {
        line.insert(line.begin(), {wrist + 0.35F * (line.front() - wrist), line.front() - 0.06F * length * way});
        return {part, {line.front(), placeAlongDigit(line, 0.42F), placeAlongDigit(line, 0.73F), line.back()}};
    }
    const Vec3 inward = (2 * way + (line.front() - wrist).normalized()).normalized();
    const float sunk = std::clamp((line.front() - wrist).norm() - 0.5F * length, 0.05F * length, 0.4F * length);
    line.insert(line.begin(), line.front() - sunk * inward);
    return {part, {line.front(), placeAlongDigit(line, 0.44F), placeAlongDigit(line, 0.73F), line.back()}};
}

} // namespace

std::vector<FittedFinger> fitFingers(std::span<const Facet3> triangles, const Vec3& wrist, const Vec3& tip) {
    const float length = (tip - wrist).norm();
    const Vec3 way = (tip - wrist).normalized();
    const Vec3 middle = (wrist + tip) / 2;
    const VoxelSolid solid(triangles, {middle - Vec3::Constant(0.8F * length), middle + Vec3::Constant(0.8F * length)},
                           length / 72);
    // Leaving out the outermost cells parts fingers that touch.
    const VoxelPaths paths(solid, solid.indexOf(solid.cellAt(wrist)), [&](std::size_t cell) {
        const bool isHand =
            solid.depthOf(cell) > 1.2F * solid.spacing() && (solid.placeOf(cell) - wrist).dot(way) > -solid.spacing();
        return isHand ? 1 : HUGE_VAL;
    });
    std::vector<HandBranch> digits = digitsOf(solid, paths, 0.075F * length);
    const auto isSlender = [&](const HandBranch& own) {
        const std::size_t deepest =
            std::ranges::max(own.cells, {}, [&](std::size_t cell) { return solid.depthOf(cell); });
        return own.peak - own.web > 2 * solid.depthOf(deepest);
    };
    // A hand that is modelled as a fist has nothing to curl.
    if (std::ranges::count_if(digits, isSlender) < 2) {
        return {};
    }
    std::ranges::sort(digits, {}, [](const HandBranch& own) { return own.peak + own.web; });
    const float longest = std::ranges::max(digits, {}, &HandBranch::peak).peak;
    const bool hasThumb = digits.size() == 5 || digits.front().peak < 0.88F * longest;
    std::vector<std::vector<Vec3>> lines;
    std::ranges::transform(digits, std::back_inserter(lines),
                           [&](const HandBranch& own) { return centreLineOf(own, solid, paths); });
    // With no thumb, the first finger is the foremost.
    const Vec3 start = hasThumb ? lines.front().front() : Vec3(middle + length * Vec3::UnitZ());
    std::ranges::sort(lines, {},
                      [&](const std::vector<Vec3>& line) { return (line.front() - start).cross(way).norm(); });
    std::vector<FittedFinger> fingers;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const bool isMitten = hasThumb && lines.size() == 2 && index == 1;
        const std::size_t place = isMitten ? 2 : index + (hasThumb ? 0 : 1);
        fingers.push_back(jointsOfDigit(static_cast<BodyPart>(static_cast<std::size_t>(BodyPart::Thumb) + place),
                                        lines[index], wrist, length));
    }
    return fingers;
}

} // namespace inbetween
