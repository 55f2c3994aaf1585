#include "core/features/rig/motion_aids.h"
#include "tests/support/performer.h"
#include "tests/support/window/jump_tutorial.h"
#include "ui/editing/edit_slider.h"

#include <iostream>

namespace inbetween {

using namespace hands;

namespace {

/// The editor facing a rigged figure from its side, with a key on all of it.
struct PuppetDesk : Desk {
    PuppetDesk() {
        session.open(riggedPuppet().document, {});
        session.select({named("Hips")});
        menu({"Pose", "Key the whole character"});
        menu({"View", "Look from", "View: Side"});
        viewport().navigator().frameBox({Vec3(-1, 0, -1), Vec3(1, 2.2F, 2)});
        click("tool.pose");
        click("key.auto");
    }

    Vec3 at(const std::string& name, int frameNumber) const { return stage().position(named(name), frameNumber); }
    void pull(const Vec3& place, const Vec3& shift) const { drag(viewport(), pixelOf(place), pixelOf(place + shift)); }
};

void checkJumpTutorial(Desk& desk) {
    JumpTutorial tutorial(desk);
    tutorial.setUp();
    tutorial.poseTheJump();
    tutorial.addPhysics();
    const Take take(desk.document(), desk.session.context(),
                    Character(desk.document(), desk.session.context().request(), desk.session.active()),
                    desk.session.clip().range);
    const auto heightAt = [&](std::size_t frameNumber) {
        return centreOfMass(take.body, take.motion[frameNumber - 1]).y();
    };
    CHECK((heightAt(19) - 2 * heightAt(22) + heightAt(25)) * 64 == Approx(-9.81).epsilon(0.1));
    const std::size_t foot = take.body.anatomy.limbs[0].end;
    CHECK(gap(take.motion.back()[foot].place, take.motion[33][foot].place) < 2e-3F);
    std::cout << "The jump takes " << tutorial.gestures << " clicks and drags, between rigging and exporting\n";
    CHECK(tutorial.gestures < 100);
}

} // namespace

TEST_CASE_METHOD(Desk, "the second tutorial makes a jump that falls at g and lands where it stays") {
    open(sourcePath("resources/examples/walk.inb"));
    session.select({named("Figure")});
    checkJumpTutorial(*this);
}

TEST_CASE_METHOD(Desk, "the second tutorial serves an imported character too", "[samples]") {
    const std::optional<std::filesystem::path> file = sampleFile("gltf/CesiumMan.glb");
    if (!file) {
        return;
    }
    open(*file);
    menu({"Rig", "Rig this character"});
    checkJumpTutorial(*this);
}

TEST_CASE_METHOD(PuppetDesk, "the body is posed by a joint, by a line, and through its trail and its ghost") {
    const Vec3 foot = at("LeftFoot", 1);
    const Vec3 hips = at("Hips", 1);
    scrubTo(20);
    pull(hips, {0, -0.3F, -0.1F});
    CHECK(gap(at("Hips", 20), hips + Vec3(0, -0.3F, -0.1F)) < 0.02F);
    CHECK(gap(at("LeftFoot", 20), foot) < 1e-3F);
    CHECK(gap(at("Hips", 1), hips) < 1e-5F);

    click("pose.drawLine");
    pull(at("Hips", 20), {0, 0.5F, 0.5F});
    CHECK(gap((at("Head", 20) - at("Hips", 20)).normalized(), Vec3(0, 1, 1).normalized()) < 0.05F);

    menu({"View", "Onion skins", "Onion skins by keys"});
    picture(viewport());
    const Vec3 head = at("Head", 1);
    pull(head, {0, -0.02F, 0.12F});
    CHECK(gap(at("Head", 1), head + Vec3(0, -0.02F, 0.12F)) < 0.02F);
    CHECK(frame() == Approx(20));

    menu({"View", "Onion skins", "No onion skins"});
    click("tool.select");
    click("guide.trails");
    session.select({named("Head")});
    const std::size_t keyCount = countOwnKeys(document());
    const Vec3 passing = at("Head", 10);
    pull(passing, {0, 0.05F, 0.1F});
    CHECK(gap(at("Head", 10), passing + Vec3(0, 0.05F, 0.1F)) < 0.02F);
    CHECK(countOwnKeys(document()) == keyCount);
    keys("Ctrl+Z");
    CHECK(at("Head", 10) == passing);
}

TEST_CASE_METHOD(PuppetDesk, "a pose is pushed, and a ragdoll falls and is saved") {
    const Vec3 hips = at("Hips", 1);
    scrubTo(24);
    menu({"Pose", "Key the whole character"});
    scrubTo(12);
    pull(hips, {0, -0.2F, 0});
    auto& slider = dynamic_cast<EditSlider&>(widget("push"));
    click(slider, {slider.xOf(0.5), 12});
    CHECK(at("Hips", 12).y() == Approx(hips.y() - 0.3).margin(0.03));

    menu({"Simulate", "Ragdoll", "Ragdoll from here"});
    enter("Adjust Strength", "0");
    finishWork();
    const Request late{session.focus().clip, 3};
    const Affine fallen = worldAt(document(), late, named("Head"));
    CHECK(fallen.translation().y() < 0.7F);
    reopen();
    CHECK(worldAt(document(), late, named("Head")).matrix() == fallen.matrix());
}

TEST_CASE_METHOD(PuppetDesk, "a walk is made along a drawn path, and its footprints and contacts are dragged") {
    click("tool.select");
    menu({"View", "Look from", "View: Top"});
    viewport().navigator().frameBox({Vec3(-2, 0, -1), Vec3(2, 0.1F, 4)});
    click("pen.toggle");
    for (const Vec3& place : {Vec3(0, 0, 0.5F), Vec3(0.3F, 0, 2), Vec3(1, 0, 3.5F)}) {
        click(viewport(), pixelOf(place));
    }
    keys("Return");
    const ObjectId path = session.active();
    menu({"Motion", "Walk along the path"});
    const auto prints = [&] { return document().object(path).find<Footprints>()->prints; };
    const std::size_t count = prints().size();
    enter("Adjust Stride", "0.6");
    finishWork();
    CHECK(prints().size() > count);
    CHECK(at("Hips", session.clip().range.last).z() == Approx(3.5).margin(0.15));

    const Vec3 print = prints()[5].translation();
    pull(print, {0.15F, 0, 0});
    finishWork();
    CHECK(prints()[5].translation().x() == Approx(print.x() + 0.15).margin(0.03));

    session.select({named("Hips")});
    menu({"Motion", "Show contacts"});
    const auto contactsOf = [this](std::size_t limb) {
        return trackLimbs(document(), session.context(),
                          Character(document(), session.context().request(), named("Hips")))[limb]
            .contacts;
    };
    QWidget& lane = widget("feet lane");
    const QPointF hand(xOf(12), 0.62 * lane.height());
    waitFor([&] {
        picture(lane);
        doubleClick(lane, hand);
        return !contactsOf(2).empty();
    });
    waitFor([&] {
        picture(lane);
        drag(lane, {xOf(15), hand.y()}, {xOf(20), hand.y()});
        return contactsOf(2).front().last == 19;
    });
    CHECK(contactsOf(2).front().first == 8);
}

} // namespace inbetween
