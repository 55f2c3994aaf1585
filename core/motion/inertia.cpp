#include "core/motion/inertia.h"

#include "core/geometry/point_tree.h"

namespace inbetween {
namespace {

constexpr float fleshDensity = 1000;

/// Sums over one joint's flesh, about the joint.
struct MassSums {
    void add(float own, const Vec3& place, const Mat3& inertia) {
        mass += own;
        moment += own * place;
        second += inertia + pointInertia(own, place);
    }
    SegmentMass segment() const {
        const Vec3 centre = mass > 0 ? Vec3(moment / mass) : Vec3::Zero();
        return {mass, centre, second - pointInertia(mass, centre)};
    }

    float mass = 0;
    Vec3 moment = Vec3::Zero();
    Mat3 second = Mat3::Zero();
};

/// The points that lie furthest toward the faces, the edges and the corners of a cube.
std::vector<Vec3> outermostOf(std::span<const Vec3> points) {
    std::vector<Vec3> hull;
    for (int step = 0; step < 27 && !points.empty(); ++step) {
        const Vec3 way = Eigen::Vector3i(step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1).cast<float>();
        const Vec3& furthest = *std::ranges::max_element(points, {}, [&](const Vec3& own) { return own.dot(way); });
        if (step != 13 && std::ranges::count(hull, furthest) == 0) {
            hull.emplace_back(furthest);
        }
    }
    return hull;
}

bool weighFlesh(Body& body, std::span<const Facet3> surface, std::vector<SkinPoint> points) {
    Box box;
    std::vector<std::vector<Vec3>> held(body.joints.size());
    for (const SkinPoint& point : points) {
        box.extend(point.position);
        held[point.joint].emplace_back(point.position - body.joints[point.joint].rest);
    }
    if (surface.empty() || box.isEmpty() || !(box.volume() > 0) || !std::isfinite(box.volume())) {
        return false;
    }
    const float spacing = std::max(std::cbrt(box.volume() / 1.5e5F), box.sizes().maxCoeff() / 300);
    const VoxelSolid solid(surface, box, spacing);
    const PointTree tree(std::move(points));
    const float cell = fleshDensity * spacing * spacing * spacing;
    std::vector<MassSums> sums(body.joints.size());
    for (std::size_t index = 0; index < solid.size(); ++index) {
        const Vec3 place = solid.placeOf(index);
        std::pair<float, std::size_t> nearest{HUGE_VALF, 0};
        float reach = solid.depthOf(index) + spacing;
        while (solid.depthOf(index) > 0 && nearest.first == HUGE_VALF) {
            tree.forEachNear(place, reach, [&](const SkinPoint& point, float squared) {
                nearest = std::min(nearest, {squared, point.joint});
            });
            reach *= 1.5F;
        }
        if (nearest.first < HUGE_VALF) {
            sums[nearest.second].add(cell, place - body.joints[nearest.second].rest,
                                     cell * spacing * spacing / 6 * Mat3::Identity());
        }
    }
    for (std::size_t joint = 0; joint < sums.size(); ++joint) {
        body.joints[joint].segment = sums[joint].segment();
        body.joints[joint].hull = outermostOf(held[joint]);
    }
    return massOf(body) > 20 * cell;
}

/// Lays shares of a person's mass along the bones, as cylinders.
class AveragePerson {
public:
    explicit AveragePerson(Body& body)
        : body_(&body), whole_(70 * std::pow(body.legLength() / 0.85F, 3.0F)), sums_(body.joints.size()) {}

    void weigh() {
        const Anatomy& anatomy = body_->anatomy;
        std::ranges::for_each(body_->joints, [](BodyJoint& joint) {
            joint.segment = {};
            joint.hull.clear();
        });
        for (const Limb& limb : anatomy.limbs) {
            addLimb(limb);
        }
        if (!anatomy.limbs.empty()) {
            addTrunk();
        }
        for (std::size_t joint = body_->base; body_->carries(body_->base, joint); ++joint) {
            if (const Vec3 bone = body_->boneOf(joint);
                anatomy.limbs.empty() || anatomy.roles[joint].part == BodyPart::Tail) {
                add(joint, Vec3::Zero(), bone, 1e-4F + 0.02F * bone.norm() / body_->legLength(), 0.5F);
            }
        }
        for (std::size_t joint = 0; joint < sums_.size(); ++joint) {
            body_->joints[joint].segment = sums_[joint].segment();
        }
    }

private:
    const Vec3& restOf(std::size_t joint) const { return body_->joints[joint].rest; }

