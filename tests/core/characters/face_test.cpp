#include "core/commands/transforms.h"
#include "core/edit/characters/library.h"
#include "core/edit/face/face.h"
#include "core/edit/footage/plates.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/scene/stage.h"
#include "core/face/eye_motion.h"
#include "core/features/footage/stand_in.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/rig/gaze.h"
#include "core/rigging/anatomy.h"
#include "core/rigging/role_guessing.h"
#include "tests/support/made_face.h"
#include "tests/support/process.h"
#include "tests/support/studio.h"

namespace inbetween {
namespace {

struct FaceSession : TypedSession {
    Request requestAt(double frame) const { return {focus().clip, document().rate.timeOf(frame)}; }
    float weight(std::size_t shape, double frame = 1) const {
        return numbersAt(document(), requestAt(frame), weightOfShape(document(), named("Head"), shape).channel)[0];
    }
    float liftOf(std::size_t point) const {
        return Evaluator().evaluate(document(), requestAt(1)).find(named("Head"))->mesh()->points[point].z();
    }
    void raise(int shape, const std::string& value) {
        type("value.set", {"property=Head.weights[" + std::to_string(shape) + "]", "value=" + value});
    }
    std::vector<Shape> shapes() const { return storedMeshOf(document().object(named("Head")))->shapes; }
    Buffer<Phoneme> phonemes() const { return clip().sounds.at(0).speech.phonemes; }
    void onHead(std::string_view id, std::vector<std::string> words = {}) {
        words.emplace_back("objects=Head");
        type(id, words);
    }
    void liftFirstPoint() {
        selectParts({.kind = PartKind::Vertex, .points = {0}});
        perform(MoveSelection{Vec3::UnitZ()});
    }
    void reopen() {
        const ScratchFolder folder;
        save(folder / "face.inb");
        load(folder / "face.inb");
    }
};

} // namespace

TEST_CASE("shapes are known by their names in each program's habit") {
    using enum BodySide;
    for (const char* name :
         {"mouthSmileLeft", "mouthSmile_L", "blendShape1.MouthSmile_Left", "Smile.L", "Smile Left"}) {
        CHECK(readShapeName(name) == FaceShape{"mouthSmile", Left});
    }
    for (const char* name : {"viseme_PP", "vrc.v_pp", "MBP", "V_Explosive"}) {
        CHECK(readShapeName(name) == FaceShape{"PP"});
    }
    CHECK(readShapeName("Fcl_MTH_A") == FaceShape{"aa"});
    CHECK(readShapeName("mouthRight") == FaceShape{"mouth", Right});
    for (const char* name : {"Bulge", "mouth", "mouthSnarlLeft", "", "L"}) {
        CHECK(readShapeName(name).key.empty());
    }
}

TEST_CASE_METHOD(FaceSession, "a mirrored shape lifts each point as its image was lifted") {
    addMadeFace(*this, {"Smile Left"});
    onHead("shape.mirror", {"shape=0"});
    REQUIRE(shapes().size() == 2);
    CHECK(shapes()[1].name == "Smile Right");
    CHECK(shapes()[1].offsets[0].z() == Approx(0.9));
    CHECK(shapes()[1].offsets[9].z() == Approx(0.2));
    onHead("shape.mirror", {"shape=0"});
    onHead("shape.duplicate", {"shape=0"});
    CHECK(shapes().size() == 3);
}

TEST_CASE_METHOD(FaceSession, "the halves of a split shape add up to it, and both keep its keys") {
    addMadeFace(*this, {"mouthSmile"});
    type("value.set", {"property=Head.weights[0]", "value=0.5", "autoKey=true"});
    onHead("shape.split", {"shape=0"});
    CHECK(shapes()[0].name == "mouthSmileLeft");
    CHECK(shapes()[0].offsets[0].isZero());
    CHECK(shapes()[0].offsets[4].z() == Approx(0.25));
    CHECK(shapes()[1].offsets[9].isZero());
    for (std::size_t point = 0; point < 10; ++point) {
        CHECK(liftOf(point) == Approx(0.05 * static_cast<double>(point + 1)));
    }
}

TEST_CASE_METHOD(FaceSession, "an in-between bends a shape's way, and leaves its end") {
    addMadeFace(*this, {"Lid"});
    CHECK_THROWS_AS(onHead("shape.inBetween", {"shape=0"}), Error);
    raise(0, "0.5");
    onHead("shape.inBetween", {"shape=0"});
    liftFirstPoint();
    CHECK(liftOf(0) == Approx(1.05));
    perform(Invocation(*findCommand("mesh.done")));
    reopen();
    raise(0, "0.25");
    CHECK(liftOf(0) == Approx(0.525));
    raise(0, "1");
    CHECK(liftOf(0) == Approx(0.1));
    type("shape.removeInBetween", {"object=Head", "shape=0"});
    CHECK(shapes()[0].inBetweens.empty());
}

TEST_CASE_METHOD(FaceSession, "a combination's weight is the product of its shapes' weights") {
    addMadeFace(*this, {"Spare", "Smile", "Open"});
    raise(1, "1");
    raise(2, "1");
    onHead("shape.combination");
    liftFirstPoint();
    onHead("shape.delete", {"shape=0"});
    reopen();
    raise(0, "0.5");
    raise(1, "0.4");
    CHECK(weight(2) == Approx(0.2));
    CHECK(liftOf(0) == Approx(0.29).margin(1e-3));
    type("shape.delete", {"object=Head", "shape=1"});
    CHECK(weight(1) == 0);
}

TEST_CASE_METHOD(FaceSession, "a pad raises the shapes of its way, on one side or both") {
    addMadeFace(*this, {"mouthSmileLeft", "mouthSmileRight", "mouthFrownLeft", "mouthStretchRight"});
    type("face.pad", {"pad=leftCorner", "y=0.7"});
    CHECK(std::array{weight(0), weight(1), weight(2)} == std::array{0.7F, 0.0F, 0.0F});
    type("face.pad", {"pad=leftCorner", "x=0.3", "y=-0.5", "mirror=true"});
    CHECK(std::array{weight(0), weight(2), weight(3)} == std::array{0.0F, 0.5F, 0.3F});
    onHead("face.key");
    CHECK(layer().tracks.find(named("Head"))->size() == 2);
}

TEST_CASE_METHOD(FaceSession, "eyes point at their target as far as they reach, and lids shut") {
    type("add.empty");
    for (const auto& [name, x] :
         {std::pair<std::string, std::string>("Left eye", "0.1"), {"Right eye", "-0.1"}, {"Left lid", "0.1"}}) {
        type("add.mesh.sphere", {"position=" + x + ",1,0"});
        type("object.rename", {"object=Sphere", "name=" + name});
        type("object.setParent", {"children=" + name, "parent=Empty"});
    }
    type("face.eyes", {"objects=Empty"});
    CHECK(positionOf("Gaze", 1).isApprox(Vec3(0, 1, 2)));
    type("value.set", {"property=Gaze.gaze.darts", "value=0"});
    type("value.set", {"property=Gaze.gaze.blinks", "value=0"});
    type("transform.move", {"objects=Gaze", "shift=0.6,0.5,0"});
    reopen();
    const auto facing = [this](const char* name) { return Vec3(worldOf(name, 1).linear().col(2)); };
    CHECK(facing("Left eye").isApprox(Vec3(0.5F, 0.5F, 2).normalized(), 1e-4F));
    CHECK(facing("Left lid").y() == Approx(std::sin(0.6 * std::atan2(0.5, std::hypot(0.5, 2)))));
    type("face.pad", {"object=Gaze", "pad=leftLids", "y=-1"});
    CHECK(facing("Left lid").y() == Approx(-std::sqrt(0.5)));
    type("face.pad", {"object=Gaze", "pad=look", "x=-0.5"});
    CHECK((positionOf("Gaze", 1) - Vec3(0, 1, 0))
              .normalized()
              .isApprox(Vec3(-std::sin(radians(20)), 0, std::cos(radians(20))), 1e-4F));
    type("transform.move", {"objects=Gaze", "shift=50,0,0"});
    CHECK(facing("Right eye").z() == Approx(std::cos(radians(40))));
}

TEST_CASE_METHOD(FaceSession, "a wink and a glance go through the library to another character, mirrored or by half") {
    load(sourcePath("resources/examples/film/pip.inb"));
    type("face.pad", {"object=Gaze", "pad=look", "x=0.5", "y=0.25"});
    type("value.set", {"property=Gaze.gaze.leftLid", "value=1"});
    const Document entry = libraryEntryOf(document(), context(), {document(), requestAt(1), named("Gaze")}, {});

    load(sourcePath("resources/examples/film/moss.inb"));
    type("face.pad", {"object=Gaze", "pad=look", "x=0", "y=0"});
    type("value.set", {"property=Gaze.gaze.leftLid", "value=0"});
    type("value.set", {"property=Gaze.gaze.rightLid", "value=0"});
    Document taken = document();
    const bool mirrored = GENERATE(false, true);
    applyLibraryEntry(taken, context(), {taken, requestAt(1), named("Gaze")}, entry, {0.5F, mirrored});
    const Gaze& gaze = *taken.object(named("Gaze")).find<Gaze>();
    CHECK(Vec2(gaze.leftLid, gaze.rightLid) == (mirrored ? Vec2(0, 0.5F) : Vec2(0.5F, 0)));
    const FacePad& look = *std::ranges::find(facePads(), "look", &FacePad::key);
    CHECK(Face(taken, requestAt(1), named("Gaze"))
              .padAt(taken, requestAt(1), look)
              .isApprox(Vec2(mirrored ? -0.25F : 0.25F, 0.125F), 0.01F));
}

TEST_CASE_METHOD(FaceSession, "with only its gaze selected, a rigged character is keyed whole") {
    load(sourcePath("resources/examples/film/pip.inb"));
    type("pose.key", {"objects=Gaze", "at=7"});
    CHECK(layer().tracks.find(named("Gaze")));
    CHECK(layer().tracks.find(named("Master")));
}

TEST_CASE_METHOD(FaceSession, "a gaze drives ARKit's shapes, and blinks as often as it is asked to") {
    addMadeFace(*this, {"eyeBlinkLeft", "eyeLookOutLeft", "eyeLookInLeft"});
    onHead("face.eyes");
    type("value.set", {"property=Gaze.gaze.darts", "value=0"});
    type("value.set", {"property=Head turn.euler.y", "value=-20"});
    type("transform.move", {"objects=Gaze", "shift=" + std::to_string(-positionOf("Gaze", 1).x()) + ",0,0"});
    CHECK(weight(1) == Approx(0.5).margin(0.01));
    CHECK(weight(2) == 0);
    int blinks = 0;
    for (int frame = 1; frame <= 24 * 60; ++frame) {
        blinks += weight(0, frame) == 1 && weight(0, frame - 1) < 1 ? 1 : 0;
    }
    CHECK(blinks == 15);
}

TEST_CASE("a squat figure whose hands hang near the floor has arms, and no forelegs") {
    std::vector<RestJoint> joints{{"Hips", 0, {0, 0.3F, 0}}, {"Chest", 0, {0, 0.5F, 0}}, {"Head", 1, {0, 1, 0}}};
    for (const auto& [x, top, parent] :
         {std::tuple(0.2F, 0.5F, 1U), {-0.2F, 0.5F, 1U}, {0.1F, 0.3F, 0U}, {-0.1F, 0.3F, 0U}}) {
        joints.push_back({"a", parent, {x, top, 0}});
        joints.push_back({"b", joints.size() - 1, {x, top - 0.15F, 0.01F}});
        joints.push_back({"c", joints.size() - 1, {x, top - 0.3F, 0}});
    }
    const Anatomy anatomy(joints, guessRoles(joints));
    CHECK(anatomy.limbs.size() == 4);
    CHECK(std::ranges::count(anatomy.limbs, true, &Limb::isLeg) == 2);
}

TEST_CASE("darts rest most of the time, and stay in their square") {
    int resting = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        CHECK(dartAt(frame / 24.0, 3).cwiseAbs().maxCoeff() <= 1);
        resting += dartAt(frame / 24.0, 3).isApprox(dartAt((frame + 1) / 24.0, 3)) ? 1 : 0;
    }
    CHECK((resting > 850 && resting < 970));
}

