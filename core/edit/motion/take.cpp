#include "core/edit/motion/take.h"

#include "core/base/parallel.h"
#include "core/document/limits.h"
#include "core/document/working_state.h"
#include "core/edit/keys/splicing.h"
#include "core/edit/rig/feet.h"
#include "core/edit/rig/switching.h"
#include "core/edit/transforms.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

FrameRange withinLimit(FrameRange range) {
    refuseMoreThan("It passes the limit of %1 frames that can be turned into keys.", 200'000, range.count());
    return range;
}

bool hasMoved(const Placing& from, const Placing& to) {
    return from.place != to.place || from.rotation.coeffs() != to.rotation.coeffs();
}

std::map<ObjectId, Transform> transformsBetween(const Document& document, const Request& request,
                                                const Character& character, const BodyPose& from, const BodyPose& to) {
    if (std::ranges::any_of(
            to, [](const Placing& own) { return !own.place.allFinite() || !own.rotation.coeffs().allFinite(); })) {
        throw Error("The character's joints give no pose. Some may be scaled to nothing.");
    }
    ObjectIds overruled;
    std::map<ObjectId, Transform> transforms = transformsFor(document, request, [&](Placer& placer) {
        WantedWorlds wanted;
        for (std::size_t joint = 0; joint < from.size(); ++joint) {
            if (const std::size_t parent = character.shape[joint].parent;
                hasMoved(from[joint], to[joint]) || hasMoved(from[parent], to[parent])) {
                wanted[character.joints[joint]] = Eigen::Translation3f(to[joint].place) *
                                                  (to[joint].rotation * from[joint].rotation.conjugate()).normalized() *
                                                  Eigen::Translation3f(-from[joint].place) *
                                                  placer.worldOf(character.joints[joint]);
            }
        }
        overruled = addPosingControls(wanted, document, placer, character.chains);
        return wanted;
    });
    std::erase_if(transforms, [&](const auto& entry) {
        return document.object(entry.first).locked || std::ranges::count(overruled, entry.first) > 0;
    });
    return transforms;
}

} // namespace

Take::Take(const Document& document, const EditContext& context, Character given, FrameRange frames)
    : character(std::move(given)), body(bodyOf(document, context.request(), character)), range(withinLimit(frames)),
      step(static_cast<float>(document.rate.timeOf(1))),
      motion(bodyMotionOf(withKeysAlone(document), {.clip = context.clip, .progress = context.progress}, character,
                          range)) {}

GroundHeight Take::ground(const Document& document, const EditContext& context) const {
    return groundOf(document, Evaluator().evaluate(document, context.request()), body, floorLevelOf(body, motion));
}

LimbContacts Take::contacts(const Document& document, const EditContext& context) const {
    Document cropped = document;
    cropped.clip(context.clip).range = range;
    LimbContacts all;
    std::ranges::transform(trackLimbs(cropped, context, character), std::back_inserter(all), &FootTrack::contacts);
    return all;
}

Vec3 Take::belt() const {
    std::vector<std::vector<Vec3>> feet;
    for (const FootTrack& foot : feetOf(character)) {
        std::ranges::transform(motion, std::back_inserter(feet.emplace_back()),
                               [&](const BodyPose& pose) { return pose[foot.leg.toe.value_or(foot.leg.end)].place; });
    }
    return beltStep(feet, body.legLength(), 1 / step);
}

void keyMotion(Document& document, const EditContext& context, const Take& take, const BodyMotion& changed,
               float radians) {
    const Document before = withKeysAlone(document);
    const EditContext keying{.clip = context.clip, .layer = context.layer};
    const auto requestAt = [&](std::size_t frame) {
        return keying.request().at(before.rate.timeOf(take.range.first + static_cast<double>(frame)));
    };
    std::vector<std::map<ObjectId, Transform>> frames(changed.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(frames.size(), 2, [&](std::size_t frame) {
        context.progress.part(0, 0.6).reach(done++, frames.size());
        frames[frame] = transformsBetween(before, requestAt(frame), take.character, take.motion[frame], changed[frame]);
    });
    std::set<ObjectId> posed;
    for (const std::map<ObjectId, Transform>& frame : frames) {
        std::ranges::for_each(frame, [&](const auto& entry) { posed.insert(entry.first); });
    }
    done = 0;
    editKeysAlone(document, [&] {
        for (const ObjectId id : posed) {
            context.progress.part(0.6, 1).reach(done++, posed.size());
            std::vector<Transform> transforms;
            transforms.reserve(frames.size());
            for (std::size_t frame = 0; frame < frames.size(); ++frame) {
                transforms.push_back(frames[frame].contains(id) ? frames[frame].at(id)
                                                                : transformAt(before, requestAt(frame), id));
            }
            keyFitted(document, keying, id, take.range, std::move(transforms),
                      {radians / 2 * take.body.legLength(), radians});
        }
    });
}

void setBodyPose(Document& document, const EditContext& context, const Character& character, const BodyPose& from,
                 const BodyPose& to) {
    const Document before = document;
    for (const auto& [id, wanted] : transformsBetween(before, context.request(), character, from, to)) {
        // What differs only by rounding is left alone.
        Transform own = transformAt(before, context.request(), id);
        if (own.rotation().angularDistance(wanted.rotation()) > 2e-5F) {
            own.setRotation(wanted.rotation());
        }
        const Vec3 shift = parentSpaceAt(before, context.request(), id).linear() * (wanted.position - own.position);
        own.position = shift.norm() > 1e-5F * character.anatomy.size ? wanted.position : own.position;
        setTransform(document, context, id, own);
    }
}

} // namespace inbetween
