#include "core/motion/whole_body.h"

#include "core/motion/inertia.h"
#include "core/motion/limbs.h"
#include "core/motion/priorities.h"
#include "core/motion/support.h"

namespace inbetween {
namespace {

enum TaskPriority : std::uint8_t { Holding, Balancing, Reaching, Resting, Priorities };

/// Three unknowns: a turn of one joint, in the world. The first three of all are the base's shift.
struct TrunkJoint {
    std::size_t joint;
    float compliance; ///< Radians for a unit of its unknowns.
    float range;      ///< How far it may turn from rest, unless it has a limit of its own.
    Quat preferred;
};

struct LimbTask {
    std::size_t limb;
    Effector effector;
    float naturalness = 0;
    float clearance = 0;           ///< Over the ground, at the start.
    float comfortable = HUGE_VALF; ///< The reach beyond which the trunk helps.
};

std::vector<TrunkJoint> trunkOf(const Body& body, const BodyPose& start) {
    std::vector<TrunkJoint> trunk;
    for (std::size_t joint = body.base; body.carries(body.base, joint); ++joint) {
        const BodyPart part = body.anatomy.roles[joint].part;
        const auto count = static_cast<float>(body.anatomy.line(part, body.anatomy.roles[joint].side).size());
        // For all the joints of a part together.
        Vec2 play = Vec2::Zero();
        if (joint == body.base) {
            play = {0.45F, pi};
        } else if (part == BodyPart::Spine) {
            play = {0.6F, radians(75)};
        } else if (part == BodyPart::Neck || part == BodyPart::Head) {
            play = {0.25F, radians(40)};
        } else if (part == BodyPart::Shoulder || part == BodyPart::Hips) {
            play = {0.3F, radians(25)};
        }
        const float shares = joint == body.base ? 1 : count;
        const Quat local = localTurn(body, start, joint);
        if (const float compliance = play[0] * (1 - body.joints[joint].stiffness); compliance > 0) {
            trunk.push_back({joint, compliance / std::sqrt(shares),
                             std::max(play[1] / shares, rotationVector(local).norm()), local});
        }
    }
    return trunk;
}

class WholeBodySolver {
public:
    WholeBodySolver(const Body& body, const BodyPose& start, const PoseGoals& goals)
        : body_(&body), start_(&start), goals_(&goals), unit_(2 * body.legLength()), trunk_(trunkOf(body, start)),
          free_(start), posed_(start) {
        for (const Effector& effector : goals.effectors) {
            const std::optional<std::size_t> limb = body.limbOver(effector.joint);
            if (limb && body.anatomy.limbs[*limb].end == effector.joint) {
                addLimbTask(*limb, effector);
            } else {
                points_.push_back(effector);
                relaxTrunk(1 - fadeOut((effector.goal.place - start[effector.joint].place).norm() / (0.25F * unit_)));
            }
        }
        for (const TrunkJoint& own : goals.ground ? std::span(trunk_) : std::span<TrunkJoint>()) {
            const Vec3& place = start[own.joint].place;
            if (const float floor = goals.ground(place); floor < place.y()) {
                floors_.emplace_back(own.joint, std::min(floor + 0.07F * unit_, place.y()));
            }
        }
        if (goals.balances && goals.ground) {
            findSupport();
        }
    }

    BodyPose solve() {
        constexpr int settling = 14; // Rounds in which the posture is drawn back to where it began.
        constexpr int reaching = 24;
        constexpr int holding = 32;
        for (int round = 0; round < holding; ++round) {
            poseLimbs();
            std::array<TaskLevel, Priorities> levels;
            addTasks(levels);
            const Eigen::VectorXf step = limitedStep(std::span(levels).first(round < reaching ? Priorities : Balancing),
                                                     round < settling ? 0.5F : 0);
            take(step);
            if (step.norm() < 1e-4F) {
                round = std::max(round, round < settling ? settling - 1 : round + 4);
            }
        }
        poseLimbs();
        return posed_;
    }

private:
    static constexpr float shiftCompliance = 0.12F;

    Eigen::Index unknowns() const { return 3 + 3 * std::ssize(trunk_); }

    /// A trunk that is moved far forgets the bends that earlier poses left in it, which would otherwise add up.
    void relaxTrunk(float share) {
        for (TrunkJoint& own : trunk_) {
            const BodyPart part = body_->anatomy.roles[own.joint].part;
            own.preferred = part == BodyPart::Spine || part == BodyPart::Neck
                                ? slerp(own.preferred, Quat::Identity(), share)
                                : own.preferred;
        }
    }

