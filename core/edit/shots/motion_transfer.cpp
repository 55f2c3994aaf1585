#include "core/edit/shots/motion_transfer.h"

#include "core/animation/curve_tools.h"
#include "core/document/working_state.h"
#include "core/edit/keys/fitted_track.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/objects.h"
#include "core/edit/shots/strip_fitting.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/features/framework/joint.h"
#include "core/features/framework/layer_settings.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// With no keys on whatever only places the character in the shot.
Document withOnlyKeysOf(Document document, const std::unordered_map<ObjectId, RegionMask>& parts) {
    for (Clip& clip : document.clips) {
        for (const ObjectId layer : clip.layerIds()) {
            for (const auto& [id, tracks] : Layer(clip.layer(layer)).tracks) {
                if (!parts.contains(id) && id != layer) {
                    clip.layer(layer).tracks.erase(id);
                }
            }
        }
    }
    return document;
}

Document withEmptyFirstClip(Document document) {
    document.clips.insert(document.clips.begin(), Clip{.id = ClipId{document.nextId++}});
    return document;
}

Vec3 restPositionOf(const Object& object) {
    const auto* joint = object.find<Joint>();
    return joint ? Vec3(Affine(joint->rest).translation()) : Vec3::Zero();
}

} // namespace

MotionTransfer::MotionTransfer(const Document& from, ObjectId actor, const Document& to, ObjectId character)
    : from_(withEmptyFirstClip(withKeysAlone(from))), to_(withEmptyFirstClip(withKeysAlone(to))),
      actor_(from_, {from_.clips.front().id}, actor), character_(to_, {to_.clips.front().id}, character),
      match_(matchJoints(character_, actor_)), actorParts_(membersOf(from_, actor)) {
    from_ = withOnlyKeysOf(std::move(from_), actorParts_);
    pairParts();
    keepsKeys_ = isBuiltAlike();
    for (const auto& [own, other] : keepsKeys_ ? counterparts_ : std::map<ObjectId, ObjectId>()) {
        const auto* mine = from_.object(own).find<Transform>();
        if (const auto* theirs = to_.object(other).find<Transform>();
            mine && theirs && mine->rotationMode != theirs->rotationMode) {
            setRotationMode(from_, own, theirs->rotationMode);
        }
    }
    refitStrips(from_);
}

void MotionTransfer::pairParts() {
    std::set<ObjectId> taken;
    const auto pair = [&](ObjectId own, ObjectId other) {
        if (other && !counterparts_.contains(own) && taken.insert(other).second) {
            counterparts_[own] = other;
        }
    };
    for (std::size_t joint = 0; joint < match_.size(); ++joint) {
        if (match_[joint]) {
            pair(actor_.joints[*match_[joint]], character_.joints[joint]);
        }
    }
    std::ranges::for_each(actor_.rig, [&](const auto& entry) {
        pair(entry.second, character_.controlOf(entry.first.role, entry.first.duty));
    });
    pair(actor_.joints.front(), character_.joints.front());
    std::map<std::pair<ObjectKind, std::string>, ObjectId> named;
    for (const auto& [id, region] : membersOf(to_, character_.joints.front())) {
        ObjectId& first = named[{to_.object(id).kind, to_.object(id).name}];
        first = first && first < id ? first : id;
    }
    for (const auto& [id, object] : from_.objects) {
        if (actorParts_.contains(id)) {
            pair(id, named[{object.kind, object.name}]);
        }
    }
    if (actor_.shaped.size() == 1 && character_.shaped.size() == 1) {
        pair(actor_.shaped.front(), character_.shaped.front());
    }
}