TEST_CASE("the lips meet on a frame however short the p, and round early for an oo") {
    const double frame = 1.0 / 24;
    const std::array apa{Phoneme{Phone::AA, 0.3, 0.51}, Phoneme{Phone::P, 0.51, 0.52}, Phoneme{Phone::AA, 0.52, 0.8}};
    CHECK(articulate(apa, 12 * frame, frame)[Viseme::PP] == 1);
    CHECK(articulate(apa, 12 * frame, frame).jaw == 0);
    CHECK(articulate(apa, 0.68, frame).jaw == Approx(0.9));
    const std::array too{Phoneme{Phone::T, 0.4, 0.5}, Phoneme{Phone::UW, 0.5, 0.8}};
    CHECK(articulate(too, 0.46, frame)[Viseme::OU] > 0.8);
    CHECK(articulate(too, 0.4 - coarticulationReach, frame).lips == Mouth().lips);
}

TEST_CASE_METHOD(FaceSession, "speech is keyed on visemes, follows its phonemes and its sound, and is saved") {
    addMadeFace(*this, {"viseme_aa", "viseme_PP"});
    sayMap(*this);
    CHECK(weight(1, 16) == Approx(1).margin(0.02));
    CHECK(weight(0, 21) == Approx(1).margin(0.12));
    CHECK(weight(0, 5) == 0);

    type("phoneme.moveEnd", {"phoneme=0", "by=3"});
    CHECK(phonemes()[1].start == Approx(0.875));
    type("phoneme.set", {"phoneme=2", "phone=AA"});
    CHECK(weight(1, 27) == Approx(0).margin(0.02));
    type("phoneme.insert", {"frame=28", "phone=B"});
    CHECK(phonemes().size() == 5);
    CHECK(weight(1, 28) == Approx(1).margin(0.02));

    type("sound.move", {"by=100"});
    reopen();
    CHECK(weight(1, 28) == 0);
    CHECK(weight(1, 128) == Approx(1).margin(0.02));
    CHECK(clip().sounds[0].speech.speaker == named("Head"));
    CHECK(phonemes()[3].phone == Phone::B);
}