    void addLimbTask(std::size_t index, const Effector& effector) {
        const Limb& limb = body_->anatomy.limbs[index];
        const BodyPose& start = *start_;
        LimbTask& task = limbs_.emplace_back(LimbTask{index, effector});
        if (effector.isHeld) {
            return;
        }
        task.clearance = goals_->ground ? clearanceOf(*body_, start, index, goals_->ground) : 0;
        const float length = body_->limbLength(limb);
        const Vec3 was = start[limb.end].place - start[limb.top].place;
        const Vec3 wanted = effector.goal.place - start[limb.top].place;
        task.naturalness = effector.goal.rotation ? 1 : 1 - fadeOut((wanted - was).norm() / (0.8F * length));
        // An arm nears its full length slowly, so the trunk joins in before it is straight.
        if (const float easy = std::max(0.85F * length, was.norm());
            !limb.isLeg && !effector.goal.rotation && wanted.norm() > easy && easy < length) {
            task.comfortable = length - (length - easy) * std::exp((easy - wanted.norm()) / (1.5F * (length - easy)));
        }
        // The collar bone takes a third of an arm's rise above the level.
        const auto collar = std::ranges::find(trunk_, body_->joints[limb.top].parent, &TrunkJoint::joint);
        if (collar != trunk_.end() && body_->anatomy.roles[collar->joint].part == BodyPart::Shoulder && !limb.isLeg) {
            const Vec3 up = start[body_->joints[collar->joint].parent].rotation * Vec3::UnitY();
            const auto rise = [&](const Vec3& way) {
                return std::asin(std::clamp(way.normalized().dot(up), 0.0F, 1.0F));
            };
            collar->preferred =
                fromAxisAngle({body_->boneOf(collar->joint).cross(Vec3::UnitY()), (rise(wanted) - rise(was)) / 4}) *
                collar->preferred;
        }
    }

    /// A foot that is being lifted gives up its support gradually, so the weight does not jump to the other.
    void findSupport() {
        std::vector<Vec3> held;
        std::vector<std::pair<Vec3, float>> leaving;
        for (const LimbTask& task : limbs_) {
            if (clearanceOf(*body_, *start_, task.limb, goals_->ground) > touchingDistance(*body_)) {
                continue;
            }
            const Vec3 moved = task.effector.goal.place - (*start_)[task.effector.joint].place;
            for (const BodyPoint& point : body_->soles[task.limb]) {
                if (task.effector.isHeld) {
                    held.push_back(placeOf(*start_, point));
                } else {
                    leaving.emplace_back(placeOf(*start_, point) + moved, fadeOut(moved.y() / (0.1F * unit_)));
                }
            }
        }
        if (held.empty()) {
            return;
        }
        const Vec3 middle = SupportPolygon(held).shrunk(0).corners().front();
        const Vec3 centre = centreOfMass(*body_, *start_);
        const SupportPolygon before = supportOf(*body_, *start_, goals_->ground);
        const Vec3 excess = before.corners().empty() ? Vec3::Zero() : before.shrunk(0.6F).wayInto(centre);
        std::ranges::for_each(leaving,
                              [&](const auto& own) { held.push_back(middle + own.second * (own.first - middle)); });
        support_ = SupportPolygon(held).shrunk(0.6F).edges();
        std::ranges::for_each(
            support_, [&](SupportPolygon::Edge& edge) { edge.offset -= std::max(edge.inward.dot(excess), 0.0F); });
    }

    /// A dragged foot goes with its shin while it is well clear of the ground. Near it, it lies as it stood, or else
    /// flat.
    void levelFoot(const LimbTask& task) {
        const std::size_t end = task.effector.joint;
        const Placing& was = (*start_)[end];
        const bool stood = task.clearance < touchingDistance(*body_);
        const auto nearnessAt = [&](float rise) {
            return fadeOut(((stood ? 0 : task.clearance) + rise) / (0.3F * unit_));
        };
        const float nearness = nearnessAt(posed_[end].place.y() - was.place.y());
        const float share = stood ? nearness : std::max(nearness - nearnessAt(0), 0.0F) / (1 - nearnessAt(0));
        const Quat low = stood ? was.rotation : fromAxisAngle({Vec3::UnitY(), twistAbout(was.rotation, Vec3::UnitY())});
        turnBranch(*body_, posed_, end, slerp(Quat::Identity(), low * posed_[end].rotation.conjugate(), share));
    }

    void poseLimbs() {
        posed_ = free_;
        for (LimbTask& task : limbs_) {
            solveLimb(*body_, posed_, task.limb, task.effector.goal, task.naturalness);
            if (body_->anatomy.limbs[task.limb].isLeg && !task.effector.goal.rotation) {
                levelFoot(task);
            }
        }
        for (std::size_t limb = 0; limb < body_->soles.size() && goals_->ground; ++limb) {
            const auto task = std::ranges::find(limbs_, limb, &LimbTask::limb);
            const float depth =
                task != limbs_.end() && task->effector.isHeld ? 0 : -clearanceOf(*body_, posed_, limb, goals_->ground);
            if (const Placing end = posed_[body_->anatomy.limbs[limb].end]; depth > 0) {
                solveLimb(*body_, posed_, limb, {end.place + depth * Vec3::UnitY(), end.rotation});
                if (task != limbs_.end()) {
                    task->effector.goal.place.y() = std::max(task->effector.goal.place.y(), end.place.y() + depth);
                }
            }
        }
    }

