#pragma once

#include "core/edit/rig/binding.h"
#include "core/edit/rig/character.h"
#include "core/edit/rig/controls.h"
#include "core/edit/rig/skeleton.h"
#include "tests/support/stage.h"

namespace inbetween {

/// A skeleton in a T pose that faces +Z, built as an artist would: one side, and then its mirror image.
struct Biped : Stage3d {
    Biped() {
        document.clips.front().range = {1, 24};
        chain({}, {{"Hips", {0, 1, 0}}, {"Spine", {0, 1.2F, 0}}, {"Chest", {0, 1.4F, 0}}, {"Head", {0, 1.6F, 0}}});
        chain(named("Hips"), {{"Thigh.L", {0.1F, 0.9F, 0}},
                              {"Knee.L", {0.1F, 0.5F, 0.02F}},
                              {"Foot.L", {0.1F, 0.1F, 0}},
                              {"Toe.L", {0.1F, 0.02F, 0.12F}}});
        chain(named("Chest"),
              {{"Arm.L", {0.2F, 1.4F, 0}}, {"Elbow.L", {0.5F, 1.4F, -0.02F}}, {"Hand.L", {0.75F, 1.4F, 0}}});
        mirrorJoints(document, at(1).request(), std::array{named("Thigh.L"), named("Arm.L")});
    }

    void chain(ObjectId parent, const std::vector<std::pair<std::string, Vec3>>& joints) {
        for (const auto& [name, place] : joints) {
            parent = addJointAt(document, at(1).request(), parent, place);
            renameObject(document, parent, name);
        }
    }
    /// A column of flesh, from the floor to the head, bound to the skeleton.
    ObjectId addBody() {
        const ObjectId body = cube();
        document.update(body, [](Object& object) {
            object.set(object.featureOf<Cube>()->id, Settings::of(Cube{{0.4F, 1.6F, 0.3F}, 6}));
            object.offset = Eigen::Translation3f(0, 0.8F, 0);
        });
        Progress progress;
        bindSkin(document, at(1), body, named("Hips"), progress);
        return body;
    }
    /// Plain IK on each limb, and no other control. Gives the targets: the feet, and then the hands.
    ObjectIds addLimbIk() {
        const Character own = character();
        ObjectIds targets;
        for (const Limb& limb : own.anatomy.limbs) {
            targets.push_back(addIk(document, at(1), own.joints[limb.top], own.joints[limb.end]));
        }
        return targets;
    }
    ObjectId named(const std::string& name) const { return objectNamed(document, name); }
    Character character() const { return {document, at(1).request(), named("Hips")}; }
};

} // namespace inbetween
