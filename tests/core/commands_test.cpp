#include "core/commands/framework/argument_text.h"
#include "core/commands/transforms.h"
#include "core/commands/values.h"
#include "core/edit/dynamics/crowds.h"
#include "core/edit/meshes.h"
#include "core/evaluate/values.h"
#include "core/features/scene/scene.h"
#include "core/session/typed_command.h"
#include "tests/support/made_face.h"
#include "tests/support/process.h"
#include "tests/support/random_edits.h"
#include "tests/support/soak.h"
#include "tests/support/studio.h"

namespace inbetween {

TEST_CASE("every command has an id of its own, a label, a description, and arguments that can be typed") {
    std::set<std::string> ids;
    for (const Command& command : commandTable()) {
        INFO(command.id);
        CHECK(ids.insert(command.id).second);
        CHECK_FALSE(command.label.empty());
        CHECK(command.description.ends_with('.'));
        CHECK((command.needs.holds == nullptr) == (command.needs.reason == nullptr));
        for (const Property& property : command.schema.properties) {
            CHECK(selectionArguments().find(property.key) == nullptr);
            CHECK((typeNameOf(property) != "text" || property.is<std::string>()));
            // The panel that adjusts them has only numbers, switches and choices.
            CHECK((!property.listed || property.components > 0 || !property.choices.empty()));
            CHECK_FALSE((property.listed && property.is<Vectors>()));
        }
    }
}

TEST_CASE_METHOD(TypedSession, "random selections and arguments reach the commands of the table, and break none") {
    // What a scene with one of every feature lacks.
    type("add.path.circle", {});
    type("value.set", {"property=Circle.path.type", "value=bezier"});
    type("add.mesh.cylinder", {});
    type("add.mesh.cylinder", {});
    type("follow.attach", {"objects=Cylinder,Circle"});
    type("emit.fromMesh", {"objects=Cylinder"});
    type("add.light.point", {});
    type("value.key", {"property=Point light.light.colour"});
    type("key.set", {"objects=Point light", "at=1"});
    type("key.set", {"objects=Point light", "at=30"});

    TypedSession athlete;
    athlete.open(Athlete().document, {});
    athlete.type("motion.inPlace", {"clip=Walk"});

    Athlete extra;
    addCrowd(extra.document, extra.named("Hips"), {}, 4);

    // In a large scene, these are seldom chosen.
    TypedSession few;
    few.type("trigger.marker");
    few.type("clip.new");
    few.type("add.mesh.plane");
    few.type("cloth.cotton", {"objects=Plane"});
    few.type("add.mesh.cube");

    TypedSession speaker;
    addMadeFace(speaker, {"jawOpen", "eyeBlinkLeft", "1"});
    speaker.type("value.set", {"property=Head.weights[0]", "value=0.95"});
    speaker.type("value.set", {"property=Head.weights[2]", "value=1"});
    speaker.type("shape.inBetween", {"objects=Head", "shape=0"});
    sayMap(speaker);
    const ScratchFolder folder;
    runProcess({"espeak-ng", "-w", folder / "one.wav", "one"});
    speaker.type("add.sound", {"file=" + (folder / "one.wav").string()});
    speaker.type("value.removeAllKeys", {"property=Head.weights[0]"});
    speaker.type("value.set", {"property=Head.weights[0]", "value=0.95"});

    RandomEdits edits(1);
    const Document crowded = everyFeature();
    std::string missed;
    for (const Command& command : commandTable()) {
        const auto reaches = [&](Document start) { return edits.apply(start, command, 2000).has_value(); };
        if (!reaches(crowded) && !reaches(document()) && !reaches(athlete.document()) && !reaches(extra.document) &&
            !reaches(few.document()) && !reaches(speaker.document())) {
            missed += command.id + " ";
        }
    }
    // Only a tool or a script has arrays to give them, and a measured table is 35 MB.
    CHECK(missed == "ghost.swap material.measured mesh.create mesh.setPoints ");
}

TEST_CASE_METHOD(TypedSession, "typed commands select, key and move as the mouse would") {
    type("add.mesh.cube", {"position=1,0,0"});
    type("key.set", {"objects=Cube", "at=1"});
    type("transform.move", {"objects=Cube", "at=11", "autoKey=true", "shift=0,4,0"});
    CHECK(positionOf("Cube", 6).isApprox(Vec3(1, 2, 0)));

    type("keys.move", {"by=10", "keys=11"});
    CHECK(positionOf("Cube", 11).isApprox(Vec3(1, 2, 0)));
    type("keys.reverse", {});
    CHECK(positionOf("Cube", 1).isApprox(Vec3(1, 4, 0)));

    type("add.empty", {"position=2,0,0"});
    type("transform.rotate", {"objects=Empty", "angle=90", "axis=0,0,2"});
    CHECK((worldAt(document(), context().request(), active()) * Vec3::UnitX()).isApprox(Vec3(2, 1, 0)));
    type("value.set", {"property=Empty.position.z", "value=3"});
    CHECK(positionOf("Empty", 1).isApprox(Vec3(2, 0, 3)));
    type("value.set", {"property=Scene.output.method", "value=toon"});
    CHECK(outputOf(document()).method == Method::Toon);

    type("meshEdit.extrude", {"objects=Cube", "faces=0", "distance=1"});
    CHECK(storedMeshOf(document().object(active()))->faceCount() == 10);
}

TEST_CASE_METHOD(TypedSession, "a wrong word names the nearest right one, and changes nothing") {
    type("add.mesh.cube", {});
    const Document before = document();
    const auto [id, word, nearest] =
        GENERATE(table<std::string, std::string, std::string>({{"object.gruop", "at=1", "\"object.group\""},
                                                               {"transform.move", "shfit=1,0,0", "\"shift\""},
                                                               {"object.group", "objects=cub", "\"Cube\""},
                                                               {"material.applyPreset", "preset=golden", "\"gold\""},
                                                               {"feature.remove", "feature=Cube.surfac", "\"surface\""},
                                                               {"curve.noise", "detail=9", "is 8"},
                                                               {"curve.noise", "detail=2.2", "is 2"},
                                                               {"transform.move", "shift=1,2", "3 numbers"},
                                                               {"transform.move", "shift=1,nan,2", "not a number"},
                                                               {"object.group", "clip=main", "\"Main\""},
                                                               {"object.group", "objects", "objects=VALUE"}}));
    CHECK_THROWS_AS(type(id, {word}), BadArgument);
    CHECK_THROWS_WITH(type(id, {word}), ContainsSubstring(nearest));
    CHECK(document() == before);
}

TEST_CASE_METHOD(TypedSession, "a command that cannot apply gives its reason") {
    CHECK(obstacleTo(*findCommand("object.group")) == "Select an object first.");
    CHECK_THROWS_WITH(type("object.group", {}), "Select an object first.");
    type("add.mesh.cube", {});
    CHECK_THROWS_WITH(type("feature.remove", {"feature=Cube.transform"}), ContainsSubstring("cannot do without"));
    CHECK_THROWS_WITH(type("material.assign", {"objects=Cube", "material=Cube"}),
                      ContainsSubstring("not the kind of object"));
    CHECK(history().position() == 1);
}

TEST_CASE_METHOD(TypedSession, "adjusting a command replaces its step, and starts from where it started") {
    type("add.empty", {});
    const Document before = document();
    const auto shiftBy = [this](float x) {
        const Settings& arguments = lastCommand()->arguments;
        adjust(arguments.with(*arguments.schema().find("shift"), Vec3(x, 0, 0)));
    };
    preview(MoveSelection{{5, 0, 0}});
    preview(MoveSelection{{1, 0, 0}});
    commit();
    for (const float x : {3.0F, 0.0F, 2.0F}) { // With none, there is no step for the next to replace.
        shiftBy(x);
        CHECK(positionOf("Empty", 1).x() == x);
    }
    CHECK(history().position() == 2);
    CHECK_FALSE(history().canRedo());

    perform(Invocation(*lastCommand()));
    CHECK(positionOf("Empty", 1).x() == 4);
    goTo(1);
    CHECK(document() == before);
    CHECK_FALSE(canAdjust());
    CHECK_THROWS_WITH(shiftBy(1), ContainsSubstring("has changed"));
}

} // namespace inbetween