bool MotionTransfer::isBuiltAlike() const {
    constexpr float tolerance = radians(6);
    Placer mine(from_, atRest({from_.clips.front().id}));
    Placer theirs(to_, atRest({to_.clips.front().id}));
    const Quat facing = lookRotation(character_.anatomy.forward()) * lookRotation(actor_.anatomy.forward()).conjugate();
    const auto agree = [&](const Affine& own, const Affine& other) {
        return (facing * decompose(own).rotation).angularDistance(decompose(other).rotation) < tolerance;
    };
    const auto isAlike = [&](ObjectId part) {
        const auto other = counterparts_.find(part);
        if (other == counterparts_.end()) {
            return std::ranges::none_of(from_.clips, [&](const Clip& clip) { return clip.base.tracks.find(part); }) ||
                   std::ranges::none_of(withDescendants(from_, {&part, 1}),
                                        [this](ObjectId id) { return counterparts_.contains(id); });
        }
        return posingObjectOf(to_, other->second) == other->second &&
               agree(mine.worldOf(part), theirs.worldOf(other->second)) &&
               agree(mine.spaceOf(part, {}), theirs.spaceOf(other->second, {}));
    };
    const auto pointsAlike = [&](const Limb& limb) {
        return !match_[limb.top] || !match_[limb.end] ||
               (facing * (actor_.shape[*match_[limb.end]].place - actor_.shape[*match_[limb.top]].place))
                       .normalized()
                       .dot((character_.shape[limb.end].place - character_.shape[limb.top].place).normalized()) >
                   std::cos(tolerance);
    };
    return actor_.rig.empty() == character_.rig.empty() && std::ranges::all_of(actor_.parts(), isAlike) &&
           std::ranges::all_of(character_.anatomy.limbs, pointsAlike);
}

void MotionTransfer::addTrack(Layer& keys, const Channel& source, Track track, bool isAdditive) const {
    const auto other = counterparts_.find(source.object);
    const Property* property = from_.findProperty(source);
    if (other == counterparts_.end() || !property) {
        return;
    }
    const Settings& settings = from_.findFeature(source)->settings;
    std::optional<Channel> channel = counterpart(to_, other->second, settings.schema(), source);
    if (channel && property->is<Weights>()) {
        const auto own = std::get<Weights>(settings.get(*property));
        const auto theirs = std::get<Weights>(to_.findFeature(*channel)->settings.get(*property));
        const auto same = source.element < std::ssize(own)
                              ? std::ranges::find(theirs, own[source.element].name, &Weight::name)
                              : theirs.end();
        channel->element = static_cast<int>(same - theirs.begin());
        channel = same == theirs.end() ? std::nullopt : channel;
    }
    if (channel && source.feature == Transform::id && source.property == "position") {
        const auto unitOf = [](const Document& document, ObjectId id, const Character& whole) {
            return whole.anatomy.size /
                   std::max(parentSpaceAt(document, atRest({document.clips.front().id}), id).linear().col(1).norm(),
                            1e-9F);
        };
        const float measured =
            unitOf(to_, other->second, character_) / std::max(unitOf(from_, source.object, actor_), 1e-9F);
        const float factor = std::abs(measured - 1) < 1e-4F ? 1 : measured;
        const Vec3 shift =
            restPositionOf(to_.object(other->second)) - factor * restPositionOf(from_.object(source.object));
        for (int axis = 0; axis < 3; ++axis) {
            track.curves[axis] = rescaled(track.curves[axis], factor, isAdditive ? 0 : shift[axis]);
        }
    }
    if (channel) {
        keys.set(*channel, std::move(track));
    }
}

Layer MotionTransfer::keysOf(ClipId clip, ObjectId layer) const {
    const bool isAdditive = layer && from_.object(layer).find<LayerSettings>()->mode == LayerMode::Additive;
    Layer keys;
    for (const auto& [id, tracks] : from_.clip(clip).layer(layer).tracks) {
        std::ranges::for_each(tracks,
                              [&](const auto& entry) { addTrack(keys, entry.first, *entry.second, isAdditive); });
    }
    return keys;
}

