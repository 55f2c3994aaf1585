#include "ui/state/mesh_work.h"

#include "core/base/error.h"
#include "core/edit/masks.h"
#include "core/edit/meshes.h"
#include "core/features/catalogue.h"

namespace inbetween {
namespace {

ObjectId beginWork(Draft& draft) {
    const ObjectId id = draft.focus.objects.back();
    const Object& object = draft.document.object(id);
    if (object.locked) {
        throw Error(inQuotes(object.name) + " is locked. Unlock it in the outliner to change it.");
    }
    if (!isEditableMesh(object)) {
        throw Error(inQuotes(object.name) + " has no points.");
    }
    makeEditable(draft.document, draft.context, id);
    draft.focus.points.clear();
    return id;
}

} // namespace

void beginEditing(Draft& draft, std::optional<std::size_t> shape) {
    draft.focus.work = {.object = beginWork(draft), .shape = shape};
}

void beginPainting(Draft& draft, FeatureId deformer) {
    draft.focus.work = {beginWork(draft), deformer};
    addMask(draft.document, draft.context, draft.focus.work.object, deformer);
}

void endMeshWork(Session& session) {
    if (session.focus().work.object) {
        session.edit({}, [](Draft& draft) { draft.focus.work = {}; });
    }
}

FeatureId featureWithHandles(const Session& session) {
    FeatureId last;
    for (const Feature& feature : session.active() ? std::span(session.document().object(session.active()).features)
                                                   : std::span<const Feature>()) {
        if (typeOf(feature).handles && (!last || last != session.focus().handles)) {
            last = feature.id;
        }
    }
    return last;
}

} // namespace inbetween
