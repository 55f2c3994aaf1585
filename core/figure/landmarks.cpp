#include "core/figure/landmarks.h"

#include "core/base/error.h"
#include "core/math/polyline.h"

namespace inbetween {
namespace {

using VoxelCell = VoxelSolid::Cell;

/// One connected part of a level cut through the body.
struct CrossSection {
    float area = 0;
    Vec3 middle = Vec3::Zero();
    Box box{};

    float radius() const { return std::sqrt(area / pi); }
};

/// The largest at a height, on one side, or across both for a side of zero.
CrossSection sectionAt(const VoxelSolid& body, float height, float side = 0) {
    const int y = body.cellAt({0, height, 0}).y();
    const VoxelCell& counts = body.counts();
    std::vector<bool> seen(std::size_t{1} * counts.x() * counts.z());
    const auto takes = [&](const VoxelCell& cell) {
        const std::size_t place = cell.x() + std::size_t{1} * counts.x() * cell.z();
        const bool isNew = body.depthOf(cell) > 0 && !seen[place] && side * body.placeOf(cell).x() >= 0;
        return isNew && (seen[place] = true);
    };
    CrossSection largest{.middle = {0, height, 0}};
    for (int start = 0; start < counts.x() * counts.z(); ++start) {
        const VoxelCell first(start % counts.x(), y, start / counts.x());
        std::vector<VoxelCell> cells(takes(first) ? 1 : 0, first);
        CrossSection own;
        for (std::size_t next = 0; next < cells.size(); ++next) {
            for (const VoxelCell& step :
                 {VoxelCell(1, 0, 0), VoxelCell(-1, 0, 0), VoxelCell(0, 0, 1), VoxelCell(0, 0, -1)}) {
                if (const VoxelCell other = cells[next] + step; takes(other)) {
                    cells.push_back(other);
                }
            }
            own.middle += (body.placeOf(cells[next]) - own.middle) / static_cast<float>(next + 1);
            own.box.extend(body.placeOf(cells[next]));
            own.area += body.spacing() * body.spacing();
        }
        largest = own.area > largest.area ? own : largest;
    }
    return largest;
}

/// How much flesh lies from front to back at a place.
float thicknessAt(const VoxelSolid& body, float x, float height) {
    VoxelCell cell = body.cellAt({x, height, 0});
    float thickness = 0;
    for (cell.z() = 0; cell.z() < body.counts().z(); ++cell.z()) {
        thickness += body.depthOf(cell) > 0 ? body.spacing() : 0;
    }
    return thickness;
}

class LandmarkFinder {
public:
    explicit LandmarkFinder(const VoxelSolid& body) : body_(&body), step_(body.spacing()) {
        for (int level = 0; heightOf(level) < 1; ++level) {
            trunk_.push_back(sectionAt(body, heightOf(level)));
        }
        findNeck();
        findCrotch();
    }

    Landmarks find() const {
        Landmarks found;
        findLeg(found.sides[0], 1);
        findLeg(found.sides[1], -1);
        const Vec3 pelvis = (found.sides[0].hip + found.sides[1].hip) / 2;
        const float chestHeight = std::lerp(pelvis.y(), throat_, 0.7F);
        const VoxelPaths paths = pathsFromChest({0, chestHeight, trunkAt(chestHeight).middle.z()});
        findArm(found.sides[0], 1, paths);
        findArm(found.sides[1], -1, paths);

        // A slender neck turns well below its narrowest place, and carries the head above it. A large head sits on it.
        const Vec3 shoulders = (found.sides[0].shoulder + found.sides[1].shoulder) / 2;
        const float slenderness = 1 - largeness_;
        found.head = {0, throat_ + 0.8F * slenderness * std::min(trunkAt(throat_).radius(), 0.05F), 0};
        found.head.z() =
            std::lerp(trunkAt(throat_).middle.z(), trunkAt(std::lerp(throat_, 1.0F, 0.3F)).middle.z(), 0.5F);
        found.neck = {0, std::lerp(shoulders.y(), found.head.y(), 0.45F), 0};
        found.neck.z() = std::lerp(shoulders.z(), trunkAt(throat_).middle.z(), 0.2F);
        found.crown = {0, 1, found.head.z()};
        for (std::size_t joint = 0; joint < found.spine.size(); ++joint) {
            const float share = std::array{0.07F, 0.25F, 0.46F, 0.7F}.at(joint);
            Vec3& place = found.spine.at(joint) = pelvis + share * (found.neck - pelvis);
            place.x() = 0;
            place.z() = std::lerp(place.z(), trunkAt(place.y()).middle.z(), 0.3F);
        }
        return found;
    }

private:
    float heightOf(int level) const { return (static_cast<float>(level) + 0.5F) * step_; }
    const CrossSection& trunkAt(float height) const {
        return trunk_[std::clamp<std::size_t>(static_cast<std::size_t>(std::max(height, 0.0F) / step_), 0,
                                              trunk_.size() - 1)];
    }