    /// For how far a point that goes with a joint moves along a direction.
    TaskRow pointRow(std::size_t joint, const Vec3& point, const Vec3& along, float error, bool isBound) const {
        TaskRow task{Eigen::VectorXf::Zero(unknowns()), std::min(error / unit_, 0.1F), isBound};
        task.error = isBound ? task.error : std::max(task.error, -0.1F);
        task.row.head<3>() = shiftCompliance * along;
        for (Eigen::Index index = 0; index < std::ssize(trunk_); ++index) {
            if (const TrunkJoint& own = trunk_[index]; body_->carries(own.joint, joint)) {
                task.row.segment<3>(3 + 3 * index) =
                    own.compliance / unit_ * (point - posed_[own.joint].place).cross(along);
            }
        }
        return task;
    }

    void addTurnRows(TaskLevel& level, std::size_t joint, const Quat& wanted) const {
        constexpr float lever = 0.1F;
        const Vec3 error = rotationVector(wanted * posed_[joint].rotation.conjugate());
        for (int axis = 0; axis < 3; ++axis) {
            TaskRow& task = level.emplace_back(TaskRow{Eigen::VectorXf::Zero(unknowns()), lever * error[axis]});
            for (Eigen::Index index = 0; index < std::ssize(trunk_); ++index) {
                task.row[3 + 3 * index + axis] =
                    body_->carries(trunk_[index].joint, joint) ? lever * trunk_[index].compliance : 0;
            }
        }
    }

    void addLimbRows(std::span<TaskLevel> levels, const LimbTask& task) const {
        const Limb& limb = body_->anatomy.limbs[task.limb];
        const Vec3& top = posed_[limb.top].place;
        const Vec3 way = task.effector.goal.place - top;
        const float length = body_->limbLength(limb);
        const float longest = std::max(0.997F * length, ((*start_)[limb.end].place - (*start_)[limb.top].place).norm());
        TaskLevel& level = levels[task.effector.isHeld ? Holding : Reaching];
        level.push_back(pointRow(limb.top, top, way.normalized(), way.norm() - longest, true));
        level.push_back(pointRow(limb.top, top, -way.normalized(), 0.2F * length - way.norm(), true));
        if (task.comfortable < longest) {
            levels[Resting].push_back(pointRow(limb.top, top, way.normalized(), way.norm() - task.comfortable, true));
        }
        // What the limb's own limits keep it from, the trunk must do.
        if (const Vec3 miss = task.effector.goal.place - posed_[limb.end].place;
            way.norm() < longest && miss.norm() > 1e-4F * unit_) {
            level.push_back(pointRow(limb.top, posed_[limb.end].place, miss.normalized(), miss.norm(), true));
        }
    }

    /// A limb whose end has a goal goes only half way with the trunk.
    void addBalanceRows(TaskLevel& level) const {
        std::vector<Vec4> moments(posed_.size());
        for (std::size_t joint = 0; joint < moments.size(); ++joint) {
            const SegmentMass& segment = body_->joints[joint].segment;
            const bool lags = std::ranges::any_of(limbs_, [&](const LimbTask& task) {
                return body_->carries(body_->anatomy.limbs[task.limb].top, joint);
            });
            moments[joint] = (lags ? 0.5F : 1) * segment.mass * placeOf(posed_, {joint, segment.centre}).homogeneous();
        }
        for (std::size_t joint = moments.size() - 1; joint > 0; --joint) {
            moments[body_->joints[joint].parent] += moments[joint];
        }
        const float mass = massOf(*body_);
        const Vec3 centre = centreOfMass(*body_, posed_);
        for (const auto& [inward, offset] : support_) {
            TaskRow& task = level.emplace_back(TaskRow{Eigen::VectorXf::Zero(unknowns()),
                                                       std::min((offset - inward.dot(centre)) / unit_, 0.1F), true});
            task.row.head<3>() = shiftCompliance * moments[0].w() / mass * inward;
            for (Eigen::Index index = 0; index < std::ssize(trunk_); ++index) {
                if (body_->anatomy.roles[trunk_[index].joint].part > BodyPart::Spine) {
                    continue; // Nobody balances by throwing the head back.
                }
                const Vec4& moment = moments[trunk_[index].joint];
                task.row.segment<3>(3 + 3 * index) =
                    trunk_[index].compliance / (unit_ * mass) *
                    (moment.head<3>() - moment.w() * posed_[trunk_[index].joint].place).cross(inward);
            }
        }
    }

