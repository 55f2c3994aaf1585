#include "core/edit/objects/parenting.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/keys/frame_keys.h"
#include "core/edit/objects.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/queries/loops.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

void refuseLoop(const Document& document, ObjectId child, ObjectId parent) {
    if (!isWithin(document, parent, child)) {
        return;
    }
    std::string loop = inQuotes(document.object(child).name);
    for (ObjectId id = parent; id != child; id = document.object(id).parent) {
        loop += translate(" under %1", inQuotes(document.object(id).name));
    }
    throw Error("That would make a loop: %1 under %2.", loop, inQuotes(document.object(child).name));
}

bool keepsItsNumbers(const Document& document, ObjectId id) {
    const Object& object = document.object(id);
    return object.kind == ObjectKind::Joint || !constraintsOf(object).empty() || object.find<Skin>() ||
           std::ranges::any_of(document.clips,
                               [&](const Clip& clip) { return !animatedChannels(document, clip.id, id).empty(); });
}

/// Moves an object's offset into its transform, unless that would need shear.
void foldOffset(Object& object) {
    Transform transform = *object.find<Transform>();
    const Affine local = object.offset * transform.matrix();
    if (!object.offset.linear().isIdentity(1e-6F)) {
        if (!isTrs(local)) {
            return;
        }
        const Trs parts = decompose(local);
        transform.setRotation(parts.rotation);
        transform.scale = parts.scale;
    }
    transform.position += local.translation() - transform.matrix().translation();
    object.set(Transform::id, Settings::of(transform));
    object.offset = Affine::Identity();
}

bool hasKeyedTransform(const Document& document, ObjectId id) {
    return std::ranges::any_of(document.clips, [&](const Clip& clip) {
        return std::ranges::any_of(keyedChannels(document, clip.id, id), [](const Channel& channel) {
            return channel.feature == Transform::id && channel.property != "visible";
        });
    });
}

/// The clip's range, and any of the object's keys beyond it.
FrameRange framesOf(const Document& document, const Clip& clip, ObjectId id) {
    FrameRange range = clip.range;
    if (const Tracks* tracks = clip.base.tracks.find(id)) {
        Layer own;
        own.tracks.set(id, *tracks);
        const auto [first, last] = own.keyedTimes().value();
        range.first = std::min(range.first, static_cast<int>(std::floor(document.rate.frameAt(first + sameTime))));
        range.last = std::max(range.last, static_cast<int>(std::ceil(document.rate.frameAt(last - sameTime))));
    }
    return range;
}

/// Keys an object whose space has changed so that it moves through one clip as it did before. Gives whether it had to.
bool keepMotion(Document& document, const EditContext& context, const Document& before, ObjectId id) {
    FrameRange range = framesOf(before, before.clip(context.clip), id);
    std::vector<Transform> transforms;
    bool differs = false;
    for (int frame = range.first; frame <= range.last; ++frame) {
        context.progress.reach(frame - range.first, range.count());
        const Request request = context.request().at(before.rate.timeOf(frame));
        const Transform was = transformAt(before, request, id);
        const Affine space = parentSpaceAt(before, request, id);
        const Affine change = safeInverse(parentSpaceAt(document, request, id)) * space;
        const bool moves = !change.linear().isIdentity(1e-5F) || (space.linear() * change.translation()).norm() >
                                                                     1e-5F * std::max(space.translation().norm(), 0.1F);
        differs = differs || moves;
        transforms.push_back(moves ? transformLike(was, change * was.matrix()) : was);
    }
    const auto isAsFirst = [&](const Transform& own) {
        return own.matrix().isApprox(transforms.front().matrix(), 1e-6F);
    };
    if (!before.clip(context.clip).base.tracks.find(id) && std::ranges::all_of(transforms, isAsFirst)) {
        range.last = range.first;
        transforms.resize(1);
    }
    if (differs) {
        keyEveryFrame(document, context, id, range, transforms);
    }
    return differs;
}

bool keepMotionInEveryClip(Document& document, const Document& before, ObjectId id, ProgressSpan progress) {
    bool keyed = false;
    editKeysAlone(document, [&, was = withKeysAlone(before)] {
        const std::vector<ClipId> clips = clipsInKeyingOrder(was);
        for (std::size_t index = 0; index < clips.size(); ++index) {
            const EditContext context{.clip = clips[index], .progress = progress.step(index, clips.size())};
            keyed = keepMotion(document, context, was, id) || keyed;
        }
    });
    return keyed;
}

} // namespace

bool setParent(Document& document, const EditContext& context, std::span<const ObjectId> objects, ObjectId parent,
               Reparenting reparenting) {
    const Affine fromWorld = safeInverse(worldAt(document, context.request(), parent));
    const ObjectIds tops = topmost(document, objects);
    bool keyed = false;
    for (const ObjectId& id : tops) {
        if (document.object(id).parent == parent) {
            continue;
        }
        refuseLoop(document, id, parent);
        const Affine space =
            worldAt(document, context.request(), document.object(id).parent) * document.object(id).offset;
        const bool keepsNumbers = keepsItsNumbers(document, id);
        const Document before = document;
        document.update(id, [&](Object& object) {
            object.parent = parent;
            object.offset = fromWorld * space;
            if (!keepsNumbers) {
                foldOffset(object);
            }
        });
        refuseLoops(document, before);
        if (reparenting == Reparenting::KeepMotion && hasKeyedTransform(before, id)) {
            keyed =
                keepMotionInEveryClip(document, before, id, context.progress.step(&id - tops.data(), tops.size())) ||
                keyed;
        }
    }
    return keyed;
}

ObjectId groupObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    const ObjectIds tops = topmost(document, objects);
    if (tops.empty()) {
        throw Error("Select the objects to group.");
    }
    ObjectId parent = document.object(tops.front()).parent;
    Vec3 middle = Vec3::Zero();
    for (const ObjectId id : tops) {
        while (parent && !isWithin(document, id, parent)) {
            parent = document.object(parent).parent;
        }
        middle += worldAt(document, context.request(), id) * transformAt(document, context.request(), id).pivot;
    }
    middle /= static_cast<float>(tops.size());
    Object group = spatialObject("Group", ObjectKind::Empty,
                                 {.position = safeInverse(worldAt(document, context.request(), parent)) * middle});
    group.parent = parent;
    const ObjectId id = addObject(document, std::move(group));
    setParent(document, context, tops, id);
    return id;
}

} // namespace inbetween
