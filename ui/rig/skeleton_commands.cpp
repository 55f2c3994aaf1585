#include "core/base/error.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/rig/binding.h"
#include "core/edit/rig/skeleton.h"
#include "core/features/deformers/skin.h"
#include "ui/editing/mesh_work.h"
#include "ui/rig/rig_commands.h"

namespace inbetween {
namespace {

void addBuildingCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto onJoint = [&session] { return isJointSelected(session); };
    workspace.addEdit("skeleton.insert", "Insert joint", {}, onJoint, [](Draft& draft) {
        draft.focus.objects = {insertJoint(draft.document, draft.context, draft.focus.objects.back())};
    });
    workspace.addEdit("skeleton.orient", "Orient joints", {}, onJoint, [](Draft& draft) {
        orientJoints(draft.document, draft.context.request(), withDescendants(draft.document, draft.focus.objects));
    });
    workspace.addEdit("skeleton.mirror", "Mirror joints", "mirror", onJoint, [](Draft& draft) {
        draft.focus.objects = mirrorJoints(draft.document, draft.context.request(), draft.focus.objects);
    });
    workspace.addEdit(
        "skeleton.setRest", "Make this the rest pose", {},
        [&session] { return isCharacterSelected(session) && session.mode().pose == Pose::Posed; },
        [](Draft& draft) { setRestPose(draft.document, draft.context.request(), characterOf(draft).joints); });
}

/// The selected joint's skeleton, or else the only one.
ObjectId skeletonToBind(const Draft& draft) {
    std::set<ObjectId> roots;
    for (const ObjectIds& among : {draft.focus.objects, objectsOfKind(draft.document, ObjectKind::Joint)}) {
        for (const ObjectId id : roots.empty() ? among : ObjectIds()) {
            if (draft.document.object(id).kind == ObjectKind::Joint) {
                roots.insert(rootJointOf(draft.document, id));
            }
        }
    }
    if (roots.size() != 1) {
        throw Error("Select the mesh, and Shift+click a joint of its skeleton.");
    }
    return *roots.begin();
}

/// The selected mesh if it has a skin, or else one that is skinned to the selected joint.
ObjectId meshToPaint(const Draft& draft) {
    const ObjectId active = draft.focus.objects.back();
    for (const ObjectIds& among :
         {withDescendants(draft.document, draft.focus.objects), objectsOfKind(draft.document, ObjectKind::Mesh)}) {
        for (const ObjectId id : among) {
            const auto* skin = draft.document.object(id).find<Skin>();
            if (skin && !skin->joints.empty() &&
                (isWithin(draft.document, id, active) || std::ranges::count(skin->joints, active) > 0)) {
                return id;
            }
        }
    }
    throw Error("Select a mesh that is bound to a skeleton, or one of its joints.");
}

void beginPaintingSkin(Draft& draft) {
    const ObjectId mesh = meshToPaint(draft);
    const Feature& skin = *draft.document.object(mesh).featureOf<Skin>();
    const ObjectList& joints = skin.settings.as<Skin>()->joints;
    const ObjectId joint =
        std::ranges::count(joints, draft.focus.objects.back()) > 0 ? draft.focus.objects.back() : joints[0];
    draft.focus.objects = {mesh};
    draft.focus.work = {mesh, skin.id, joint};
}

void addSkinCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto any = [&session] { return session.activeIsSpatial(); };
    workspace.addEdit("skin.bind", "Bind to the skeleton", "bind", any, [](Draft& draft) {
        const ObjectId root = skeletonToBind(draft);
        std::erase_if(draft.focus.objects, [&](ObjectId id) {
            return isWithin(draft.document, id, root) && draft.document.object(id).kind != ObjectKind::Mesh;
        });
        for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
            bindSkin(draft.document, draft.context, mesh, root, draft.context.progress.whole());
        }
    });
    workspace.addEdit(
        "skin.paint", "Paint weights", "brush", [&session] { return isCharacterSelected(session); }, beginPaintingSkin);
    workspace.addEdit(
        "skin.swap", "Swap in the last selected mesh", "swap", [&session] { return session.selection().size() == 2; },
        [](Draft& draft) {
            const ObjectIds own = meshesAmong(draft.document, {draft.focus.objects.data(), 1});
            const ObjectIds update = meshesAmong(draft.document, {&draft.focus.objects.back(), 1});
            if (own.size() > 1 || update.size() > 1 || own == update) {
                throw Error("Select just the old mesh, and then Shift+click the new one.");
            }
            swapMesh(draft.document, draft.context, own.front(), update.front());
            draft.focus.objects = own;
        });
    const auto skinned = [&session] {
        const Object* active = session.document().objects.find(session.active());
        return active && active->find<Skin>() && storedMeshOf(*active) && !storedMeshOf(*active)->skin.empty();
    };
    for (const bool left : {true, false}) {
        workspace.addEdit(left ? "weights.leftToRight" : "weights.rightToLeft",
                          left ? "Mirror weights from left to right" : "Mirror weights from right to left", {}, skinned,
                          [left](Draft& draft) {
                              mirrorWeightsFromSide(draft.document, draft.context.request(), draft.focus.objects.back(),
                                                    left);
                          });
    }
    workspace.addEdit("weights.normalise", "Normalise to four joints a point", {}, skinned,
                      [](Draft& draft) { normaliseWeights(draft.document, draft.focus.objects.back(), 4); });
}

void addRelativeSelection(Workspace& workspace) {
    Session& session = workspace.session;
    const auto offer = [&](const QString& id, const QString& label,
                           const std::function<ObjectIds(const Draft&, ObjectId)>& relativesOf) {
        workspace.addEdit(
            "select." + id, label, {}, [&session] { return session.activeIsSpatial(); },
            [relativesOf](Draft& draft) {
                ObjectIds found;
                for (const ObjectId own : draft.focus.objects) {
                    std::ranges::copy_if(relativesOf(draft, own), std::back_inserter(found), [&](ObjectId other) {
                        return other && std::ranges::count(found, other) == 0;
                    });
                }
                draft.focus.objects = found.empty() ? draft.focus.objects : found;
                draft.choose({});
            });
    };
    offer("parent", "Select parent",
          [](const Draft& draft, ObjectId id) { return ObjectIds{draft.document.object(id).parent}; });
    offer("child", "Select children",
          [](const Draft& draft, ObjectId id) { return childrenByParent(draft.document)[id]; });
    offer("opposite", "Select opposite", [](const Draft& draft, ObjectId id) {
        return ObjectIds{Character(draft.document, draft.context.request(), id).opposites[id]};
    });
    offer("character", "Select the whole character", [](const Draft& draft, ObjectId id) {
        return Character(draft.document, draft.context.request(), id).parts();
    });
}

} // namespace

void addSkeletonCommands(Workspace& workspace) {
    addBuildingCommands(workspace);
    addSkinCommands(workspace);
    addRelativeSelection(workspace);
}

} // namespace inbetween