TEST_CASE_METHOD(FaceSession, "a line that crosses another leaves both as they were, and a trimmed one falls silent") {
    addMadeFace(*this, {"jawOpen"});
    sayMap(*this);
    perform(testCommand("Again", [](Draft& draft) {
        draft.clip().sounds.push_back({"again", {}, draft.timeOf(61)});
        setSpeech(draft.document, draft.context, 1, draft.clip().sounds[0].speech);
    }));
    const float open = weight(0, 21);
    REQUIRE(open > 0.4);
    type("sound.move", {"sound=1", "by=-54"});
    type("sound.move", {"sound=1", "by=54"});
    CHECK(weight(0, 21) == Approx(open).margin(0.12));
    CHECK(weight(0, 81) == Approx(open).margin(0.12));
    CHECK(weight(0, 28) == Approx(0).margin(0.02));
    perform(ChangeSound{ChangeSound::Action::TrimStart, 0, 24, false,
                        Shared(Waveform(std::vector<AudioSample>(2UL * audioRate)))});
    CHECK(weight(0, 21) == 0);
}

TEST_CASE_METHOD(FaceSession, "each half of a split shape has its half of a corrective") {
    addMadeFace(*this, {"Smile", "Open"});
    raise(0, "1");
    raise(1, "1");
    onHead("shape.combination");
    liftFirstPoint();
    onHead("shape.split", {"shape=0"});
    raise(0, "0");
    CHECK(liftOf(0) == Approx(1.2).margin(1e-3));
    raise(3, "0");
    CHECK(liftOf(0) == Approx(0.1).margin(1e-3));
}

