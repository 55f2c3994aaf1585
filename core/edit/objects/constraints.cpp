#include "core/edit/objects/constraints.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/queries/loops.h"
#include "core/evaluate/values.h"
#include "core/features/constraints/parent.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

void switchOff(Document& document, const EditContext& context, const Channel& enabled) {
    forgetInClip(document, context.clip, enabled);
    if (document.clips.size() == 1) {
        setStored(document, enabled, false);
    } else {
        setLayerKey(document, {context.clip, context.time}, enabled, Vec4::Zero());
    }
}

} // namespace

Forward forwardOf(const Object& object) {
    return object.kind == ObjectKind::Camera || object.kind == ObjectKind::Light ? Forward::MinusZ : Forward::Z;
}

FeatureId addConstraint(Document& document, ObjectId object, const Schema& type, ObjectId target) {
    const Document before = document;
    Settings settings = Settings(type).with(*type.find("target"), target);
    if (const Property* forward = type.find("forward"); forward && !forward->choices.empty()) {
        settings = settings.with(*forward, static_cast<int>(forwardOf(document.object(object))));
    }
    const FeatureId added = addFeature(document, object, settings);
    refuseLoops(document, before);
    return added;
}

void handOver(Document& document, const EditContext& context, ObjectId object, ObjectId holder) {
    const Document before = document;
    const Feature* existing = before.object(object).featureOf<Parent>();
    const FeatureId feature = existing ? existing->id : addFeature(document, object, Parent());
    std::vector<ObjectId> holders = document.object(object).find<Parent>()->holders.copy();
    if (holder && std::ranges::find(holders, holder) == holders.end()) {
        holders.push_back(holder);
        setStored(document, {object, feature, "holders"}, ObjectList(holders));
        refuseLoops(document, before);
    }
    // A first key would also hold for all the time before it.
    const Channel channel{object, feature, "holder"};
    const EditContext now{context.clip, context.time};
    const Track* track = layerOf(document, now).find(channel);
    const double start = document.rate.timeOf(document.clip(context.clip).range.first);
    if (start < now.time - sameTime && !(track && keyBeside(*track, now.time, false))) {
        keyCurrent(document, now.at(start), channel);
    }
    const auto number = holder ? std::ranges::find(holders, holder) - holders.begin() + 1 : 0;
    setLayerKey(document, now, channel, Numbers<int>::read(static_cast<int>(number), 0));
}

void bakeConstraints(Document& document, const EditContext& context, ObjectId object) {
    const Document before = withKeysAlone(document);
    const Object& own = before.object(object);
    std::vector<FeatureId> constraints = constraintsOf(own);
    std::erase_if(constraints, [&](FeatureId id) { return typeOf(*own.feature(id)).simulation; });
    if (constraints.empty()) {
        throw Error("%1 follows no path and has no constraint.", inQuotes(own.name));
    }
    std::map<Channel, Track> tracks;
    const FrameRange range = before.clip(context.clip).range;
    Transform baked = *own.find<Transform>();
    bool scales = false;
    for (int frame = range.first; frame <= range.last; ++frame) {
        context.progress.reach(frame - range.first, range.count());
        const Request then = EditContext{context.clip, before.rate.timeOf(frame)}.request();
        Placer placer(before, then);
        const Affine space = own.parent ? placer.worldOf(own.parent) * own.offset : own.offset;
        const Transform keyed = transformAt(before, then, object);
        const Affine local = safeInverse(space) * placer.worldOf(object);
        // Taking the keyed mirrors out first keeps each on its own axis.
        const Vec3 signs = keyed.scale.unaryExpr([](float scale) { return std::copysign(1.0F, scale); });
        const Trs parts = decompose(local * Eigen::Scaling(signs));
        baked.setRotation(parts.rotation);
        baked.scale = parts.scale.cwiseProduct(signs);
        baked.position = local * keyed.pivot - keyed.pivot;
        scales = scales || !baked.scale.isApprox(keyed.scale, 1e-4F);
        for (const Channel& channel : poseChannels(before, object)) {
            const Property& property = *before.findProperty(channel);
            std::vector<Curve>& curves = tracks[channel].curves;
            curves.resize(property.components);
            for (int component = 0; component < property.components; ++component) {
                curves[component].keys.push_back(Key{.time = then.time,
                                                     .value = property.read(&baked, 0)[component],
                                                     .interpolation = Interpolation::Linear});
            }
        }
    }
    for (auto& [channel, track] : tracks) {
        if (scales || channel.property != "scale") {
            forgetInClip(document, context.clip, channel);
            refreshTrack(track);
            document.clip(context.clip).base.set(channel, std::move(track));
        }
    }
    for (const FeatureId constraint : constraints) {
        switchOff(document, context.at(before.rate.timeOf(range.first)), {object, constraint, "enabled"});
    }
}

void forgetInClip(Document& document, ClipId clip, const Channel& channel) {
    for (const ObjectId layer : document.clip(clip).layerIds()) {
        if (const Track* track = document.clip(clip).layer(layer).find(channel); track && track->locked) {
            throw Error("The keys of %1 are locked.", translate(document.findProperty(channel)->label));
        }
        setTrack(document, {.clip = clip, .layer = layer}, channel, {});
    }
}

} // namespace inbetween