    void addTasks(std::span<TaskLevel> levels) const {
        std::ranges::for_each(limbs_, [&](const LimbTask& task) { addLimbRows(levels, task); });
        for (const auto& [joint, goal, isHeld] : points_) {
            TaskLevel& level = levels[isHeld ? Holding : Reaching];
            for (int axis = 0; axis < 3; ++axis) {
                level.push_back(pointRow(joint, posed_[joint].place, Vec3::Unit(axis),
                                         (goal.place - posed_[joint].place)[axis], false));
            }
            if (goal.rotation) {
                addTurnRows(level, joint, *goal.rotation);
            }
        }
        if (!support_.empty()) {
            addBalanceRows(levels[Balancing]);
        }
        for (const auto& [joint, least] : floors_) {
            levels[Holding].push_back(
                pointRow(joint, posed_[joint].place, Vec3::UnitY(), least - posed_[joint].place.y(), true));
        }
    }

    Quat allowedTurn(const TrunkJoint& own, const Quat& local) const {
        const Vec3 turn = rotationVector(local);
        const JointLimit& limit = body_->joints[own.joint].limit;
        return limit.kind != LimitKind::Free || turn.norm() <= own.range
                   ? limit(local)
                   : fromRotationVector(own.range * turn.normalized());
    }

    Quat axesOver(std::size_t joint) const {
        return joint == body_->base ? Quat::Identity() : free_[body_->joints[joint].parent].rotation;
    }

    Quat localAfter(const Eigen::VectorXf& step, Eigen::Index index) const {
        const TrunkJoint& own = trunk_[index];
        return fromRotationVector(axesOver(own.joint).conjugate() * (own.compliance * step.segment<3>(3 + 3 * index))) *
               localTurn(*body_, free_, own.joint);
    }

    /// A joint that a step would take past its limit gets a bound there, and the step is found again.
    Eigen::VectorXf limitedStep(std::span<TaskLevel> levels, float pull) const {
        Eigen::VectorXf preferred(unknowns());
        preferred.head<3>() =
            pull / (shiftCompliance * unit_) * ((*start_)[body_->base].place - free_[body_->base].place);
        for (Eigen::Index index = 0; index < std::ssize(trunk_); ++index) {
            const TrunkJoint& own = trunk_[index];
            preferred.segment<3>(3 + 3 * index) =
                pull / own.compliance *
                (axesOver(own.joint) * rotationVector(own.preferred * localTurn(*body_, free_, own.joint).conjugate()));
        }
        Eigen::VectorXf step = prioritisedStep(levels, preferred);
        for (int attempt = 0; attempt < 2; ++attempt) {
            const std::size_t before = levels[Holding].size();
            for (Eigen::Index index = 0; index < std::ssize(trunk_); ++index) {
                const Quat local = localAfter(step, index);
                const Vec3 back = axesOver(trunk_[index].joint) *
                                  rotationVector(allowedTurn(trunk_[index], local) * local.conjugate());
                if (back.norm() > 1e-4F) {
                    TaskRow& bound = levels[Holding].emplace_back(TaskRow{Eigen::VectorXf::Zero(unknowns()), 0, true});
                    bound.row.segment<3>(3 + 3 * index) = 0.2F * trunk_[index].compliance * back.normalized();
                    bound.error = bound.row.dot(step) + 0.2F * back.norm();
                }
            }
            if (levels[Holding].size() == before) {
                break;
            }
            step = prioritisedStep(levels, preferred);
        }
        return step;
    }

    /// From the leaves up, so that each joint's axes are still those that the step was found in.
    void take(const Eigen::VectorXf& step) {
        for (Eigen::Index index = std::ssize(trunk_) - 1; index >= 0; --index) {
            if (!step.segment<3>(3 + 3 * index).isZero(1e-7F)) {
                setLocalTurn(*body_, free_, trunk_[index].joint, allowedTurn(trunk_[index], localAfter(step, index)));
            }
        }
        shiftBody(*body_, free_, shiftCompliance * unit_ * step.head<3>());
    }

    const Body* body_;
    const BodyPose* start_;
    const PoseGoals* goals_;
    float unit_; ///< Lengths are shares of it, so that size makes no difference.
    std::vector<TrunkJoint> trunk_;
    std::vector<LimbTask> limbs_;
    std::vector<Effector> points_;
    std::vector<SupportPolygon::Edge> support_;
    std::vector<std::pair<std::size_t, float>> floors_; ///< How low each joint of the trunk may go.
    BodyPose free_;                                     ///< With its limbs as they began.
    BodyPose posed_;                                    ///< With its limbs at their goals.
};

} // namespace

BodyPose solveWholeBody(const Body& body, const BodyPose& start, const PoseGoals& goals) {
    return WholeBodySolver(body, start, goals).solve();
}

} // namespace inbetween
