#include "core/commands/subjects.h"
#include "core/edit/drivers.h"
#include "core/edit/dynamics/breaking.h"
#include "core/edit/dynamics/physical_keys.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/dynamics/smoking.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/rig/character.h"
#include "core/features/simulation/spring_bones.h"

namespace inbetween {
namespace {

void addSourceCommands(TableBuilder& table) {
    for (const ParticlePreset& preset : particlePresets()) {
        table.add(
            {"particles." + std::string(preset.key), preset.name, "Adds an emitter of particles.", {}, "particles"},
            [&preset](Draft& draft) { draft.focus.objects = {addEmitter(draft.document, draft.context, preset, {})}; });
    }
    table.add({"emit.fromMesh", "Sparks from the selected mesh", "Adds an emitter that uses the active mesh's surface.",
               needs::mesh},
              [](Draft& draft) {
                  draft.focus.objects = {
                      addEmitter(draft.document, draft.context, particlePresets().front(), draft.active())};
              });
    const Requirement emitter{
        translatable("Select an emitter whose particles do not flock yet."), [](const Draft& draft, const SceneIndex&) {
            return draft.active() && draft.activeObject()->find<Emitter>() && !draft.activeObject()->find<Flock>();
        }};
    table.add({"emit.flock", "Make the particles flock", "They keep together, and steer as birds do.", emitter},
              [](Draft& draft) { addFeature(draft.document, draft.active(), Flock()); });
    for (const StuffPreset<Liquid>& preset : liquidPresets()) {
        table.add({"liquid." + std::string(preset.key),
                   preset.name,
                   "Adds a liquid, and a tank unless there is a collider.",
                   {},
                   "liquid"},
                  [&preset](Draft& draft) { draft.focus.objects = {addLiquid(draft.document, preset)}; });
    }
    const std::vector<Choice>& kinds = schemaOf<ForceField>().find("kind")->choices;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        table.add(
            {"force." + std::string(kinds[kind].key),
             kinds[kind].label,
             "Adds a force that acts on all that is simulated.",
             {},
             "force"},
            [kind](Draft& draft) { draft.focus.objects = {addForce(draft.document, static_cast<ForceKind>(kind))}; });
    }
}

/// Each of the topmost joints starts a chain, which runs on down to the last joint that is listed under it, or else as
/// far as it does not fork.
void addSpringBones(Document& document, ObjectIds joints) {
    std::ranges::for_each(joints, [&](ObjectId& id) { id = posingObjectOf(document, id); });
    const auto isJoint = [&](ObjectId id) {
        return document.object(id).kind == ObjectKind::Joint || document.object(id).find<RigControl>();
    };
    std::unordered_map<ObjectId, ObjectIds> children = childrenByParent(document);
    for (const ObjectId top : topmost(document, joints)) {
        ObjectId end = top;
        for (const ObjectId listed : joints) {
            end = isJoint(listed) && isWithin(document, listed, end) ? listed : end;
        }
        for (const bool runsOn = end == top; runsOn && std::ranges::count_if(children[end], isJoint) == 1;) {
            end = *std::ranges::find_if(children[end], isJoint);
        }
        if (!isJoint(top) || end == top) {
            throw Error(
                "Select the first joint of a chain, such as a tail. If it forks, Shift+click its last joint too.");
        }
        if (const Feature* old = document.object(top).featureOf<SpringBones>()) {
            removeFeature(document, top, old->id);
        }
        addFeature(document, top, SpringBones{{}, end});
    }
}

template <class T>
void addElasticCommands(TableBuilder& table, const CommandInfo& family, std::span<const StuffPreset<T>> presets,
                        void (*make)(Document&, const EditContext&, ObjectId, const StuffPreset<T>&)) {
    for (const StuffPreset<T>& preset : presets) {
        table.add({family.id + std::string(preset.key), preset.name, family.description, needs::object, family.icon},
                  [make, &preset](Draft& draft) {
                      for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                          make(draft.document, draft.context, mesh, preset);
                      }
                  });
    }
}

