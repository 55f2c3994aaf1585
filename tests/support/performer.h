#pragma once

#include "core/edit/motion/take.h"
#include "core/edit/rig/feet.h"
#include "core/motion/whole_body.h"
#include "tests/support/puppet.h"
#include "tests/support/studio.h"

namespace inbetween {

/// A session with one character, whose joints are read as the motion tools read them.
struct Performing : TypedSession {
    explicit Performing(Document start = riggedPuppet().document, int frames = 0) {
        start.clips.front().range.last = frames > 0 ? frames : start.clips.front().range.last;
        open(std::move(start), {});
    }

    Character character() const { return {document(), context().request(), onlyCharacter(document())}; }
    Take take() const { return {document(), context(), character(), clip().range}; }
    /// Without the simulation.
    Vec3 keyedAt(std::string_view name, double frame) const {
        return Placer(document(), context().request().at(document().rate.timeOf(frame))).pivotOf(named(name));
    }
    /// Poses the whole body by one joint, with auto-key on.
    void pose(int frame, const std::string& joint, const Vec3& shift) {
        type("pose.drag", {"object=" + joint, "position=" + textOf(positionOf(joint, frame) + shift),
                           "at=" + std::to_string(frame), "autoKey=true"});
    }
    void carry(int frame, const Vec3& shift, int degrees = 0) {
        type("pose.carry", {"shift=" + textOf(shift), "angle=" + std::to_string(degrees), "at=" + std::to_string(frame),
                            "autoKey=true"});
    }
    void keyPose(int frame) { type("pose.key", {"at=" + std::to_string(frame)}); }
    /// The furthest that the ball of a foot travels in a contact.
    float worstSlide() const {
        float worst = 0;
        for (const FootTrack& foot : trackFeet(document(), context(), character())) {
            std::ranges::for_each(foot.contacts,
                                  [&](const Contact& contact) { worst = std::max(worst, contact.slide); });
        }
        return worst;
    }

    static std::string textOf(const Vec3& vector) {
        return std::to_string(vector.x()) + "," + std::to_string(vector.y()) + "," + std::to_string(vector.z());
    }

    std::string notice;

protected:
    void onNotice(const std::string& told) override { notice = told; }
};

/// The furthest that any joint is from where another motion has it.
inline float motionGap(const BodyMotion& one, const BodyMotion& other) {
    float worst = 0;
    for (std::size_t frame = 0; frame < one.size(); ++frame) {
        for (std::size_t joint = 0; joint < one[frame].size(); ++joint) {
            worst = std::max(worst, (one[frame][joint].place - other[frame][joint].place).norm());
        }
    }
    return worst;
}

/// The hands, the feet, the head and the hips.
inline PoseGoals sixPointsOf(const Body& body, const BodyPose& pose) {
    JointLine joints{body.anatomy.hips, *body.anatomy.find({BodyPart::Head})};
    std::ranges::transform(body.anatomy.limbs, std::back_inserter(joints), &Limb::end);
    PoseGoals goals;
    std::ranges::transform(joints, std::back_inserter(goals.effectors), [&](std::size_t joint) {
        return Effector{joint, {pose[joint].place, pose[joint].rotation}};
    });
    return goals;
}

/// The rest pose, with its base as another pose has it.
inline BodyPose restingAt(const Body& body, const BodyPose& other) {
    return reposed(body, body.restPose(), other[body.base].place,
                   [&](std::size_t joint) { return joint == body.base ? other[joint].rotation : Quat::Identity(); });
}

} // namespace inbetween
