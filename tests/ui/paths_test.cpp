#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/features/constraints/look_at.h"
#include "core/io/scene_files.h"
#include "tests/support/window/desk.h"
#include "ui/inspector/journey_plot.h"

#include <QLabel>
#include <QTest>

namespace inbetween {

using namespace hands;

namespace {

/// The editor looking down on the ground, with a small sphere out of the way.
struct PathDesk : Desk {
    PathDesk() {
        Stage3d start;
        ball = addPrimitive(start.document, schemaOf<Sphere>(), {-4, 0, -3});
        start.set(ball, "scale", Vec3::Constant(0.4F));
        session.open(start.document, {});
        viewport().navigator().frameBox({Vec3(-3, 0, -3), Vec3(3, 0, 3)});
    }

    void clickAt(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const {
        click(viewport(), pixelOf(point), modifiers);
    }

    /// Draws through (-3, 0, 0), (0, 0, 2) and (3, 0, 0).
    void draw() {
        click("pen.toggle");
        for (const Vec3& point : {Vec3(-3, 0, 0), Vec3(0, 0, 2), Vec3(3, 0, 0)}) {
            clickAt(point, Qt::ControlModifier);
        }
        keys("Return");
        path = session.active();
    }

    void drawAndAttach() {
        draw();
        clickAt(positionOf(ball), Qt::ShiftModifier);
        menu({"Path", "Attach to path"});
    }

    const Path& drawn() const { return *document().object(path).find<Path>(); }
    const FollowPath& follow() const { return *document().object(ball).find<FollowPath>(); }
    Rail rail() const { return *session.frame().find(path)->course->rail; }
    Vec3 onPath(double parameter) const { return rail().spline().point(parameter).cast<float>(); }
    static QString problem() { return dynamic_cast<QLabel&>(widget("problem")).text(); }

    ObjectId ball;
    ObjectId path;
};

} // namespace

TEST_CASE_METHOD(PathDesk, "a path is drawn, followed, reshaped during playback, eased and undone") {
    drawAndAttach();
    CHECK(gap(positionOf(ball), Vec3(-3, 0, 0)) < 1e-4);
    CHECK(gap(stage().position(ball, 60.5), Vec3(0, 0, 2)) < 1e-4);

    clickAt(onPath(1.5));
    keys("Space");
    press(viewport(), pixelOf(Vec3(0, 0, 2)));
    move(viewport(), pixelOf(Vec3(0, 0, -1)));
    const double held = frame();
    waitFor([&] { return frame() != held; });
    release(viewport(), pixelOf(Vec3(0, 0, -1)));
    CHECK(workspace.playback.playing());
    keys("Space");
    CHECK(gap(stage().position(ball, 60.5), Vec3(0, 0, -1)) < 0.1);

    scrubTo(90);
    clickAt(positionOf(ball));
    const float steady = stage().position(ball, 13).x();
    choose("Pace", "Constant acceleration");
    CHECK(stage().position(ball, 13).x() < steady - 0.2);
    auto& plot = dynamic_cast<JourneyPlot&>(widget("journey plot"));
    drag(plot, {plot.scale().time.xOf(30.75 / 24), 90}, {plot.scale().time.xOf(60.5 / 24), 90});
    CHECK(follow().easeIn == Approx(0.5).margin(0.01));

    for (int step = 0; step < 3; ++step) {
        keys("Ctrl+Z");
    }
    CHECK(gap(stage().position(ball, 60.5), Vec3(0, 0, 2)) < 1e-4);
    keys("Ctrl+Z");
    CHECK(positionOf(ball) == Vec3(-4, 0, -3));
    keys("Ctrl+Shift+Z");
    reopen();
    CHECK(gap(stage().position(ball, 120), Vec3(3, 0, 0)) < 1e-4);
}

TEST_CASE_METHOD(PathDesk, "points are inserted, keyed and deleted, and the type is switched in place") {
    draw();
    doubleClick(viewport(), pixelOf(onPath(0.5)));
    REQUIRE(drawn().points.size() == 4);
    click("key.set");
    scrubTo(30);
    click("key.auto");
    dragArrow(1, 1);
    click("key.auto");
    CHECK(onPath(1).y() == Approx(1).margin(0.05));
    scrubTo(1);
    CHECK(onPath(1).y() == 0);
    pickAt(viewport(), pixelOf(onPath(1)), {"Delete"});
    CHECK(drawn().points.size() == 3);

    choose("Type", "Bézier");
    const Vec3 handle = rail().spline().controls()[5].cast<float>();
    drag(viewport(), pixelOf(handle), pixelOf(Vec3(1, 0, 3)));
    CHECK(gap(rail().spline().tangent(1), Vec3d(1, 0, 1).normalized()) < 0.05);
    CHECK(gap(rail().spline().tangent(1 - justBefore), rail().spline().tangent(1)) < 1e-4);
    click("Closed");
    CHECK(rail().spline().closed());

    drag(viewport(), pixelOf(Vec3(3, 0, 0)) - QPointF(25, 25), pixelOf(Vec3(3, 0, 0)) + QPointF(25, 25));
    menu({"Path", "Smooth", "Smooth by averaging"});
    CHECK(gap(drawn().points[2].value, Vec3(0.75, 0, 0.5)) < 1e-5);

    choose("Type", "Ellipse");
    drag(viewport(), pixelOf(onPath(0)), pixelOf(Vec3(drawn().centre + Vec3(3, 0, 0))));
    CHECK(drawn().radius == Approx(3).margin(0.05));
}

TEST_CASE_METHOD(PathDesk, "a path is sketched freehand, and one point alone gets a message") {
    menu({"Add", "Path", "Draw path"});
    press(viewport(), pixelOf(Vec3(2, 0, 0)));
    for (int step = 1; step <= 48; ++step) {
        const float angle = 2 * pi * static_cast<float>(step) / 48;
        move(viewport(), pixelOf(Vec3(2 * std::cos(angle), 0, 2 * std::sin(angle))));
    }
    release(viewport(), pixelOf(Vec3(2, 0, 0)));
    path = session.active();
    CHECK(drawn().closed);
    CHECK(drawn().points.size() < 16);
    CHECK(rail().length() == Approx(4 * pi).epsilon(0.03));
    CHECK(steps() == 1);

    menu({"Add", "Path", "Draw path"});
    clickAt(positionOf(ball));
    click(viewport(), {40, 40}, {}, Qt::RightButton);
    path = session.active();
    CHECK((drawn().points[0].value - positionOf(ball)).norm() == Approx(0.2).margin(0.01));
    CHECK(problem().contains("two points"));
}

TEST_CASE_METHOD(PathDesk, "a pin is set on the path, slid along it, retimed and removed") {
    drawAndAttach();
    scrubTo(30);
    pickAt(viewport(), pixelOf(Vec3(0, 0, 2)), {"Sphere: be here on frame 30"});
    CHECK(gap(positionOf(ball), Vec3(0, 0, 2)) < 1e-4);
    const QPointF head(0, -20);
    drag(viewport(), pixelOf(Vec3(0, 0, 2)) + head, pixelOf(onPath(1.5)) + head);
    CHECK(gap(positionOf(ball), onPath(1.5)) < 0.05);
    auto& plot = dynamic_cast<JourneyPlot&>(widget("journey plot"));
    const auto pinAt = [&](double number) { return plot.scale().pointOf(number / 24, rail().distanceAt(1.5)); };
    drag(plot, pinAt(30), pinAt(100));
    CHECK(follow().pins.at(0).time * 24 == Approx(100).margin(1));
    pickAt(plot, pinAt(100), {"Remove pin"});
    CHECK(follow().pins.empty());

    menu({"Path", "Bake to keys"});
    CHECK(stage().track(ball, "position").curves[0].keys.size() == 120);
    menu({"Path", "Turn motion into a path"});
    CHECK(follow().path == named("Sphere path"));
    CHECK(gap(stage().position(ball, 60.5), Vec3(0, 0, 2)) < 0.03);
}

TEST_CASE_METHOD(PathDesk, "routes are planned between drawn walls and over a mesh, and follow them") {
    menu({"Path", "Draw walls"});
    for (const Vec3& corner : {Vec3(-3, 0, -2), Vec3(3, 0, -2), Vec3(3, 0, 2), Vec3(-3, 0, 2), Vec3(-3, 0, -2)}) {
        clickAt(corner, Qt::ControlModifier);
    }
    const ObjectId walls = session.active();
    menu({"Add", "Planned path", "Path beside walls"});
    clickAt({2, 0, 0});
    path = session.active();
    enter("Rounding", "0");
    CHECK(rail().length() == Approx(16).margin(0.01));
    session.select({walls});
    menu({"Add", "Planned path", "Route between walls"});
    clickAt({-1, 0, 0}, Qt::ControlModifier);
    clickAt({1, 0, 0}, Qt::ControlModifier);
    CHECK(session.frame().find(session.active())->course->rail->length() == Approx(2).margin(0.05));
    enter("Clearance", "3");
    CHECK(problem().contains("no route"));
    session.select({walls});
    enter("Scale X", "2");
    CHECK(rail().length() == Approx(28).margin(0.01));

    menu({"Add", "Add plane"});
    enter("Divisions", "4");
    menu({"Add", "Planned path", "Route along a mesh's edges"});
    clickAt({-1, 0, -1});
    clickAt({1, 0, 1});
    path = session.active();
    CHECK(rail().length() == Approx(4));
    choose("Goes", "By plane section");
    CHECK(rail().length() == Approx(std::sqrt(8)).margin(0.05));
}

TEST_CASE_METHOD(PathDesk, "an object is aimed, picked up and put down") {
    drawAndAttach();
    menu({"Add", "Add cube"});
    const ObjectId box = session.active();
    clickAt(positionOf(ball), Qt::ShiftModifier);
    menu({"Object", "Constrain", "Look at"});
    CHECK(gap(session.frame().find(box)->world.linear().col(2), Vec3(-1, 0, 0)) < 1e-4);
    choose("Target", "Cube");
    CHECK(document().object(box).find<LookAt>()->target == ball);
    click("Remove Look at");

    scrubTo(30);
    clickAt(positionOf(ball), Qt::ShiftModifier);
    menu({"Object", "Constrain", "Pick up"});
    CHECK(positionOf(box).norm() < 1e-4);
    scrubTo(60);
    const Vec3 carried = positionOf(box);
    CHECK(carried.norm() > 0.5);
    choose("Held by", "Nothing");
    CHECK(gap(stage().position(box, 100), carried) < 1e-4);
}

TEST_CASE_METHOD(PathDesk, "a camera is locked to the view, flown, and sent through views that were chosen") {
    menu({"Add", "Add camera at this view"});
    const ObjectId camera = session.active();
    const Affine first = session.frame().find(camera)->world;
    const auto orbit = [&] { drag(viewport(), {300, 300}, {380, 300}, {}, Qt::MiddleButton); };
    menu({"Path", "Add path point from this view"});
    keys("0");
    orbit();
    CHECK(viewport().navigator().shotCamera() == nullptr);
    CHECK(positionOf(camera) == first.translation());
    click("view.lockCamera");
    orbit();
    const Affine second = session.frame().find(camera)->world;
    CHECK((second.translation() - first.translation()).norm() > 1);

    const std::size_t before = steps();
    click("view.fly");
    QTest::keyPress(window.windowHandle(), Qt::Key_W);
    waitFor([&] { return (positionOf(camera) - second.translation()).norm() > 0.2F; });
    QTest::keyRelease(window.windowHandle(), Qt::Key_W);
    keys("Return");
    CHECK(steps() == before + 1);
    CHECK(gap((positionOf(camera) - second.translation()).normalized(), -second.linear().col(2)) < 1e-3);

    const Affine last = session.frame().find(camera)->world;
    menu({"Path", "Add path point from this view"});
    session.select({camera});
    keys("Ctrl+F");
    CHECK(gap(stage().world(camera, 1).matrix(), first.matrix()) < 1e-3);
    CHECK(gap(stage().world(camera, 120).matrix(), last.matrix()) < 1e-3);
}

} // namespace inbetween