void addBreakingCommands(TableBuilder& table) {
    const auto onMeshes = [](void (*make)(Document&, const EditContext&, ObjectId)) {
        return [make](Draft& draft) {
            for (const ObjectId mesh : meshesAmong(draft.document, draft.focus.objects)) {
                make(draft.document, draft.context, mesh);
            }
        };
    };
    table.add({"break.shatter", "Breakable body", "Makes the selected meshes rigid bodies that break at a hard blow.",
               needs::object, "fracture"},
              onMeshes(makeBreakable));
    table.add({"break.tear", "Cloth that tears", "Makes the selected meshes cloth that tears where it is stretched.",
               needs::object, "cloth"},
              onMeshes(makeTearable));
    table.add({"break.cut", "Soft body to cut",
               "Makes a mesh linked voxels. A second selected mesh is the blade, or else one is added.", needs::mesh,
               "soft-body"},
              [](Draft& draft) {
                  const ObjectIds meshes = meshesAmong(draft.document, draft.focus.objects);
                  makeCuttable(draft.document, draft.context, meshes.front(),
                               meshes.size() > 1 ? meshes.back() : ObjectId());
                  draft.focus.objects = {meshes.front()};
              });
}

void addSmokeCommands(TableBuilder& table) {
    for (const auto& kind : {Variant{"smoke", "Smoke", false}, {"fire", "Fire", true}}) {
        table.add(
            {std::string("smoke.") + kind.key,
             kind.label,
             "Adds a source, and a box for it unless it is in one.",
             {},
             "smoke"},
            [kind](Draft& draft) { draft.focus.objects = {addSmoke(draft.document, draft.context, kind.value, {})}; });
    }
    for (const auto& kind : {Variant{"fromMesh", "Smoke from the selected mesh", false},
                             {"ignite", "Set the selected mesh alight", true}}) {
        table.add({std::string("smoke.") + kind.key, kind.label,
                   "Makes the active mesh's faces a source, and adds a box unless it is in one.", needs::mesh},
                  [kind](Draft& draft) {
                      draft.focus.objects = {addSmoke(draft.document, draft.context, kind.value, draft.active())};
                  });
    }
}

} // namespace

void addSimulationCommands(TableBuilder& table) {
    addBreakingCommands(table);
    addSmokeCommands(table);
    addSourceCommands(table);
    addElasticCommands(table, {.id = "cloth.", .description = "Makes the selected meshes cloth.", .icon = "cloth"},
                       clothPresets(), makeCloth);
    addElasticCommands(
        table, {.id = "softBody.", .description = "Makes the selected meshes soft bodies.", .icon = "soft-body"},
        softBodyPresets(), makeSoft);
    table.add({"body.rigid", "Rigid body", "Makes the selected meshes fall and collide.", needs::object, "rigid-body"},
              [](Draft& draft) { makeRigid(draft.document, draft.context, draft.focus.objects); });
    table.add(
        {"body.collider", "Collider", "Makes the selected meshes stop what is simulated.", needs::object, "collider"},
        [](Draft& draft) { makeColliders(draft.document, draft.focus.objects); });
    for (const auto& kind :
         {Variant{"hinge", "Hinge", CouplingKind::Hinge}, {"spring", "Spring", CouplingKind::Spring}}) {
        table.add({std::string("link.") + kind.key, kind.label, "Joins two meshes as rigid bodies, or hangs one up.",
                   needs::object},
                  [kind](Draft& draft) {
                      draft.focus.objects = {
                          linkBodies(draft.document, draft.context, kind.value, draft.focus.objects)};
                  });
    }
    table.add({"springBones.add", "Spring bones", "Makes the selected chains of joints swing after their motion.",
               needs::object, "joint"},
              [](Draft& draft) { addSpringBones(draft.document, draft.focus.objects); });
    table.add({"physics.ballistic", "Ballistic arc between keys",
               "Makes the selected objects fall freely between two keys.", needs::object, "trail"},
              [](Draft& draft) {
                  makeBallistic(draft.document, draft.context, draft.spatialSelection(), draft.keys());
                  draft.choose({});
              });
    table.add({"physics.bake", "Bake the simulation to keys",
               "Keys what is simulated on every frame, and switches its simulation off.", needs::object, "key"},
              [](Draft& draft) {
                  bakeSimulation(draft.document, draft.context, draft.focus.objects, draft.context.progress.whole());
                  draft.choose({});
              });
}

} // namespace inbetween
