#include "ui/editing/mesh_work.h"

#include "core/base/error.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/masks.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/features/generators/stored_mesh.h"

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

void startMeshWork(Session& session, const QString& name, const Edit& begin) {
    const bool stored = session.document().object(session.active()).find<StoredMesh>() != nullptr;
    if (session.edit(name, begin) && !stored) {
        emit session.noticed("The primitive is now a mesh of points. Undo brings its settings back.");
    }
}

void endMeshWork(Session& session) {
    if (session.focus().work.object) {
        session.edit({}, [](Draft& draft) { draft.focus.work = {}; });
    }
}

void choosePaintedJoint(Session& session, ObjectId joint) {
    session.edit({}, [joint](Draft& draft) {
        const MeshWork& work = draft.focus.work;
        if (std::ranges::count(draft.document.object(work.object).feature(work.painted)->settings.as<Skin>()->joints,
                               joint) == 0) {
            throw Error(inQuotes(draft.document.object(joint).name) + " is not in this skin. Bind again to add it.");
        }
        draft.focus.work.joint = joint;
    });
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
