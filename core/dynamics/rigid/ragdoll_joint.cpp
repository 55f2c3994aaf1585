#include "core/dynamics/rigid/ragdoll_joint.h"

#include "core/dynamics/rigid/bullet_types.h"

namespace inbetween {
namespace {

constexpr float mending = 0.3F;  // The share of an error that is made good in a step.
constexpr float muscleRate = 25; // The same for a muscle, in each second.
constexpr float unbounded = 1e18F;

} // namespace

void RagdollJoint::prepare(const MuscleDrive& drive, float step) {
    const Placing carrier = fromBullet(m_rbA.getWorldTransform()).next({frames_[0].place, frames_[0].rotation});
    const Placing child = fromBullet(m_rbB.getWorldTransform()).next({frames_[1].place, frames_[1].rotation});
    const Placing wanted = carrier.next({drive.wanted.place, drive.wanted.rotation});
    pivot_ = child.place;
    const Vec3 velocity =
        carrier.rotation * drive.velocity + (limit_ ? mending / step : muscleRate) * (wanted.place - child.place);
    const Vec3 spin =
        carrier.rotation * drive.spin + muscleRate * rotationVector(wanted.rotation * child.rotation.conjugate());
    rows_.clear();
    for (int axis = 0; axis < 3; ++axis) {
        rows_.push_back({Vec3::Zero(), Vec3::Unit(axis), spin[axis], -drive.torque * step, drive.torque * step});
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float most = limit_ ? unbounded : drive.force * step;
        rows_.push_back({Vec3::Unit(axis), Vec3::Zero(), velocity[axis], -most, most});
    }
    if (limit_ && limit_->kind != LimitKind::Free) {
        addLimitRows(carrier.rotation * limit_->neutral, child.rotation, step);
    }
}

void RagdollJoint::addLimitRows(const Quat& neutral, const Quat& child, float step) {
    // A joint may close the gap to its limit in this step, and no more.
    const auto bound = [&](const Vec3& inward, float excess) {
        rows_.push_back(
            {Vec3::Zero(), inward, excess > 0 ? std::min(mending * excess / step, 8.0F) : excess / step, 0, unbounded});
    };
    const Quat turn = neutral.conjugate() * child;
    const float twist = twistAbout(turn, limit_->axis, (limit_->low + limit_->high) / 2);
    const Vec3 swing = neutral * rotationVector(turn * fromAxisAngle({limit_->axis, -twist}));
    const Vec3 middle = neutral * limit_->axis;
    const Vec3 own = child * limit_->axis;
    // The rate of twist is the spin along this.
    const Vec3 twisting = (middle + own) / std::max(1 + middle.dot(own), 0.2F);
    bound(twisting, std::min(limit_->low, limit_->high) - twist);
    bound(-twisting, twist - std::max(limit_->low, limit_->high));
    if (limit_->kind == LimitKind::Hinge) {
        for (const Vec3& across : {middle.unitOrthogonal(), middle.cross(middle.unitOrthogonal())}) {
            rows_.push_back({Vec3::Zero(), across, std::clamp(-mending * swing.dot(across) / step, -8.0F, 8.0F),
                             -unbounded, unbounded});
        }
    } else if (!swing.isZero(1e-4F)) {
        bound(-swing.normalized(), swing.norm() - limit_->cone);
    }
}

void RagdollJoint::getInfo1(btConstraintInfo1* info) {
    info->m_numConstraintRows = static_cast<int>(rows_.size());
    info->nub = 0;
}

void RagdollJoint::getInfo2(btConstraintInfo2* info) {
    const Vec3 fromCarrier = pivot_ - fromBullet(m_rbA.getCenterOfMassPosition());
    const Vec3 fromChild = pivot_ - fromBullet(m_rbB.getCenterOfMassPosition());
    for (std::ptrdiff_t at = 0; const Row& row : rows_) {
        Vec3::Map(info->m_J1linearAxis + at) = -row.linear;
        Vec3::Map(info->m_J1angularAxis + at) = -row.angular - fromCarrier.cross(row.linear);
        Vec3::Map(info->m_J2linearAxis + at) = row.linear;
        Vec3::Map(info->m_J2angularAxis + at) = row.angular + fromChild.cross(row.linear);
        info->m_constraintError[at] = row.speed;
        info->m_lowerLimit[at] = row.low;
        info->m_upperLimit[at] = row.high;
        at += info->rowskip;
    }
}

} // namespace inbetween
