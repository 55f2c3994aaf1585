#include "tests/support/window/desk.h"

#include <QScopedValueRollback>
#include <QTest>

namespace inbetween {
using namespace hands;

TEST_CASE_METHOD(Desk, "objects are picked by click, Shift-click and box") {
    menu({"Add", "Add cube"});
    dragArrow(0, -2);
    menu({"Add", "Add sphere"});
    dragArrow(0, 2);
    click("tool.select");
    const QPointF cube = pixelOf(positionOf(named("Cube")));
    const QPointF sphere = pixelOf(positionOf(named("Sphere")));
    click(viewport(), cube);
    CHECK(session.selection() == ObjectIds{named("Cube")});
    click(viewport(), sphere, Qt::ShiftModifier);
    CHECK(session.selection() == ObjectIds{named("Cube"), named("Sphere")});
    click(viewport(), {20, 20});
    CHECK(session.selection().empty());
    drag(viewport(), sphere - QPointF(80, 80), sphere + QPointF(80, 80));
    CHECK(session.selection() == ObjectIds{named("Sphere")});
}

TEST_CASE_METHOD(Desk, "a drag is one named step, snaps with Ctrl and is cancelled by Escape or the right button") {
    menu({"Add", "Add cube"});
    dragArrow(1, 1.03F, Qt::ControlModifier);
    CHECK(gap(positionOf(named("Cube")), Vec3(0, 1, 0)) < 1e-5F);
    CHECK(steps() == 2);
    CHECK(session.history().steps().back().name == "Move");

    const Document before = document();
    const QPointF arrow = pixelOf(Grip{Grip::Kind::Axis, 0});
    press(viewport(), arrow);
    move(viewport(), arrow + QPointF(60, 0));
    CHECK(document() != before);
    GENERATE(true, false) ? keys("Esc") : click(viewport(), arrow, {}, Qt::RightButton);
    release(viewport(), arrow);
    CHECK(document() == before);
}

TEST_CASE_METHOD(Desk, "the rotate and scale gizmos turn and stretch") {
    menu({"Add", "Add cube"});
    menu({"View", "Look from", "View: Front"});
    const QPointF middle = pixelOf(Vec3(Vec3::Zero()));
    click("tool.rotate");
    const QPointF ring = pixelOf(Grip{Grip::Kind::View}) - middle;
    press(viewport(), middle + ring);
    for (int degrees = 30; degrees <= 270; degrees += 30) {
        move(viewport(), middle + QTransform().rotate(-degrees).map(ring));
    }
    release(viewport(), middle + QTransform().rotate(-270).map(ring));
    // Past half a turn, the angle goes on and does not wrap.
    CHECK(gap(document().object(named("Cube")).find<Transform>()->euler, Vec3(0, 0, radians(270))) < 0.02F);

    click("tool.scale");
    const QPointF handle = pixelOf(Grip{Grip::Kind::Axis, 0});
    drag(viewport(), handle, middle + 2 * (handle - middle));
    CHECK(gap(document().object(named("Cube")).find<Transform>()->scale, Vec3(2, 1, 1)) < 0.05F);
}

TEST_CASE_METHOD(Desk, "moving the pivot leaves the object where it is") {
    menu({"Add", "Add cube"});
    click("tool.pivot");
    dragArrow(1, -0.5F);
    CHECK(gap(session.frame().find(named("Cube"))->pivot, Vec3(0, -0.5F, 0)) < 0.03F);
    CHECK(gap(positionOf(named("Cube")), Vec3::Zero()) < 1e-6F);
}

TEST_CASE_METHOD(Desk, "G, an axis and a number move by exactly that") {
    menu({"Add", "Add cube"});
    move(viewport(), {200, 200});
    keys("G");
    type("z2,5");
    keys("Return");
    CHECK(gap(positionOf(named("Cube")), Vec3(0, 0, 2.5F)) < 1e-6F);
}

TEST_CASE_METHOD(Desk, "the view orbits, pans and zooms to the cursor without touching the document") {
    const Orbit start = viewport().navigator().orbit();
    const auto [modifiers, button] =
        GENERATE(std::pair(Qt::NoModifier, Qt::MiddleButton), std::pair(Qt::AltModifier, Qt::LeftButton));
    drag(viewport(), {200, 200}, {300, 200}, modifiers, button);
    CHECK(viewport().navigator().orbit().rotation.angularDistance(start.rotation) > 0.2F);
    const QPointF before = pixelOf(start.target);
    drag(viewport(), {200, 200}, {260, 240}, modifiers | Qt::ShiftModifier, button);
    const QPointF panned = pixelOf(start.target);
    CHECK((panned - before - QPointF(60, 40)).manhattanLength() < 1);
    wheel(viewport(), panned, 3);
    CHECK(viewport().navigator().orbit().distance < start.distance * 0.7F);
    CHECK((pixelOf(start.target) - panned).manhattanLength() < 1);
    CHECK(steps() == 0);
}

TEST_CASE_METHOD(Desk, "a mirrored mesh is lit from outside, and a hidden one is not drawn") {
    menu({"Add", "Add sphere"});
    click("tool.select");
    const QPoint spot = pixelOf(Vec3(0, 0.2F, 0)).toPoint();
    const int plain = picture(viewport()).pixelColor(spot).lightness();
    CHECK(plain > 150);
    enter("Scale X", "-1");
    CHECK(std::abs(picture(viewport()).pixelColor(spot).lightness() - plain) < 6);
    menu({"Object", "Hide or show"});
    CHECK(picture(viewport()).pixelColor(spot).lightness() < 110);
}

TEST_CASE_METHOD(Desk, "an idle viewport draws nothing") {
    menu({"Add", "Add cube"});
    picture(viewport());
    QTest::qWait(200);
    const std::size_t drawn = viewport().framesDrawn();
    QTest::qWait(200);
    CHECK(viewport().framesDrawn() == drawn);
}

TEST_CASE_METHOD(Desk, "where the pointer cannot be moved, the view goes on turning while it is held at the edge") {
    const QScopedValueRollback asOnWayland(EndlessPointer::canCommandPointer(), false);
    const auto turnFrom = [this](const Quat& start) {
        return viewport().navigator().orbit().rotation.angularDistance(start);
    };
    const auto keepsTurning = [&] {
        waitFor([&, start = viewport().navigator().orbit().rotation] { return turnFrom(start) > 0.2F; });
    };
    SECTION("orbit") {
        press(viewport(), {200, 200}, {}, Qt::MiddleButton);
        const QPointF edge(viewport().mapFrom(&window, window.rect().topRight()).x(), 200);
        move(viewport(), edge);
        keepsTurning();
        release(viewport(), edge, {}, Qt::MiddleButton);
    }
    SECTION("flight") {
        click("view.fly");
        CHECK(QWidget::mouseGrabber() == nullptr);
        move(viewport(), {200, 200});
        move(viewport(), {viewport().width() - 5.0, 200});
        keepsTurning();
        keys("Return");
    }
    const Quat last = viewport().navigator().orbit().rotation;
    QTest::qWait(60);
    CHECK(turnFrom(last) == 0);
}

TEST_CASE("meshes are drawn more coarsely only while frames come late") {
    DetailGovernor governor;
    const auto play = [&](double secondsInFull) {
        for (int frame = 0; frame < 200; ++frame) {
            governor.note(secondsInFull / std::pow(3, governor.coarseness()), 0.04);
        }
        return governor.coarseness();
    };
    CHECK(play(0.039) == 0);
    CHECK(play(0.1) == 1);
    CHECK(play(0.3) == 2);
    CHECK(play(0.02) == 0);
}

} // namespace inbetween