    /// The deepest valley in the area of the sections that has a head's worth of flesh above it.
    void findNeck() {
        float whole = 0;
        std::ranges::for_each(trunk_, [&](const CrossSection& own) { whole += own.area; });
        float above = 0;
        float widestAbove = 0;
        float best = 1.3F;
        for (auto level = static_cast<int>(trunk_.size()) - 1; heightOf(level) > 0.35F; --level) {
            const float area = std::max(trunk_[level].area, step_ * step_);
            const float widestBelow = std::ranges::max(std::span(trunk_).first(level), {}, &CrossSection::area).area;
            const float score = widestBelow / area * std::sqrt(widestAbove / area);
            if (above > 0.025F * whole && heightOf(level) < 0.94F && widestAbove > 1.05F * area && score > best) {
                best = score;
                throat_ = heightOf(level);
            }
            above += area;
            widestAbove = std::max(widestAbove, area);
        }
        if (throat_ == 0) {
            throw Error("No head and neck were found.");
        }
        largeness_ = std::clamp((0.84F - throat_) / 0.3F, 0.0F, 1.0F);
    }

    /// Where the middle of the body first is nearly as thick as a leg, which also finds it between thighs that touch.
    void findCrotch() {
        const auto isJoined = [this](float height) {
            const CrossSection leg = sectionAt(*body_, height, 1);
            return thicknessAt(*body_, 0, height) > 0.6F * thicknessAt(*body_, leg.middle.x(), height);
        };
        int level = static_cast<int>(0.06F / step_);
        for (int run = 0; heightOf(level + run) < 0.75F * throat_ && static_cast<float>(run) * step_ < 0.04F;) {
            const bool goesOn = isJoined(heightOf(level + run));
            level += goesOn ? 0 : run + 1;
            run = goesOn ? run + 1 : 0;
        }
        crotch_ = heightOf(level);
    }

    void findLeg(LimbLandmarks& leg, float side) const {
        const CrossSection thigh = sectionAt(*body_, crotch_ - 0.02F, side);
        Box foot = sectionAt(*body_, 0.012F, side).box.merged(sectionAt(*body_, 0.03F, side).box);
        if (thigh.area == 0 || foot.isEmpty()) {
            throw Error("No pair of legs that stand on the ground was found.");
        }
        // A coat or a skirt hides the crotch. The hips are then as high as they are in most figures with such a head.
        const float usual = std::lerp(0.6F, 0.42F, largeness_) * throat_;
        const float seen = crotch_ + 0.8F * thigh.radius();
        const float height = seen > 0.82F * usual && seen < 1.25F * usual ? seen : usual;
        const float across = height == seen ? thigh.middle.x() : 0.5F * side * trunkAt(height).box.sizes().x() / 2;
        leg.hip = {across, height, std::lerp(thigh.middle.z(), trunkAt(height).middle.z(), 0.3F)};

        const float length = foot.sizes().z() + step_;
        const float lift = std::clamp(0.3F * length, 0.035F, 0.28F * height);
        leg.ankle = sectionAt(*body_, 1.6F * lift, side).middle;
        leg.ankle.y() = lift;
        const float knee = std::lerp(lift, height, 0.5F);
        leg.knee = knee < crotch_ ? sectionAt(*body_, knee, side).middle : Vec3((leg.hip + leg.ankle) / 2);
        // A knee that is a little bent shows IK which way it goes, and that must be forward.
        leg.knee.x() = (leg.hip.x() + leg.ankle.x()) / 2;
        leg.knee.z() = std::max(leg.knee.z(), (leg.hip.z() + leg.ankle.z()) / 2 + 0.025F * height);
        leg.toeTip = {foot.center().x(), 0.25F * lift, std::max(foot.max().z(), leg.ankle.z() + 0.02F)};
        leg.ball = {leg.toeTip.x(), leg.toeTip.y(), std::lerp(leg.ankle.z(), leg.toeTip.z(), 0.64F)};
    }