    /// `from` is measured from the joint, and the centre of mass lies a share `along` the bone.
    void add(std::size_t joint, const Vec3& from, const Vec3& bone, float share, float along) {
        const float mass = share * whole_;
        const float length = std::max(bone.norm(), 0.01F * body_->legLength());
        const float radius = std::sqrt(mass / (fleshDensity * pi * length));
        const Vec3 axis = bone.isZero(1e-9F) ? Vec3::UnitY() : Vec3(bone.normalized());
        sums_[joint].add(mass, from + along * bone,
                         pointInertia(mass / 12, bone) +
                             mass * radius * radius / 4 * (Mat3::Identity() + axis * axis.transpose()));
        const std::optional<std::size_t> limb = body_->limbOver(joint);
        // A bare foot's joints mark its sole.
        for (int corner = 0; corner < 8 && !(limb && body_->anatomy.limbs[*limb].isLeg); ++corner) {
            const Vec3 out = fromAxisAngle({axis, static_cast<float>(corner) * pi / 2}) * axis.unitOrthogonal();
            body_->joints[joint].hull.emplace_back(from + (corner < 4 ? 0.0F : 1.0F) * bone + radius * out);
        }
    }

    void addLimb(const Limb& limb) {
        const Vec3 upper = body_->boneOf(limb.top);
        const Vec3 lower = body_->boneOf(limb.middle);
        if (body_->anatomy.roles[limb.top].part == BodyPart::UpperLeg) {
            add(limb.top, Vec3::Zero(), upper, 0.1416F, 0.41F);
            add(limb.middle, Vec3::Zero(), lower, 0.0433F, 0.446F);
            add(limb.end, Vec3::Zero(), body_->boneOf(limb.end), 0.0137F, 0.5F);
        } else {
            add(limb.top, Vec3::Zero(), upper, 0.0271F, 0.58F);
            add(limb.middle, Vec3::Zero(), lower, 0.0162F, 0.457F);
            add(limb.end, Vec3::Zero(), 0.6F * lower, 0.0061F, 0.45F);
        }
    }

    /// The middle of the joints that have a part, or else a place.
    Vec3 middleOf(BodyPart part, const Vec3& otherwise) const {
        Vec4 sum = Vec4::Zero();
        for (std::size_t joint = 0; joint < sums_.size(); ++joint) {
            sum += body_->anatomy.roles[joint].part == part ? Vec4(restOf(joint).homogeneous()) : Vec4::Zero();
        }
        return sum.w() > 0 ? Vec3(sum.hnormalized()) : otherwise;
    }

    /// The trunk runs from between the hip joints to a little over the shoulders, and is cut at each joint of the
    /// spine.
    void addTrunk() {
        const Anatomy& anatomy = body_->anatomy;
        JointLine line = anatomy.line(BodyPart::Spine);
        line.insert(line.begin(), anatomy.hips);
        const Vec3 bottom = middleOf(BodyPart::UpperLeg, restOf(anatomy.hips));
        const Vec3 shoulders = middleOf(BodyPart::UpperArm, restOf(line.back()));
        const Vec3 trunk = (shoulders - bottom).norm() > 0.05F * body_->legLength()
                               ? Vec3(1.15F * (shoulders - bottom))
                               : Vec3(0.6F * body_->legLength() * Vec3::UnitY());
        float start = 0;
        for (std::size_t index = 0; index < line.size(); ++index) {
            const bool isLast = index + 1 == line.size();
            const Vec3 next = isLast ? Vec3(bottom + trunk) : restOf(line[index + 1]);
            const float end = std::clamp((next - bottom).dot(trunk) / trunk.squaredNorm(), start, 1.0F);
            add(line[index], bottom + start * trunk - restOf(line[index]), (end - start) * trunk,
                0.436F * (end - start), 0.5F);
            start = end;
        }
        const std::size_t head = anatomy.find({BodyPart::Head}).value_or(line.back());
        add(head, bottom + trunk - restOf(head), 0.27F * body_->legLength() * trunk.normalized(), 0.0694F, 0.5F);
    }

    Body* body_;
    float whole_;
    std::vector<MassSums> sums_;
};

} // namespace

void weighBody(Body& body, std::span<const Facet3> surface, std::vector<SkinPoint> points) {
    std::erase_if(points, [&](const SkinPoint& point) {
        return !body.carries(body.base, point.joint) || !point.position.allFinite();
    });
    if (!weighFlesh(body, surface, std::move(points))) {
        AveragePerson(body).weigh();
    }
    body.findSoles();
}

float massOf(const Body& body) {
    float mass = 0;
    std::ranges::for_each(body.joints, [&](const BodyJoint& joint) { mass += joint.segment.mass; });
    return mass;
}

Vec3 centreOfMass(const Body& body, const BodyPose& pose) {
    Vec4 sum = Vec4::Zero();
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const SegmentMass& segment = body.joints[joint].segment;
        sum += segment.mass * (placeOf(pose, {joint, segment.centre}) - pose[body.base].place).homogeneous();
    }
    return pose[body.base].place + (sum.w() > 0 ? Vec3(sum.hnormalized()) : Vec3::Zero());
}

} // namespace inbetween
