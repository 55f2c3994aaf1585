#include "core/edit/rig/baking.h"

#include "core/document/working_state.h"
#include "core/edit/rig/character.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/rig/space.h"
#include "core/features/rig/twist_joint.h"
#include "core/math/affine.h"

namespace inbetween {

namespace {

/// How an object is carried by those that are wanted elsewhere.
Affine shiftAmong(const Document& document, Placer& placer, const WantedWorlds& wanted, ObjectId id) {
    while (placer.exists(id) && !wanted.contains(id)) {
        const auto* space = placer.find<Space>(id);
        id = space && space->space != Space::ofParent && !space->turnsOnly ? space->followed()
                                                                           : document.object(id).parent;
    }
    return placer.exists(id) ? wanted.at(id) * safeInverse(placer.worldOf(id)) : Affine::Identity();
}

Affine spaceAmong(const Document& document, Placer& placer, const WantedWorlds& wanted, ObjectId id) {
    const Affine before = placer.spaceOf(id, {});
    Affine byParent = shiftAmong(document, placer, wanted, document.object(id).parent) * before;
    const auto* space = placer.find<Space>(id);
    if (!space || !space->enabled || space->space == Space::ofParent) {
        return byParent;
    }
    Affine carried = shiftAmong(document, placer, wanted, space->followed()) * before;
    carried.translation() = space->turnsOnly ? byParent.translation() : carried.translation();
    return carried;
}

} // namespace

WantedWorlds withControls(const Document& document, Placer& placer, WantedWorlds wanted) {
    for (const auto& [id, world] : WantedWorlds(wanted)) {
        if (ObjectId control = posingObjectOf(document, id); control != id) {
            const auto* own = document.object(control).find<RigControl>();
            const ObjectId above = document.object(control).parent;
            control = own && own->duty == ControlDuty::Secondary && above ? above : control;
            wanted.emplace(control, world * safeInverse(placer.worldOf(id)) * placer.worldOf(control));
        }
    }
    return wanted;
}

std::map<ObjectId, Transform> transformsFor(const Document& document, const Request& request, const Poser& poser) {
    Placer placer(document, request);
    const WantedWorlds wanted = withControls(document, placer, poser(placer));
    std::map<ObjectId, Transform> transforms;
    for (const auto& [id, world] : wanted) {
        if (posingObjectOf(document, id) != id || document.object(id).find<TwistJoint>()) {
            continue;
        }
        const Affine space = spaceAmong(document, placer, wanted, id);
        Transform& transform = transforms[id] = transformAt(document, request, id);
        const Affine local = safeInverse(space) * world;
        // Taking the mirrors out first keeps each on its own axis.
        const Vec3 signs = transform.scale.unaryExpr([](float scale) { return std::copysign(1.0F, scale); });
        if (const Quat rotation = decompose(local * Eigen::Scaling(signs)).rotation;
            rotation.angularDistance(transform.rotation()) > 2e-6F) {
            transform.setRotation(rotation);
        }
        const Vec3 position = local * transform.pivot - transform.pivot;
        if ((space.linear() * (position - transform.position)).norm() >
            4e-6F * (world.translation().norm() + space.translation().norm())) {
            transform.position = position;
        }
    }
    return transforms;
}

namespace {

/// The frames of the clip on either side of the range keep what they have.
void keyWithin(Document& document, const EditContext& context, ObjectId id, FrameRange range,
               std::span<const Transform> transforms) {
    const Document before = document;
    keyEveryFrame(document, context, id, range, transforms);
    const FrameRange whole = document.clip(context.clip).range;
    std::vector outside{range.first - 1, range.last + 1};
    std::erase_if(outside, [&](int frame) { return frame < whole.first || frame > whole.last; });
    std::vector<Channel> changed = outside.empty() ? std::vector<Channel>() : poseChannels(document, id);
    std::erase_if(changed, [&](const Channel& own) {
        return layerOf(document, context).find(own) == layerOf(before, context).find(own);
    });
    if (!changed.empty()) {
        document = before;
        for (const Channel& channel : changed) {
            std::ranges::for_each(
                outside, [&](int frame) { pinCurve(document, context.at(document.rate.timeOf(frame)), channel); });
        }
        keyEveryFrame(document, context, id, range, transforms);
    }
}

void poseEveryFrame(Document& document, const EditContext& context, FrameRange range, const Poser& poser) {
    const Document before = document;
    const auto requestAt = [&](int frame) { return context.request().at(before.rate.timeOf(range.first + frame)); };
    std::vector<std::map<ObjectId, Transform>> frames;
    std::set<ObjectId> posed;
    for (int frame = 0; frame < range.count(); ++frame) {
        context.progress.part(0, 0.7).reach(frame, range.count());
        for (const auto& [id, transform] : frames.emplace_back(transformsFor(before, requestAt(frame), poser))) {
            posed.insert(id);
        }
    }
    std::size_t done = 0;
    for (const ObjectId id : posed) {
        context.progress.part(0.7, 1).reach(done++, posed.size());
        std::vector<Transform> transforms;
        transforms.reserve(frames.size());
        for (int frame = 0; frame < range.count(); ++frame) {
            transforms.push_back(frames[frame].contains(id) ? frames[frame].at(id)
                                                            : transformAt(before, requestAt(frame), id));
        }
        keyWithin(document, context, id, range, transforms);
    }
}

} // namespace

void poseObjects(Document& document, const EditContext& context, const std::optional<FrameRange>& range,
                 const Poser& poser) {
    if (!range) {
        for (const auto& [id, transform] : transformsFor(Document(document), context.request(), poser)) {
            setTransform(document, context, id, transform);
        }
        return;
    }
    editKeysAlone(document, [&] { poseEveryFrame(document, context, *range, poser); });
}

void addPosedChain(WantedWorlds& wanted, const Document& document, Placer& placer, ObjectId top, ObjectId end,
                   const std::function<void(std::span<Link>)>& change) {
    std::vector<Link> links = placer.chainBetween(top, end);
    const std::vector<Placing> before = placingsOf(links);
    change(links);
    const std::vector<Placing> after = placingsOf(links);
    const ObjectIds joints = lineBetween(document, top, end);
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const Quat turn = (after[index].rotation * before[index].rotation.conjugate()).normalized();
        wanted[joints[index]] = Eigen::Translation3f(after[index].place) * turn *
                                Eigen::Translation3f(-before[index].place) * placer.worldOf(joints[index]);
    }
}

} // namespace inbetween