    /// The price rises so steeply toward the surface that a path keeps to the middle of a limb, and does not cross from
    /// a hip to a hand that touches it. It may still leap a narrow gap between two pieces.
    VoxelPaths pathsFromChest(const Vec3& chest) const {
        std::vector<bool> isNear(body_->size());
        for (std::size_t cell = 0; cell < body_->size(); ++cell) {
            if (body_->depthOf(cell) > 0 && body_->depthOf(cell) < 1.5F * step_) {
                body_->forEachNeighbour(cell, [&](std::size_t other, float) { isNear[other] = true; });
            }
        }
        return {*body_, body_->indexOf(body_->cellAt(chest).max(0).min(body_->counts() - 1)), [&](std::size_t cell) {
                    const double depth = body_->depthOf(cell) / step_;
                    return depth > 0 || isNear[cell] ? std::pow(std::max(depth, 0.6), -6) : HUGE_VAL;
                }};
    }

    /// From the chest to the furthest place on one side that is reached neither through the neck nor through the waist.
    Polyline pathToHand(const LimbLandmarks& limbs, float side, const VoxelPaths& paths) const {
        const float waist = std::lerp(limbs.hip.y(), throat_, 0.3F);
        const float core = 0.5F * trunkAt(waist).radius();
        std::vector<bool> isElsewhere(body_->size());
        std::size_t tip = paths.reached.front();
        float best = 0;
        for (const std::size_t cell : paths.reached) {
            const Vec3 place = body_->placeOf(cell);
            const bool isInCore = std::abs(place.x()) < core && (place.y() < waist || place.y() > throat_);
            isElsewhere[cell] = isInCore || isElsewhere[paths.previous[cell]];
            if (const float score = paths.lengths[cell] + side * place.x();
                !isElsewhere[cell] && body_->depthOf(cell) > 0 && side * place.x() > core && score > best) {
                best = score;
                tip = cell;
            }
        }
        Polyline line{body_->placeOf(tip).cast<double>()};
        for (; tip != paths.reached.front(); tip = paths.previous[tip]) {
            line.emplace_back(body_->placeOf(std::size_t{paths.previous[tip]}).cast<double>());
        }
        std::ranges::reverse(line);
        return line;
    }

    /// Out to the side of the trunk, or to the groove where an arm lies against it.
    float halfWidthFrom(Vec3 place, float side) const {
        float thinnest = HUGE_VALF;
        float groove = 0;
        for (; body_->depthAt(place) > 0; place.x() += side * step_) {
            const float thickness = thicknessAt(*body_, place.x(), place.y());
            if (thickness > 1.25F * thinnest + step_ / 2 && thinnest < 0.6F * thicknessAt(*body_, 0, place.y())) {
                return groove;
            }
            groove = thickness <= thinnest ? std::abs(place.x()) : groove;
            thinnest = std::min(thinnest, thickness);
        }
        return std::abs(place.x()) - step_ / 2;
    }

    /// The narrower third of the sections between the waist and the armpits, since an arm may touch the others.
    float chestHalfWidth(float hips, float side) const {
        std::vector<float> widths;
        for (int sample = 0; sample < 12; ++sample) {
            Vec3 place(0, std::lerp(hips, throat_, 0.45F + 0.02F * static_cast<float>(sample)), 0);
            place.z() = trunkAt(place.y()).middle.z();
            widths.push_back(halfWidthFrom(place, side));
        }
        std::ranges::sort(widths);
        return widths[widths.size() / 3];
    }

    /// Half way between the front and the back of the flesh at a place.
    Vec3 middleInDepth(const Vec3& place) const {
        std::array ends{place, place};
        for (const float way : {-1.0F, 1.0F}) {
            for (Vec3& end = ends.at(way > 0 ? 1 : 0); body_->depthAt(end) > 0; end.z() += way * step_ / 2) {
            }
        }
        return (ends[0] + ends[1]) / 2;
    }

    /// The middle of the flesh in a plane across a limb, where that does not run on into the trunk.
    Vec3 centredIn(const Vec3& place, const Vec3& along) const {
        constexpr int rays = 12;
        const float reach = 2.2F * body_->depthAt(place);
        Vec3 shift = Vec3::Zero();
        for (int ray = 0; ray < rays; ++ray) {
            const Vec3 way = Eigen::AngleAxisf(2 * pi * static_cast<float>(ray) / rays, along) * along.unitOrthogonal();
            float distance = 0;
            for (; body_->depthAt(place + distance * way) > 0; distance += step_ / 3) {
                if (distance > reach) {
                    return place;
                }
            }
            shift += 2 * distance * way / rays;
        }
        return place + shift;
    }

