#include "core/features/rig/motion_aids.h"
#include "core/motion/filters.h"
#include "core/motion/key_poses.h"
#include "core/motion/support.h"
#include "tests/support/performer.h"

#include <iostream>

namespace inbetween {
namespace {

/// Its joints have a key on every frame, as a capture's do.
Document walkingAthlete() {
    Athlete athlete;
    const Clip walk = athlete.document.clip(athlete.clipNamed("Walk"));
    athlete.document.clips = {walk};
    return athlete.document;
}

std::vector<Vec4> sampled(int count, const std::function<float(float)>& valueAt) {
    std::vector<Vec4> signal;
    signal.reserve(count);
    for (int frame = 0; frame < count; ++frame) {
        signal.emplace_back(valueAt(static_cast<float>(frame)), 0, 0, 0);
    }
    return signal;
}

std::set<double> keyFramesOf(const Performing& session) {
    std::set<double> frames;
    for (const auto& [channel, times] : allKeys(session.layer(), session.character().parts())) {
        std::ranges::copy(anyComponent(times), std::inserter(frames, frames.end()));
    }
    return frames;
}

} // namespace

TEST_CASE("the fewest key poses are found where the longest first span would need more") {
    const auto spans = [](std::size_t first, std::size_t last) {
        return last - first <= (first == 3 ? 5 : 1) || (first == 0 && last <= 4);
    };
    CHECK(chooseKeyPoses(9, [&](std::size_t first, std::size_t last) { return spans(first, last); }) ==
          std::vector<std::size_t>{0, 3, 8});
}

TEST_CASE("smoothing keeps a parabola, halves its cut-off and removes jitter; only spikes are bridged") {
    const auto fall = [](float frame) { return 2 - 0.01F * frame * frame; };
    std::vector<Vec4> signal = sampled(60, [&](float frame) {
        return fall(frame) + 0.1F * std::cos(pi * frame) + 0.2F * std::cos(frame * 1.83F / 3);
    });
    smoothSignal(signal, 3);
    CHECK(signal[31].x() - fall(31) == Approx(0.1 * std::cos(31 * 1.83 / 3)).margin(5e-3));

    signal = sampled(40, fall);
    signal[10].x() += 1;
    signal[25].x() -= 2;
    signal[26].x() -= 2;
    CHECK(removeSpikes(signal, 0.05F) == 3);
    CHECK(signal[26].x() == Approx(fall(26)));
    signal = sampled(40, [](float frame) { return std::abs(frame - 20); });
    CHECK(removeSpikes(signal, 0.05F) == 0);
}

TEST_CASE("unbaking keeps few whole poses within its tolerance, and the feet planted") {
    Performing session(walkingAthlete());
    const BodyMotion before = session.take().motion;
    const std::string where = GENERATE("newLayer=false", "newLayer=true");
    session.type("motion.unbake", {"tolerance=0.02", where});
    CHECK(motionGap(session.take().motion, before) <= 0.02F);
    CHECK(keyFramesOf(session).size() <= before.size() / 4);
    const BodyMotion after = session.take().motion;
    const std::size_t toe = *session.character().anatomy.limbs[0].toe;
    for (std::size_t frame = 25; frame <= 38; ++frame) {
        CHECK(levelled(after[frame][toe].place - after[24][toe].place).norm() < 5e-3F);
    }
}

TEST_CASE("captures unbake to a quarter of their frames", "[samples]") {
    const std::optional<std::filesystem::path> file =
        sampleFile(GENERATE("motion/walk.bvh", "motion/dance.bvh", "motion/skip.bvh"));
    if (file) {
        Warnings warnings;
        Performing session(readScene(*file, warnings));
        const BodyMotion before = session.take().motion;
        session.type("motion.unbake", {"tolerance=0.02"});
        CHECK(motionGap(session.take().motion, before) <= 0.02F);
        CHECK(keyFramesOf(session).size() <= before.size() / 4);
    }
}

TEST_CASE("a walk goes in place and back, and its contacts are found on the spot") {
    Performing session(walkingAthlete());
    const BodyMotion before = session.take().motion;
    session.type("motion.inPlace");
    CHECK(levelled(session.positionOf("Hips", 73) - session.positionOf("Hips", 1)).norm() < 1e-3F);
    const FootTrack foot = trackFeet(session.document(), session.context(), session.character()).front();
    CHECK(foot.contacts.size() == 3);
    CHECK(foot.belt.z() == Approx(-0.9 / 24).epsilon(0.005));
    session.type("motion.travel");
    CHECK(motionGap(session.take().motion, before) < 5e-3F);
}

TEST_CASE("a contact that is edited holds a hand still") {
    Performing session(walkingAthlete());
    session.type("feet.setContact", {"object=Hand.L", "from=20", "to=28"});
    session.type("feet.setContact", {"object=Hand.L", "from=25", "to=30", "planted=false"});
    const std::vector<Contact> contacts =
        trackLimbs(session.document(), session.context(), session.character())[2].contacts;
    REQUIRE(contacts.size() == 1);
    CHECK(std::pair(contacts[0].first, contacts[0].last) == std::pair<std::size_t, std::size_t>(19, 23));
    CHECK(gap(session.positionOf("Hand.L", 24), session.positionOf("Hand.L", 20)) > 0.1F);
    session.type("feet.lock");
    CHECK(gap(session.positionOf("Hand.L", 24), session.positionOf("Hand.L", 20)) < 0.01F);
    session.type("feet.findContacts");
    CHECK(trackLimbs(session.document(), session.context(), session.character())[2].contacts.empty());
}

TEST_CASE("a range is made to loop, and spikes and jitter are taken out") {
    Performing session(walkingAthlete());
    SECTION("loop") {
        session.type("motion.loop", {"from=1", "to=27"});
        const Vec3 stride = session.positionOf("Hips", 27) - session.positionOf("Hips", 1);
        for (const char* joint : {"Foot.L", "Knee.R", "Head"}) {
            CHECK(gap(session.positionOf(joint, 27) - session.positionOf(joint, 1), stride) < 1e-3F);
        }
        CHECK(gap(session.positionOf("Toe.L", 9), session.positionOf("Toe.L", 3)) < 1e-3F);
    }
    SECTION("filters") {
        const BodyMotion clean = session.take().motion;
        for (const char* frame : {"at=29", "at=31"}) {
            session.type("key.set", {"objects=Arm.L", frame});
        }
        session.type("transform.rotate", {"objects=Arm.L", "at=30", "autoKey=true", "axis=0,0,1", "angle=20"});
        const float spoiled = motionGap(session.take().motion, clean);
        const bool isSpike = GENERATE(true, false);
        session.type(isSpike ? "motion.despike" : "motion.smooth");
        CHECK(motionGap(session.take().motion, clean) < (isSpike ? 0.01F : 0.6F) * spoiled);
    }
}

TEST_CASE("a walk is steered round a bend without sliding") {
    Performing session(walkingAthlete());
    if (GENERATE(false, true)) {
        session.type("motion.inPlace");
    }
    session.type("path.draw", {"through=0,0,0;0.3,0,1;1,0,1.7;2,0,2;3,0,2"});
    session.type("motion.steer");
    CHECK(session.positionOf("Hips", 73).x() > 1.4F);
    CHECK(gap(session.positionOf("Toe.L", 38), session.positionOf("Toe.L", 25)) < 1e-3F);
    CHECK((session.positionOf("Toe.L", 55) - session.positionOf("Foot.L", 55)).x() > 0.08F);
}

TEST_CASE("a made walk plants its feet on uneven ground, and a footprint can be moved") {
    Biped biped;
    biped.addBody();
    Performing session(GENERATE(true, false) ? riggedPuppet().document : biped.document);
    session.type("add.mesh.cube", {"position=0.5,-0.38,2.5"});
    session.type(
        "transform.scale",
        {"objects=Cube" + std::string(objectNamed(session.document(), "Cube 2") ? " 2" : ""), "factors=4,1,1.5"});
    session.type("path.draw", {"through=0,0,0;0,0,2;0.7,0,4;2,0,5"});
    const std::string path = session.document().object(session.active()).name;
    const std::string pace = GENERATE("pace=walk", "pace=run");
    session.type("motion.walk", {pace});
    const auto prints = [&] { return session.document().object(session.named(path)).find<Footprints>()->prints; };
    const Take take = session.take();
    const GroundHeight ground = groundOf(
        session.document(), Evaluator().evaluate(session.document(), session.context().request()), take.body, 0);

    // Whichever point of a sole is on the ground on two frames in a row must not move between them.
    float slide = 0;
    float depth = 0;
    for (std::size_t leg = 0; leg < 2; ++leg) {
        for (const BodyPoint& point : take.body.soles[leg]) {
            Vec3 touchdown = placeOf(take.motion[0], point);
            for (std::size_t frame = 1; frame < take.motion.size(); ++frame) {
                const Vec3 from = placeOf(take.motion[frame - 1], point);
                const Vec3 to = placeOf(take.motion[frame], point);
                touchdown = std::max(from.y() - ground(from), to.y() - ground(to)) < 3e-4F ? touchdown : to;
                slide = std::max(slide, levelled(to - touchdown).norm());
                depth = std::max(depth, ground(to) - to.y());
            }
        }
    }
    std::cout << "A made walk slides " << 1000 * slide << " mm, and sinks " << 1000 * depth << " mm\n";
    CHECK(slide < 2e-3F);
    CHECK(depth < 5e-3F);
    CHECK(levelled(take.motion.back()[take.body.base].place - Vec3(2, 0, 5)).norm() < 0.15F);
    CHECK(std::ranges::any_of(prints(),
                              [](const Affine& print) { return std::abs(print.translation().y() - 0.12F) < 1e-3F; }));

    const Vec3 print = prints()[3].translation();
    session.type("motion.moveFootprint", {"path=" + path, "footprint=3", "shift=0.1,0,0"});
    CHECK(gap(prints()[3].translation(), print + Vec3(0.1F, 0, 0)) < 1e-4F);
    CHECK(motionGap(session.take().motion, take.motion) > 0.09F);
}

TEST_CASE("a fox walks and trots on four legs, and a folder of captures is retargeted", "[samples]") {
    const std::optional<std::filesystem::path> fox = sampleFile("gltf/Fox.glb");
    if (!fox) {
        return;
    }
    Warnings warnings;
    Performing session(readScene(*fox, warnings));
    const float leg = session.take().body.legLength();
    session.type("clip.new");
    session.type("path.draw", {"through=0,0,0;" + Performing::textOf({0, 0, 5 * leg}) + ";" +
                               Performing::textOf({4 * leg, 0, 10 * leg})});
    session.type("motion.walk", {"clip=Clip", GENERATE("pace=walk", "pace=run")});
    CHECK_THAT(session.notice, Catch::Matchers::StartsWith("It walks"));
    const std::vector<FootTrack> feet = trackFeet(session.document(), session.context(), session.character());
    REQUIRE(feet.size() == 4);
    std::ranges::for_each(feet, [](const FootTrack& foot) { CHECK(foot.contacts.size() >= 4); });

    Performing puppet;
    puppet.type("capture.fromFolder", {"file=" + sampleFile("bvh")->string()});
    CHECK(puppet.document().clips.size() == 4);
    CHECK(puppet.document().clips.back().name == "jesse_dance");
}

TEST_CASE("fingers are retargeted by role, whatever their rest pose") {
    Performing source;
    source.type("transform.move", {"objects=LeftIndexIntermediate", "rest=true", "shift=0,-0.03,0.03"});
    const ScratchFolder folder;
    source.save(folder / "hand.inb");
    Performing own;
    own.type("capture.fromFile", {"objects=Hips", "file=" + (folder / "hand.inb").string()});
    const auto boneOf = [](const Performing& session) -> Vec3 {
        return (session.positionOf("LeftIndexIntermediate", 1) - session.positionOf("LeftIndexProximal", 1))
            .normalized();
    };
    CHECK(gap(boneOf(Performing()), boneOf(source)) > 0.3F);
    CHECK(gap(boneOf(own), boneOf(source)) < 0.01F);
}

TEST_CASE("the skin of a made walk stays out of the floor", "[samples]") {
    const std::optional<std::filesystem::path> file =
        sampleFile(GENERATE("gltf/CesiumMan.glb", "characters/human-male.glb"));
    if (!file) {
        return;
    }
    Warnings warnings;
    Performing session(readScene(*file, warnings));
    session.type("clip.new");
    session.type("path.draw", {"through=0,0,0;0,0,2;1,0,3"});
    session.type("motion.walk", {"clip=Clip"});
    for (const FootTrack& foot : trackFeet(session.document(), session.context(), session.character())) {
        CHECK(std::ranges::min(foot.heights) > -0.01F * foot.legLength);
    }
}

} // namespace inbetween