TEST_CASE_METHOD(FaceSession, "deleting a gaze frees the shapes, so that the eyes can be set up again") {
    addMadeFace(*this, {"eyeBlinkLeft", "eyeLookOutLeft"});
    onHead("face.eyes");
    type("object.delete", {"objects=Gaze"});
    CHECK(Face(document(), requestAt(1), named("Head")).dials.size() == 2);
    CHECK_FALSE(document().object(named("Head")).find<GazeReader>());
    onHead("face.eyes");
    CHECK(weight(1) < 0.05);
}

TEST_CASE_METHOD(FaceSession, "a head that has kept its shapes and lost its mesh has no eyes") {
    addMadeFace(*this, {"eyeBlinkLeft"});
    Document bare = document();
    changeFeature<StoredMesh>(bare, named("Head"), [](StoredMesh& stored) { stored.mesh = {}; });
    open(bare, {});
    CHECK_THROWS_WITH(onHead("face.eyes"), ContainsSubstring("No eyes"));
}

TEST_CASE_METHOD(FaceSession, "correcting one phoneme keeps the keys of the artist elsewhere") {
    addMadeFace(*this, {"jawOpen"});
    sayMap(*this);
    type("value.set", {"property=Head.weights[0]", "value=0.9", "autoKey=true", "at=14"});
    type("phoneme.remove", {"phoneme=2"});
    CHECK(weight(0, 14) == Approx(0.9));
}

TEST_CASE_METHOD(TypedSession, "a new stage gives an import its rate, and a plate its floor") {
    open(stagedDocument(), {});
    CHECK(isBareStage(document()));
    CHECK(Evaluator().evaluate(document(), context().request()).world.picture.picture);
    SECTION("an import") {
        type("file.import", {"file=" + sourcePath("resources/examples/walk.inb").string()});
        CHECK(document().clips.front().isAnimated());
        CHECK(document().object(Document::scene).find<World>()->usesSky());
    }
    SECTION("a plate") {
        type("plate.add", {"file=" + sourcePath("resources/examples/live-action.mp4").string()});
        CHECK(document().object(named("Floor")).find<StandIn>());
        CHECK(outputOf(document()).tone == Tone::Plain);
    }
    CHECK_FALSE(isBareStage(document()));
}

} // namespace inbetween
