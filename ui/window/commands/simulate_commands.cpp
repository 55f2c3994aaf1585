#include "ui/window/commands/simulate_commands.h"

#include "core/edit/dynamics/physical_keys.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "ui/editing/mesh_work.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

QString presetId(const char* group, std::string_view name) {
    return group + toQt(name).toLower();
}

void addSourceCommands(Workspace& workspace) {
    const Session& session = workspace.session;
    const auto onMesh = [&session] {
        return session.active() && isEditableMesh(session.document().object(session.active()));
    };
    for (const ParticlePreset& preset : particlePresets()) {
        workspace.addEdit(
            presetId("particles.", preset.name), toQt(preset.name), "particles", {},
            [&preset](Draft& draft) { draft.focus.objects = {addEmitter(draft.document, draft.context, preset, {})}; });
    }
    workspace.addEdit("emit.fromMesh", "Sparks from the selected mesh", {}, onMesh, [](Draft& draft) {
        draft.focus.objects = {
            addEmitter(draft.document, draft.context, particlePresets().front(), draft.focus.objects.back())};
    });
    workspace.addEdit(
        "emit.flock", "Make the particles flock", {},
        [&session] {
            const Object* active = session.document().objects.find(session.active());
            return active && active->find<Emitter>() && !active->find<Flock>();
        },
        [](Draft& draft) { addFeature(draft.document, draft.focus.objects.back(), Flock()); });
    for (const StuffPreset<Liquid>& preset : liquidPresets()) {
        workspace.addEdit(presetId("liquid.", preset.name), toQt(preset.name), "liquid", {},
                          [&preset](Draft& draft) { draft.focus.objects = {addLiquid(draft.document, preset)}; });
    }
    const std::vector<Choice>& kinds = schemaOf<ForceField>().find("kind")->choices;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        workspace.addEdit(
            presetId("force.", kinds[kind].key), toQt(kinds[kind].label), "force", {},
            [kind](Draft& draft) { draft.focus.objects = {addForce(draft.document, static_cast<ForceKind>(kind))}; });
    }
}

void addElasticCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto any = [&session] { return session.activeIsSpatial(); };
    for (const StuffPreset<Cloth>& preset : clothPresets()) {
        workspace.addEdit(presetId("cloth.", preset.name), toQt(preset.name), "cloth", any, [&preset](Draft& draft) {
            for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                makeCloth(draft.document, draft.context, mesh, preset);
            }
        });
    }
    for (const StuffPreset<SoftBody>& preset : softBodyPresets()) {
        workspace.addEdit(presetId("softBody.", preset.name), toQt(preset.name), "soft-body", any,
                          [&preset](Draft& draft) {
                              for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                                  makeSoft(draft.document, draft.context, mesh, preset);
                              }
                          });
    }
    const auto takesPins = [&session] {
        return session.active() && pinnedFeatureOf(session.document().object(session.active()));
    };
    workspace.commands.add({"pins.paint", "Paint pins", "brush",
                            [&session] {
                                startMeshWork(session, "Add pins", [](Draft& draft) {
                                    beginPainting(draft,
                                                  pinnedFeatureOf(draft.document.object(draft.focus.objects.back())));
                                });
                            },
                            takesPins});
    for (const bool pins : {true, false}) {
        workspace.addEdit(
            pins ? "pins.add" : "pins.remove", pins ? "Pin the selected points" : "Free the selected points",
            pins ? "pin" : "",
            [&session, takesPins] {
                return takesPins() && session.editsMesh() && !session.focus().parts->points.empty();
            },
            [pins](Draft& draft) {
                pinPoints(draft.document, draft.context, draft.focus.objects.back(), draft.focus.parts->points,
                          pins ? 1 : 0);
            });
    }
}

} // namespace

void addSimulateCommands(Workspace& workspace) {
    addSourceCommands(workspace);
    addElasticCommands(workspace);
    const auto any = [&session = workspace.session] { return session.activeIsSpatial(); };
    workspace.addEdit("body.rigid", "Rigid body", "rigid-body", any,
                      [](Draft& draft) { makeRigid(draft.document, draft.context, draft.focus.objects); });
    workspace.addEdit("body.collider", "Collider", "collider", any,
                      [](Draft& draft) { makeColliders(draft.document, draft.focus.objects); });
    for (const auto& [name, kind] :
         {std::pair<QString, CouplingKind>("Hinge", CouplingKind::Hinge), {"Spring", CouplingKind::Spring}}) {
        workspace.addEdit("link." + name.toLower(), name, {}, any, [wanted = kind](Draft& draft) {
            draft.focus.objects = {linkBodies(draft.document, draft.context, wanted, draft.focus.objects)};
        });
    }
    workspace.addEdit("springBones.add", "Spring bones", "joint", any,
                      [](Draft& draft) { addSpringBones(draft.document, draft.focus.objects); });
    workspace.addEdit("physics.ballistic", "Ballistic arc between keys", "trail", any, [](Draft& draft) {
        makeBallistic(draft.document, draft.context, draft.focus.objects, draft.keys());
        draft.choose({});
    });
    workspace.addEdit("physics.bake", "Bake the simulation to keys", "key", any, [](Draft& draft) {
        bakeSimulation(draft.document, draft.context, draft.focus.objects, draft.context.progress.whole());
        draft.choose({});
    });
}

} // namespace inbetween
