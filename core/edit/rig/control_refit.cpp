#include "core/edit/rig/control_refit.h"

#include "core/edit/drivers.h"
#include "core/edit/rig/control_layout.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/framework/driver.h"
#include "core/features/rig/follow_control.h"
#include "core/features/rig/gaze.h"
#include "core/features/rig/space.h"

namespace inbetween {
namespace {

template <class T, class Change>
void alterFeature(Document& document, ObjectId id, const Change& change) {
    if (document.objects.find(id) && document.object(id).find<T>()) {
        document.update(id, [&](Object& object) {
            T values = *object.find<T>();
            change(values);
            object.set(object.featureOf<T>()->id, Settings::of(std::move(values)));
        });
    }
}

void refitSpace(Space& space, Placer& rest, ObjectId control) {
    const Affine own = rest.parentSpaceOf(control);
    std::vector grips{own};
    for (std::size_t target = 0; target < space.targets.size(); ++target) {
        const ObjectId id = space.targets[target];
        const bool isKept = !rest.exists(id) || !rest.find<RigControl>(id);
        grips.push_back(isKept && target + 1 < space.grips.size()
                            ? space.grips[target + 1]
                            : safeInverse(rest.exists(id) ? rest.worldOf(id) : own) * own);
    }
    space.grips = Buffer(std::move(grips));
}

void refitJoint(FollowControl& follows, Placer& rest, const Character& character, std::size_t joint) {
    follows.grip = (safeInverse(rest.worldOf(follows.control)) * character.rest[joint]).matrix();
    const JointLine spine = character.anatomy.line(BodyPart::Spine);
    if (rest.exists(follows.chest) && !spine.empty()) {
        const Vec3 start = character.shape[spine.front()].place;
        const Vec3 whole = rest.pivotOf(follows.chest) - start;
        follows.spine = safeInverse(rest.parentSpaceOf(follows.chest)).linear() * whole;
        follows.along = std::clamp(
            (character.shape[joint].place - start).dot(whole) / std::max(whole.squaredNorm(), 1e-12F), 0.0F, 1.0F);
    }
}

/// Its shapes are then free again.
void stopFollowingGaze(Document& document, ObjectId id) {
    const Document before = document;
    for (const Feature& feature : before.object(id).features) {
        const auto* driver = feature.settings.as<Driver>();
        const Feature* own = driver ? before.findFeature(driver->source.channel) : &feature;
        if (own && (own->settings.as<Eye>() || own->settings.as<Eyelid>() || own->settings.as<GazeReader>())) {
            removeFeature(document, id, feature.id);
        }
    }
}

} // namespace

void refitControls(Document& document, const Request& request, ObjectId character) {
    const Character own(document, request, character);
    if (own.rig.empty()) {
        return;
    }
    for (const PlannedControl& planned : layOutControls(document, own, JointFlesh(document, request))) {
        if (const ObjectId id = own.controlOf(planned.role.role, planned.role.duty)) {
            const Affine offset =
                safeInverse(worldAt(document, atRest(request), document.object(id).parent)) * planned.world;
            document.update(id, [&](Object& control) { control.offset = offset; });
        }
    }
    const Document placed = document;
    Placer rest(placed, atRest(request));
    for (std::size_t joint = 0; joint < own.joints.size(); ++joint) {
        if (posingObjectOf(placed, own.joints[joint]) != own.joints[joint]) {
            alterFeature<FollowControl>(document, own.joints[joint],
                                        [&](FollowControl& follows) { refitJoint(follows, rest, own, joint); });
        }
    }
    for (const ObjectId id : own.controls) {
        alterFeature<Space>(document, id, [&](Space& space) { refitSpace(space, rest, id); });
    }
    for (const Limb& limb : own.anatomy.limbs) {
        const ObjectId top = own.controlOf(own.anatomy.roles[limb.top]);
        alterFeature<Ik>(document, top, [&](Ik& ik) {
            const auto axesAt = [&](ObjectId id) {
                return rest.exists(id) ? decompose(rest.worldOf(id)).rotation : Quat::Identity();
            };
            ik.grip = axesAt(ik.target).conjugate() * axesAt(ik.end);
            ik.hinge = axesAt(top).conjugate() * restHingeOf(own, limb);
        });
    }
}

void releaseControls(Document& document, std::span<const ObjectId> objects) {
    const Document before = document;
    for (const ObjectId id : topmost(before, objects)) {
        const Object& object = before.object(id);
        if (object.find<RigControl>() && object.parent && before.object(object.parent).find<RigControl>()) {
            throw Error("The rig needs %1. Hide it, or delete the master to remove the whole rig.",
                        inQuotes(object.name));
        }
    }
    const ObjectIds listed = withDescendants(before, objects);
    const std::set<ObjectId> going(listed.begin(), listed.end());
    for (const auto& [id, object] : before.objects) {
        const Feature* follows = object.featureOf<FollowControl>();
        if (follows && !going.contains(id) && going.contains(follows->settings.as<FollowControl>()->control)) {
            removeFeature(document, id, follows->id);
        }
        if (!going.contains(id) && going.contains(gazeFollowedBy(object))) {
            stopFollowingGaze(document, id);
        }
    }
}

} // namespace inbetween
