#include "core/commands/shots/strips.h"
#include "core/document/working_state.h"
#include "core/edit/objects/copying.h"
#include "core/edit/rig/feet.h"
#include "core/edit/rig/poses.h"
#include "core/edit/rig/retargeting.h"
#include "core/edit/shots/strips.h"
#include "tests/support/studio.h"

#include <iostream>

namespace inbetween {
namespace {

/// The athlete, in an empty clip.
struct AthleteShot : TypedSession {
    explicit AthleteShot(bool keepsIk = false) { open(Athlete(keepsIk).document, {}); }

    void place(const std::vector<std::string>& names) {
        std::ranges::for_each(names, [this](const std::string& name) { type("strip.add", {"name=" + name}); });
    }
    Vec3 placeIn(const std::string& clipName, std::string_view joint, double frame) const {
        return worldAt(document(), {clipNamed(document(), clipName).id, document().rate.timeOf(frame)}, named(joint))
            .translation();
    }
};

/// The furthest that a foot travels in one cross-fade while its sole is within a centimetre of the floor.
float slideAtJoins(const Session& session, ObjectId root) {
    const Document& document = session.document();
    const Clip& clip = session.clip();
    const auto frameOf = [&](double time) { return document.rate.nearestFrame(time) - clip.range.first; };
    float worst = 0;
    for (const FootTrack& foot :
         trackFeet(document, session.context(), Character(document, session.context().request(), root))) {
        for (std::size_t strip = 1; strip < clip.strips.size(); ++strip) {
            float slide = 0;
            for (int frame = frameOf(clip.strips[strip].start); frame < frameOf(clip.strips[strip - 1].end); ++frame) {
                const bool isDown = std::max(foot.heights[frame], foot.heights[frame + 1]) < 0.01F;
                slide += isDown ? (foot.places[frame + 1] - foot.places[frame]).cwiseProduct(Vec3(1, 0, 1)).norm() : 0;
            }
            worst = std::max(worst, slide);
        }
    }
    return worst;
}

} // namespace

TEST_CASE("a walk, a run and a jump that face three ways join in one line, on feet that stay still") {
    AthleteShot shot(GENERATE(false, true));
    shot.place({"Walk", "Run", "Jump"});
    const FrameRange range = shot.clip().range;
    // Every frame on which a toe is on the ground counts, whatever the editor takes for a contact.
    float worst = 0;
    for (const char* toe : {"Toe.L", "Toe.R"}) {
        float slide = 0;
        for (int frame = range.first; frame < range.last; ++frame) {
            const Vec3 now = shot.positionOf(toe, frame);
            const Vec3 next = shot.positionOf(toe, frame + 1);
            slide = std::max(now.y(), next.y()) < 0.02F + 0.01F
                        ? slide + (next - now).cwiseProduct(Vec3(1, 0, 1)).norm()
                        : 0;
            worst = std::max(worst, slide);
        }
    }
    std::cout << "Made gaits: a foot slides " << 1000 * worst << " mm\n";
    CHECK(worst < 0.01F);
    for (int frame = range.first; frame < range.last; ++frame) {
        const Vec3 step = shot.positionOf("Hips", frame + 1) - shot.positionOf("Hips", frame);
        REQUIRE(std::abs(step.x()) < 1e-3F);
        REQUIRE((step.z() > 0 && step.z() < 0.15F));
    }
}

TEST_CASE("captures that face three ways join on feet that stay still", "[samples]") {
    if (!sampleFile("motion/walk.bvh")) {
        return;
    }
    TypedSession shot;
    shot.load(*sampleFile("bodies/man.ply"));
    shot.type("rig.auto");
    Document document = shot.document();
    const ObjectId root = onlyCharacter(document);
    float heading = 0;
    for (const char* file : {"motion/walk.bvh", "bvh/cmu_102_01.bvh", "motion/tuck_jump.bvh"}) {
        Warnings warnings;
        const Document take = readScene(*sampleFile(file), warnings);
        const Character character(document, {shot.focus().clip}, root);
        const SourceMotion motion{take, take.clips.front().id,
                                  Character(take, {take.clips.front().id}, largestSkeleton(take))};
        const ClipId clip = retarget(document, character, motion, matchJoints(character, motion.actor));
        document.clip(clip).name = file;
        lockFeet(document, {clip}, character);
        poseObjects(
            document, {clip}, document.clip(clip).range,
            [&, tops = moversOf(document, character, character.joints[character.anatomy.hips])](Placer& before) {
                WantedWorlds wanted;
                std::ranges::for_each(tops, [&](ObjectId id) {
                    wanted[id] = Eigen::AngleAxisf(heading, Vec3::UnitY()) * before.worldOf(id);
                });
                return wanted;
            });
        heading += 2;
    }
    shot.open(document, {});
    for (const Clip& clip : std::span(document.clips).subspan(1)) {
        shot.type("strip.add", {"name=" + clip.name});
    }
    const float slide = slideAtJoins(shot, root);
    std::cout << "Captures: a foot slides " << 1000 * slide << " mm\n";
    CHECK(slide < 0.01F);
}

TEST_CASE_METHOD(AthleteShot, "a strip moves one copy of a character, and another's clip is copied for it") {
    select(childrenByParent(document()).at(ObjectId()));
    perform(Invocation(*findCommand("object.group")));
    type("object.rename", {"object=" + std::to_string(active().value), "name=Ann"});
    const bool hasClips = GENERATE(true, false);
    if (hasClips) {
        type("object.duplicate", {"objects=Ann"});
    } else {
        Document bare = document();
        bare.clips.resize(1);
        Document two = document();
        merge(two, bare);
        open(two, {});
    }
    type("strip.add", {"name=Walk", "on=Ann 2/Hips"});
    CHECK(positionOf("Ann/Hips", 25).z() == 0);
    CHECK(positionOf("Ann 2/Hips", 25).z() == Approx(0.9).margin(1e-4));
    CHECK(document().clips.size() == (hasClips ? 4 : 5));
}

TEST_CASE_METHOD(AthleteShot, "trimming and splitting leave a strip's motion where it was") {
    place({"Run"});
    type("strip.loop");
    type("strip.warp", {"shape=" + std::string(GENERATE("none", "both"))});
    const Document whole = document();
    type("strip.split", {"at=80"});
    CHECK(clip().strips.size() == 2);
    CHECK(poseGap(whole, document(), focus().clip, objectsOfKind(whole, ObjectKind::Joint)) < 1e-4F);
    const Vec3 later = positionOf("Toe.L", 40);
    type("strip.trim", {"by=10"});
    CHECK(gap(positionOf("Toe.L", 40), later) < 1e-5F);
    CHECK(gap(positionOf("Toe.L", 1), positionOf("Toe.L", 11)) < 1e-5F);
}

TEST_CASE_METHOD(AthleteShot, "speed, reverse and a time warp choose the frame of the clip") {
    place({"Walk"});
    const auto shows = [&](double frame, double source) {
        return gap(positionOf("Toe.L", frame), placeIn("Walk", "Toe.L", source)) < 1e-4F;
    };
    type("strip.speed", {"speed=2"});
    CHECK(document().rate.frameAt(clip().strips[0].end) == Approx(37));
    CHECK(shows(11, 21));
    type("strip.reverse");
    CHECK((shows(1, 73) && shows(11, 53) && shows(37, 1)));
    type("strip.reverse");
    // A quarter of the way through, the cubic with level ends has gone five thirty-seconds.
    type("strip.warp", {"shape=both"});
    CHECK(shows(10, 1 + 72 * 5.0 / 32));
    Warnings none;
    open(parseProject(projectText(document()), none), {});
    CHECK(shows(10, 1 + 72 * 5.0 / 32));
}

TEST_CASE_METHOD(AthleteShot, "a masked strip moves its parts alone, over the walk") {
    type("clip.new");
    type("clip.rename", {"clip=Clip", "name=Nod"});
    type("value.set", {"clip=Nod", "property=Head.euler.x", "value=40", "autoKey=true"});
    type("value.set", {"clip=Nod", "property=Thigh.L.euler.x", "value=40", "autoKey=true"});
    place({"Walk"});
    const Document walking = document();
    place({"Nod"});
    type("strip.mask", {"strip=1", "part=upperBody"});
    type("strip.stretch", {"strip=0", "by=" + std::to_string(73 - document().rate.nearestFrame(clip().strips[0].end))});
    type("strip.move", {"strip=1", "by=" + std::to_string(20 - document().rate.nearestFrame(clip().strips[1].start))});
    CHECK(poseGap(walking, document(), focus().clip, std::array{named("Hips"), named("Toe.L")}) < 1e-5F);
    const auto nodAt = [&](double frame) {
        return transformAt(document(), {focus().clip, document().rate.timeOf(frame)}, named("Head")).euler.x();
    };
    CHECK(nodAt(19) == 0);
    CHECK(nodAt(30) == Approx(radians(40)));
    CHECK(nodAt(70) == 0);
}

TEST_CASE_METHOD(AthleteShot, "a join follows an edit of the clip that it plays") {
    place({"Walk", "Run"});
    const float reached = positionOf("Hips", 110).z();
    type("keys.scale", {"clip=Walk", "factor=2", "about=1"});
    setClip(document().clips.front().id);
    CHECK(positionOf("Hips", 110).z() < reached - 1);
    Warnings none;
    CHECK(poseGap(document(), parseProject(projectText(document()), none), focus().clip,
                  objectsOfKind(document(), ObjectKind::Joint)) == 0);
}

TEST_CASE("turning strips into keys, and flattening layers, keep every pose") {
    AthleteShot shot(GENERATE(false, true));
    shot.place({"Walk", "Run", "Jump"});
    shot.type("strip.speed", {"strip=2", "speed=0.7"});
    RandomValues random;
    for (const std::string mode : {"additive", "override", "additive"}) {
        shot.type("layer." + mode);
        const std::string layer = "layer=" + std::to_string(shot.focus().layer.value);
        shot.type("value.set",
                  {layer, "property=" + std::to_string(shot.focus().layer.value) + ".weight", "value=0.6"});
        for (const std::string joint : {"Spine", "Chest", "Hips", "Thigh.L"}) {
            for (const int frame : {5, 60, 130}) {
                shot.type("transform.rotate", {layer, "objects=" + joint, "at=" + std::to_string(frame), "autoKey=true",
                                               "axis=1,0.3,0.2", "angle=" + std::to_string(random.number(-20, 20))});
            }
        }
    }
    const Document before = shot.document();
    float worst = 0;
    const auto run = [&](std::string_view id, const std::vector<std::string>& words) {
        shot.type(id, words);
        worst = std::max(worst,
                         poseGap(before, shot.document(), shot.focus().clip, objectsOfKind(before, ObjectKind::Joint)));
    };
    run("layer.merge", {"layer=Override"});
    CHECK(shot.clip().layers.size() == 2);
    run("clip.bakeStrips", {});
    run("layer.flatten", {});
    CHECK((shot.clip().strips.empty() && shot.clip().layers.empty()));
    std::cout << "Flattening moves a joint " << 1000 * worst << " mm\n";
    CHECK(worst < 1e-4F);
}

TEST_CASE_METHOD(TypedSession, "layers are reordered, muted, soloed, locked and limited") {
    type("add.mesh.cube");
    type("add.empty");
    type("layer.additive");
    type("value.set", {"layer=Additive", "property=Cube.position.x", "value=1", "autoKey=true"});
    type("layer.override");
    type("value.set", {"layer=Override", "property=Cube.position.x", "value=5", "autoKey=true"});
    const auto across = [&] { return positionOf("Cube", 1).x(); };
    type("layer.lower", {"layer=Override"});
    CHECK(across() == 6);
    type("layer.mute", {"layer=Override"});
    CHECK(across() == 1);
    CHECK_THROWS_WITH(type("key.set", {"layer=Override", "objects=Cube"}), ContainsSubstring("does not play"));
    type("layer.solo", {"layer=Override"});
    CHECK(across() == 5);
    CHECK(worldAt(withKeysAlone(document()), context().request(), named("Cube")).translation().x() == 1);
    type("layer.solo", {"layer=Override"});
    type("layer.lock", {"layer=Additive"});
    CHECK_THROWS_WITH(type("keys.move", {"layer=Additive", "by=2"}), ContainsSubstring("locked"));
    type("layer.limit", {"layer=Additive", "objects=Empty"});
    CHECK(across() == 0);
}

} // namespace inbetween
