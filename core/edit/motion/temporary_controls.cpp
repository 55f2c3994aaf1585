#include "core/edit/motion/temporary_controls.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/drivers.h"
#include "core/edit/keys/splicing.h"
#include "core/edit/objects.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/character.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/features/rig/control.h"
#include "core/features/rig/motion_aids.h"
#include "core/features/scene/scene.h"

#include <ranges>

namespace inbetween {
namespace {

/// Its pivot and its axes in the world.
Transform placingAt(const Document& document, const Request& request, ObjectId object) {
    Placer placer(document, request);
    Transform own{.position = placer.pivotOf(object)};
    own.setRotation(decompose(placer.worldOf(object)).rotation);
    return own;
}

void bakeInClip(Document& document, const Document& followed, const EditContext& context, const Channel& enabled) {
    const FrameRange whole = followed.clip(context.clip).range;
    const auto requestAt = [&](int frame) { return EditContext{context.clip, followed.rate.timeOf(frame)}.request(); };
    std::vector<int> frames;
    std::ranges::copy_if(std::views::iota(whole.first, whole.last + 1), std::back_inserter(frames),
                         [&](int frame) { return numbersAt(followed, requestAt(frame), enabled)[0] > 0.5F; });
    if (frames.empty()) {
        return;
    }
    const FrameRange range{frames.front(), frames.back()};
    std::map<ObjectId, std::vector<Transform>> baked;
    for (int frame = range.first; frame <= range.last; ++frame) {
        context.progress.reach(frame - range.first, range.count());
        const auto wanted = [&](Placer&) {
            return WantedWorlds{{enabled.object, worldAt(followed, requestAt(frame), enabled.object)}};
        };
        for (const auto& [id, transform] : transformsFor(document, requestAt(frame), wanted)) {
            baked[id].push_back(transform);
        }
    }
    for (auto& [id, transforms] : baked) {
        keyFitted(document, context, id, range, std::move(transforms), {5e-5F, 5e-5F});
    }
}

} // namespace

ObjectId addTemporaryControl(Document& document, const EditContext& context, ObjectId object, FrameRange range,
                             TemporaryKind kind) {
    const Document before = withKeysAlone(document);
    object = posingObjectOf(before, object);
    const Object& own = before.object(object);
    const bool turnsOnly = isLocked(own, "position");
    if (own.find<TemporaryControl>()) {
        throw Error("%1 has a temporary control already. Bake that back first.", inQuotes(own.name));
    }
    if (own.locked || (turnsOnly && kind == TemporaryKind::Pivot)) {
        throw Error("%1 cannot be moved. Choose an IK control, the body or a prop.", inQuotes(own.name));
    }
    std::vector<Transform> placings;
    placings.reserve(range.count());
    for (int frame = range.first; frame <= range.last; ++frame) {
        context.progress.reach(frame - range.first, range.count());
        placings.push_back(placingAt(before, EditContext{context.clip, before.rate.timeOf(frame)}.request(), object));
    }
    const auto* shape = own.find<Control>();
    const Control look{
        ControlShape::Sphere, {Vec3(0.9F, 0.2F, 1)}, Vec3::Constant(shape ? 0.8F * shape->size.maxCoeff() : 0.3F)};
    const bool isPivot = kind == TemporaryKind::Pivot;
    const ObjectId carrier = addObject(document, spatialObject(isPivot ? substituted("%1 carrier", {own.name})
                                                                       : substituted("%1 in the world", {own.name}),
                                                               ObjectKind::Empty, placings.front()));
    const EditContext base{context.clip};
    keyFitted(document, base, carrier, range, std::move(placings), {1e-5F, 1e-5F});
    ObjectId control = carrier;
    if (isPivot) {
        Object pivot = spatialObject(substituted("%1 pivot", {own.name}), ObjectKind::Empty);
        pivot.parent = carrier;
        control = addObject(document, std::move(pivot));
    }
    addFeature(document, control, look);
    const Channel enabled{
        object,
        addFeature(document, object, TemporaryControl{{false}, control, isPivot ? carrier : ObjectId(), turnsOnly}),
        "enabled"};
    const FrameRange whole = before.clip(context.clip).range;
    for (const int frame : {range.first - 1, range.first, range.last + 1}) {
        if (frame >= whole.first && frame <= whole.last) {
            setLayerKey(document, base.at(before.rate.timeOf(frame)), enabled,
                        Vec4(frame == range.first ? 1 : 0, 0, 0, 0));
        }
    }
    return control;
}

ObjectIds bakeTemporaryControls(Document& document, const EditContext& context, std::span<const ObjectId> among) {
    ObjectIds baked;
    for (const auto& [id, object] : document.objects) {
        const auto* own = object.find<TemporaryControl>();
        if (own && std::ranges::any_of(
                       among, [&](ObjectId one) { return one == id || one == own->control || one == own->carrier; })) {
            baked.push_back(id);
        }
    }
    for (const ObjectId id : baked) {
        const Document followed = withKeysAlone(document);
        const Feature& feature = *followed.object(id).featureOf<TemporaryControl>();
        removeFeature(document, id, feature.id);
        editKeysAlone(document, [&] {
            for (const Clip& clip : followed.clips) {
                bakeInClip(document, followed,
                           {.clip = clip.id,
                            .layer = clip.id == context.clip ? context.layer : ObjectId(),
                            .progress = context.progress},
                           {id, feature.id, "enabled"});
            }
        });
        ObjectIds spent = feature.settings.namedObjects();
        std::erase_if(spent, [&](ObjectId own) {
            return !document.objects.find(own) ||
                   std::ranges::any_of(baked, [&](ObjectId kept) { return isWithin(document, kept, own); });
        });
        deleteObjects(document, topmost(document, spent));
    }
    return baked;
}

} // namespace inbetween
