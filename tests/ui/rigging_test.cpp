#include "core/features/deformers/delta_mush.h"
#include "core/features/rig/space.h"
#include "tests/support/biped.h"
#include "tests/support/puppet.h"
#include "tests/support/window/desk.h"
#include "ui/rig/body_chart.h"

#include <QDockWidget>
#include <QTabBar>

namespace inbetween {

using namespace hands;

namespace {

struct FigureDesk : Desk {
    void face(const Document& scene) {
        session.open(scene, {});
        menu({"View", "Look from", "View: Front"});
        viewport().navigator().frameBox({Vec3(-1, 0, -0.3F), Vec3(1, 1.8F, 0.3F)});
    }

    Vec3 placeOf(const std::string& name) const { return positionOf(named(name)); }
    QDockWidget& panel(const char* key) const { return *window.findChild<QDockWidget*>(key); }

    static QPointF buttonOf(const BodyChart& chart, const QString& tip) {
        const auto found = std::ranges::find_if(
            chart.buttons(), [&](const BodyChart::Button& own) { return own.tip.section(':', 0, 0) == tip; });
        REQUIRE(found != chart.buttons().end());
        return chart.placeOf(found - chart.buttons().begin());
    }
};

} // namespace

TEST_CASE_METHOD(FigureDesk,
                 "a bare figure gets markers, which are dragged and accepted, and is then posed by its body") {
    const Puppet puppet({});
    face(puppet.document);
    click(viewport(), pixelOf(Vec3(0, 1.2F, 0)));
    menu({"Rig", "Rig this character"});
    const Vec3 elbow = placeOf("LeftLowerArm");
    drag(viewport(), pixelOf(elbow), pixelOf(Vec3(elbow + Vec3(0.08F, 0, 0))));
    CHECK(placeOf("RightLowerArm").x() == Approx(-elbow.x() - 0.08).margin(0.01));
    CHECK(gap(placeOf("LeftHand"), puppet.joints.at("LeftHand")) < 0.03F);
    click("Accept");
    CHECK(!find("Accept"));
    CHECK(placeOf("Right forearm").x() == Approx(-elbow.x() - 0.08).margin(0.01));

    session.select({});
    click(viewport(), pixelOf(Vec3(0.115F, 0.3F, 0)));
    REQUIRE(session.active() == named("Left foot"));
    click("key.set");
    click("key.auto");
    scrubTo(12);
    dragArrow(1, 0.3F);
    const float lifted = placeOf("LeftFoot").y();
    CHECK(lifted == Approx(0.38).margin(0.03));
    choose("Follows", "Body");
    CHECK(numbersAt(document(), session.request(), channelOf<Space>(document(), named("Left foot"), "space"))[0] >
          Space::ofWorld);
    menu({"Pose", "Match FK and IK", "Switch to FK here"});
    reopen();
    scrubTo(12);
    CHECK(placeOf("LeftFoot").y() == Approx(lifted).margin(1e-4));
    CHECK(session.frame().find(named("Left foot"))->idle);
}

TEST_CASE_METHOD(FigureDesk, "the picker selects by a click and by a box, and a character's keys are one row") {
    face(riggedPuppet().document);
    menu({"Pose", "Picker panel"});
    auto& picker = dynamic_cast<BodyChart&>(widget("picker"));
    click(picker, buttonOf(picker, "Left forearm"));
    CHECK(session.selection() == ObjectIds{named("Left forearm")});
    drag(picker, buttonOf(picker, "Right ring finger 3") + QPointF(-5, 5),
         buttonOf(picker, "Right index finger 1") + QPointF(5, -5));
    CHECK(session.selection().size() == 9);

    menu({"Pose", "Key the whole character"});
    session.select({riggedPuppet().meshes.front()});
    CHECK(workspace.channels.rows().size() == 2);
    const auto open = [&](const char* row) { click(tree(), tree().arrowRect(rowNamed(row)).center()); };
    open("Character");
    open("Left leg");
    CHECK(workspace.channels.rows()[rowNamed("Left foot")].depth == 2);
    drag(widget("key sheet"), sheetAt("Left leg", 1), sheetAt("Left leg", 6));
    CHECK(framesOf(stage().track(named("Left foot"), "position").curves[0]) == FrameList{6});
    CHECK(framesOf(stage().track(named("Body"), "position").curves[0]) == FrameList{1});
}

TEST_CASE_METHOD(FigureDesk, "a role is corrected on the figure") {
    face(Biped().document);
    click("workspace.rig");
    auto& tabs = *widget("picker tabs").findChild<QTabBar*>();
    click(tabs, tabs.tabRect(1).center());
    auto& figure = dynamic_cast<BodyChart&>(widget("roles"));
    click(figure, buttonOf(figure, "Left shin"));
    CHECK(session.selection() == ObjectIds{named("Knee.L")});
    pickAt(figure, buttonOf(figure, "Neck"), {"Head"});
    menu({"Rig", "Rig this character"});
    CHECK((named("Neck") && !named("Look at") && named("Left shin")));
    keys("Ctrl+Z");
    keys("Ctrl+Z");
    CHECK(!document().object(named("Head")).find<BodyRole>());
}

TEST_CASE_METHOD(FigureDesk, "a pose goes into the library, and is dragged into a character of another project") {
    Puppet crouching = riggedPuppet();
    crouching.set(crouching.named("Body"), "position", {0, -0.43F, 0});
    face(crouching.document);
    session.select({named("Body")});
    menu({"Pose", "Library panel"});
    click("userLibrary.pose");
    type("Low/down");
    keys("Return");
    finishWork();

    face(Biped().document);
    session.select({named("Hips")});
    drag(widget("library"), {20, 40}, {100, 40});
    CHECK(placeOf("Hips").y() == Approx(0.8).margin(0.02));
    keys("Ctrl+Z");
    click(widget("library"), {20, 40});
    CHECK(placeOf("Hips").y() == Approx(0.6).margin(0.02));
    CHECK(placeOf("Foot.L").y() == Approx(0.1).margin(0.02));
}

TEST_CASE_METHOD(FigureDesk, "a bend is corrected by sculpting it, and smoothed by Delta Mush") {
    Puppet puppet({.spacing = 0.03F});
    puppet.rig();
    puppet.set(puppet.named("Left forearm"), "euler", {0, 0, 1.5F});
    face(puppet.document);
    session.select({named("Left forearm")});
    const auto reach = [&] { return worldBounds(*session.frame().find(puppet.meshes.front())).max().x(); };
    const float before = reach();
    menu({"Rig", "Sculpt a corrective shape"});
    CHECK(reach() == Approx(before));
    drag(viewport(), pixelOf(Vec3(0.8F, 1.3F, 0)), pixelOf(Vec3(0.5F, 1.55F, 0)));
    dragArrow(0, 0.2F);
    click("mesh.done");
    CHECK(reach() > before + 0.15F);
    session.select({named("Left forearm")});
    menu({"Pose", "Reset pose"});
    CHECK(reach() == Approx(worldBounds(*Puppet({.spacing = 0.03F}).frame().find(puppet.meshes.front())).max().x()));

    session.select({puppet.meshes.front()});
    menu({"Deform", "Delta Mush"});
    enter("Smoothing", "20");
    CHECK(document().object(session.active()).find<DeltaMush>()->rounds == 20);
}

TEST_CASE_METHOD(FigureDesk,
                 "workspaces keep their panels, the preview lies beside the viewport, and a panel is enlarged") {
    face(Biped().document);
    const auto boxOf = [](const QWidget& own) { return QRect(own.mapToGlobal(QPoint()), own.size()); };
    click("workspace.light");
    CHECK((panel("Preview").isVisible() && panel("Materials").isVisible()));
    CHECK(boxOf(panel("Preview")).left() > boxOf(viewport()).right());
    CHECK(panel("Preview").width() > window.width() / 5);
    CHECK(window.minimumSizeHint().width() <= 1280);
    menu({"View", "Panels", "History panel"});
    click("workspace.animate");
    CHECK((!panel("Preview").isVisible() && !panel("History").isVisible()));
    click("workspace.light");
    CHECK(panel("History").isVisible());
    click("workspace.animate");

    const QRect usual = boxOf(viewport());
    QCursor::setPos(usual.center());
    keys("Ctrl+Space");
    CHECK(viewport().width() > 0.9 * window.width());
    keys("Ctrl+Space");
    QCursor::setPos(boxOf(panel("Timeline")).center());
    keys("Ctrl+Space");
    CHECK(panel("Timeline").height() > 0.8 * window.height());
    keys("Ctrl+Space");
    CHECK(boxOf(viewport()) == usual);
    CHECK(!QApplication::focusWidget()->inherits("QLineEdit"));
}

} // namespace inbetween