    void findArm(LimbLandmarks& arm, float side, const VoxelPaths& paths) const {
        const Polyline whole = pathToHand(arm, side, paths);
        const float chest = chestHalfWidth(arm.hip.y(), side);
        // The free part of the arm starts where it has left the chest, and is no thicker than it is further out.
        auto free = std::ranges::find_if(whole, [&](const Vec3d& place) {
            return side * place.x() > chest + 0.5F * body_->depthAt(place.cast<float>());
        });
        if (free == whole.end() || distancesAlong({free, whole.end()}).back() < 0.1) {
            throw Error("No pair of arms that stand clear of the body was found.");
        }
        constexpr std::size_t stations = 33;
        const Polyline line = resampled(smoothed({free, whole.end()}, false, Smoothing::Average, 8), stations);
        const auto placeOf = [&](std::size_t station) -> Vec3 { return line[station].cast<float>(); };
        const Vec3 upward = (placeOf(2) - placeOf(10)).normalized();
        const float radius = body_->depthAt(placeOf(6));

        // The shoulder is further up the upper arm's line: over the side of the chest, or just under the skin. The
        // trunk under a large head is a barrel, which narrows toward the top.
        const float innermost = std::lerp(1.06F, 0.72F, largeness_) * chest;
        Vec3 shoulder = centredIn(placeOf(6), upward);
        const float armpit = std::lerp(arm.hip.y(), throat_, 0.7F);
        for (float left = 0.3F;
             left > 0 && (side * shoulder.x() > innermost || (shoulder.y() < armpit && upward.y() > 0.8F)) &&
             shoulder.y() < throat_ && body_->depthAt(shoulder + step_ * upward) > 0.8F * radius;
             left -= step_ / 2) {
            shoulder += step_ / 2 * upward;
        }
        shoulder = (shoulder + 2 * middleInDepth(shoulder)) / 3;
        Polyline bones{shoulder.cast<double>()};
        bones.insert(bones.end(), line.begin() + 6, line.end());
        bones = resampled(bones, 101);
        const auto jointAt = [&](float share) {
            const auto station = static_cast<std::size_t>(std::lround(100 * share));
            return centredIn(bones[station].cast<float>(),
                             (bones[station + 4] - bones[station - 4]).normalized().cast<float>());
        };
        arm.shoulder = shoulder;
        arm.elbow = jointAt(std::lerp(0.365F, 0.34F, largeness_));
        arm.wrist = jointAt(std::lerp(0.725F, 0.68F, largeness_));
        arm.fingerTip = placeOf(stations - 1);
        // So too an elbow goes backward, unless it is plainly bent some other way.
        const Vec3 straight = Eigen::ParametrizedLine<float, 3>::Through(arm.shoulder, arm.wrist).projection(arm.elbow);
        if ((arm.elbow - straight).norm() < 0.09F * (arm.wrist - arm.shoulder).norm()) {
            arm.elbow = {straight.x(), straight.y(), std::min(arm.elbow.z(), straight.z() - 0.003F)};
        }
    }

    const VoxelSolid* body_;
    float step_;
    std::vector<CrossSection> trunk_; ///< One for each level of cells.
    float throat_ = 0;                ///< The height of the neck's narrowest place.
    float largeness_ = 0;             ///< Of the head: 0 for an adult's, and 1 for one that is half of the figure.
    float crotch_ = 0;
};

} // namespace

Landmarks findLandmarks(const VoxelSolid& body) {
    return LandmarkFinder(body).find();
}

Landmarks usualLandmarks(const Box& box) {
    const float width = std::clamp(box.sizes().x(), 0.4F, 1.0F);
    const auto sideOf = [&](float side) -> LimbLandmarks {
        const auto armAt = [&](float share, float back) {
            return Vec3(side * std::lerp(0.11F, width / 2, share), 0.81F - share * (1.05F - width) * 0.65F, -back);
        };
        return {{side * 0.055F, 0.52F, 0},
                {side * 0.06F, 0.28F, 0.015F},
                {side * 0.065F, 0.045F, 0},
                {side * 0.065F, 0.012F, 0.07F},
                {side * 0.065F, 0.012F, 0.11F},
                armAt(0, 0),
                armAt(0.37F, 0.01F),
                armAt(0.73F, 0),
                armAt(1, 0)};
    };
    return {{sideOf(1), sideOf(-1)},
            {{{0, 0.545F, 0}, {0, 0.6F, 0}, {0, 0.67F, 0}, {0, 0.75F, 0}}},
            {0, 0.85F, 0},
            {0, 0.9F, 0},
            {0, 1, 0}};
}

} // namespace inbetween