Layer MotionTransfer::flattened(ClipId clip, ProgressSpan progress) const {
    const Clip& own = from_.clip(clip);
    if (keepsKeys_ && own.strips.empty() && own.layers.empty()) {
        return keysOf(clip, {});
    }
    const FrameRange range = animatedRange(from_, own);
    Document scratch = to_;
    const EditContext context{.clip =
                                  scratch.add(Clip{.range = {to_.rate.nearestFrame(from_.rate.timeOf(range.first)),
                                                             to_.rate.nearestFrame(from_.rate.timeOf(range.last))}}),
                              .progress = progress};
    if (!keepsKeys_) {
        SourceMotion performance{from_, clip, actor_};
        performance.document.clip(clip).range = range;
        retargetInto(scratch, context, character_, performance, match_, Footing::AtRest);
    }
    Layer keys = scratch.clip(context.clip).base;
    for (const auto& [id, other] : counterparts_) {
        for (const Channel& channel : keyedChannels(from_, clip, id)) {
            if (const Property& property = *from_.findProperty(channel); keepsKeys_ || property.is<Weights>()) {
                progress.whole().throwIfCancelled();
                addTrack(keys, channel,
                         fittedTrack(property, from_.rate, range,
                                     [&](double time) { return playedNumbers(from_, {clip, time}, channel); }),
                         false);
            }
        }
    }
    return keys;
}

ClipId copyClipTo(Document& document, const MotionTransfer& transfer, ClipId clip, ObjectId character,
                  ProgressSpan progress) {
    std::set<std::string> taken;
    std::ranges::transform(document.clips, std::inserter(taken, taken.end()), &Clip::name);
    const Clip& source = document.clip(clip);
    const ObjectId link = document.linkOf(clip);
    const std::string name = link ? document.links.at(link).record->clips.at(clip).sourceName : source.name;
    return document.add(
        Clip{.name = uniqueName(taken, substituted("%1 (%2)", {name, performerName(document, character)})),
             .range = source.range,
             .base = transfer.flattened(clip, progress)});
}

ObjectId leadOf(const Document& document, const Clip& clip) {
    std::map<ObjectId, int> counts{{ObjectId(), 0}};
    for (const ObjectId layer : clip.layerIds()) {
        for (const auto& [id, tracks] : clip.layer(layer).tracks) {
            const Object* object = document.objects.find(id);
            if (object && (object->find<Joint>() || object->find<RigControl>())) {
                ++counts[rootJointOf(document, id)];
            }
        }
    }
    std::ranges::for_each(clip.strips,
                          [&](const Strip& strip) { ++counts[leadOf(document, document.clip(strip.clip))]; });
    counts[ObjectId()] = 0;
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

std::optional<CopiedKeys> keysForCharacter(const Document& document, const CopiedKeys& copied,
                                           std::span<const ObjectId> targets, ProgressSpan progress) {
    Document source = copied.source;
    Clip& clip = source.clips.front();
    const ObjectId actor = leadOf(source, clip);
    const ObjectId character = targets.empty() ? ObjectId() : rootJointOf(document, targets.back());
    const auto isPart = [&](ObjectId id) {
        return document.object(id).find<Joint>() || document.object(id).find<RigControl>();
    };
    const auto isOfCharacter = [&](ObjectId id) { return rootJointOf(document, id) == character; };
    const bool isOwn = actor && actor == character && source.object(actor).name == document.object(actor).name;
    if (!actor || !character || isOwn || !std::ranges::all_of(targets, isOfCharacter) ||
        (copied.objects.size() == 1 && std::ranges::all_of(targets, isPart))) {
        return std::nullopt;
    }
    const auto [first, last] = *clip.base.keyedTimes();
    clip.range = {source.rate.nearestFrame(first), source.rate.nearestFrame(last)};
    CopiedKeys moved{document, {}, copied.firstTime};
    moved.source.clips = {
        Clip{.id = clip.id, .base = MotionTransfer(source, actor, document, character).flattened(clip.id, progress)}};
    for (const auto& [id, tracks] : moved.source.clips.front().base.tracks) {
        moved.objects.push_back(id);
    }
    return moved;
}

} // namespace inbetween
