#include "core/edit/rig/baking.h"

#include "core/base/error.h"
#include "core/edit/keys.h"
#include "core/edit/rig/character.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"

namespace inbetween {

std::map<ObjectId, Transform> transformsFor(const Document& document, const Request& request, const Poser& poser) {
    Placer placer(document, request);
    const WantedWorlds wanted = poser(placer);
    std::map<ObjectId, Transform> transforms;
    for (const auto& [id, world] : wanted) {
        Affine space = placer.spaceOf(id, {});
        ObjectId above = document.object(id).parent;
        while (above && !wanted.contains(above)) {
            above = document.object(above).parent;
        }
        space = above ? wanted.at(above) * safeInverse(placer.worldOf(above)) * space : space;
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

void poseObjects(Document& document, const EditContext& context, const std::optional<FrameRange>& range,
                 const Poser& poser) {
    const Document before = document;
    if (!range) {
        for (const auto& [id, transform] : transformsFor(before, context.request(), poser)) {
            setTransform(document, context, id, transform);
        }
        return;
    }
    const auto requestAt = [&](int frame) { return context.request().at(before.rate.timeOf(range->first + frame)); };
    std::vector<std::map<ObjectId, Transform>> frames;
    std::set<ObjectId> posed;
    for (int frame = 0; frame < range->count(); ++frame) {
        for (const auto& [id, transform] : frames.emplace_back(transformsFor(before, requestAt(frame), poser))) {
            posed.insert(id);
        }
    }
    for (const ObjectId id : posed) {
        std::vector<Transform> transforms;
        transforms.reserve(frames.size());
        for (int frame = 0; frame < range->count(); ++frame) {
            transforms.push_back(frames[frame].contains(id) ? frames[frame].at(id)
                                                            : transformAt(before, requestAt(frame), id));
        }
        keyEveryFrame(document, context, id, *range, transforms);
    }
}

void keyEveryFrame(Document& document, const EditContext& context, const Channel& channel, FrameRange range,
                   std::span<const Vec4> values) {
    const Property& property = *document.findProperty(channel);
    std::vector<std::vector<Key>> keys(property.components);
    bool differs = false;
    for (int frame = range.first; frame <= range.last; ++frame) {
        const Request then = context.request().at(document.rate.timeOf(frame));
        const Vec4 value = validated(property, values[frame - range.first]);
        differs = differs || !(value - playedNumbers(document, then, channel)).isZero(1e-6F);
        const Vec4 keyed = numbersForLayer(document, then, context.layer, channel, value);
        for (int component = 0; component < property.components; ++component) {
            keys[component].push_back(
                Key{.time = then.time, .value = keyed[component], .interpolation = Interpolation::Linear});
        }
    }
    const Track* existing = layerOf(document, context).find(channel);
    if (!differs) {
        return;
    }
    if (existing && existing->locked) {
        throw Error("The keys of " + std::string(property.label) + " of " +
                    inQuotes(document.object(channel.object).name) + " are locked.");
    }
    Track track = existing ? withoutNoise(*existing) : Track{std::vector<Curve>(property.components)};
    for (int component = 0; component < property.components; ++component) {
        const std::vector<Key>& own = keys[component];
        std::erase_if(track.curves[component].keys, [&](const Key& key) {
            return key.time > own.front().time - sameTime && key.time < own.back().time + sameTime;
        });
        mergeKeys(track.curves[component].keys, own);
    }
    refreshTrack(track);
    setTrack(document, context, channel, std::move(track));
}

void keyEveryFrame(Document& document, const EditContext& context, ObjectId object, FrameRange range,
                   std::span<const Transform> transforms) {
    std::vector<Transform> smooth(transforms.begin(), transforms.end());
    for (std::size_t frame = 1; frame < smooth.size(); ++frame) {
        Transform wound = smooth[frame - 1];
        wound.setRotation(smooth[frame].rotation());
        // Numbers that were left alone are kept exactly, unless they have wrapped round.
        if (!(wound.euler - smooth[frame].euler).isZero(1e-3F) || !wound.usesEuler()) {
            wound.position = smooth[frame].position;
            wound.scale = smooth[frame].scale;
            smooth[frame] = wound.usesQuaternion() ? smooth[frame] : wound;
        }
    }
    for (const Channel& channel : poseChannels(document, object)) {
        std::vector<Vec4> values;
        std::ranges::transform(
            smooth, std::back_inserter(values),
            [property = document.findProperty(channel)](const Transform& own) { return property->read(&own, 0); });
        keyEveryFrame(document, context, channel, range, values);
    }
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
