#include "core/edit/parenting.h"

#include "core/base/error.h"
#include "core/edit/objects.h"
#include "core/evaluate/loops.h"
#include "core/evaluate/values.h"
#include "core/features/catalogue.h"
#include "core/features/skin.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

void refuseLoop(const Document& document, ObjectId child, ObjectId parent) {
    if (!isWithin(document, parent, child)) {
        return;
    }
    std::string loop = inQuotes(document.object(child).name);
    for (ObjectId id = parent; id != child; id = document.object(id).parent) {
        loop += " under " + inQuotes(document.object(id).name);
    }
    throw Error("That would make a loop: " + loop + " under " + inQuotes(document.object(child).name) + ".");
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

} // namespace

void setParent(Document& document, const EditContext& context, std::span<const ObjectId> objects, ObjectId parent) {
    const Affine fromWorld = safeInverse(worldAt(document, context.request(), parent));
    for (const ObjectId id : topmost(document, objects)) {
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
    }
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
