#include "core/edit/keys/rotation.h"
#include "core/edit/rig/baking.h"
#include "tests/support/window/keyed_desk.h"
#include "ui/curves/curve_view.h"
#include "ui/widgets/theme.h"

#include <QLabel>

namespace inbetween {

using namespace hands;

namespace {

/// The curve editor shows the cube's X position alone.
struct CurveDesk : KeyedDesk {
    CurveDesk() {
        click("editor.curves");
        click(tree(), tree().arrowRect(rowNamed("Position")).center());
        pickRow("X");
        wheel(view(), at(20, 1), -1, Qt::ShiftModifier);
    }

    static CurveView& view() { return dynamic_cast<CurveView&>(widget("curve view")); }
    void pickRow(const QString& name) const { click(tree(), QPoint(100, tree().rowRect(rowNamed(name)).center().y())); }
    QPointF at(double frameNumber, double height) const {
        return view().scale().pointOf(document().rate.timeOf(frameNumber), height);
    }
    void selectAll() const { drag(view(), at(5, 2.2), at(45, -0.2)); }
    static void tool(const QString& name) {
        click("Curve tools");
        pick({name});
    }
};

} // namespace

TEST_CASE_METHOD(CurveDesk, "a key is dragged freely, along one axis, and by typed amounts") {
    REQUIRE(view().curves().all().size() == 1);
    drag(view(), at(20, 2), at(25, 1.5));
    CHECK(keyFrames() == FrameList{10, 25, 40});
    CHECK(xAt(25) == Approx(1.5).margin(0.04));
    const float value = xAt(25);
    drag(view(), at(25, value), at(32, 1.2), Qt::ShiftModifier);
    CHECK(keyFrames() == FrameList{10, 32, 40});
    CHECK(xAt(32) == value);
    press(view(), at(32, value));
    move(view(), at(36, 1));
    keys("Y");
    type("-2");
    keys("Return");
    release(view(), at(36, 1));
    CHECK(xAt(32) == Approx(value - 2));
    enter("Key frame", "30.5");
    enter("Key value", "6/2");
    CHECK(keyFrames() == FrameList{10, 30.5, 40});
    CHECK(xAt(30.5) == 3);
    CHECK(framesOf(curve(1)) == FrameList{10, 20, 40});
    CHECK(steps() == 5);
}

TEST_CASE_METHOD(CurveDesk, "Escape puts a dragged key back") {
    press(view(), at(20, 2));
    move(view(), at(30, 1));
    CHECK(keyFrames()[1] == 30);
    keys("Esc");
    release(view(), at(30, 1));
    CHECK(keyFrames()[1] == 20);
    CHECK(steps() == 0);
}

TEST_CASE_METHOD(CurveDesk, "handles are aligned, broken and weighted") {
    click(view(), at(20, 2));
    const auto pull = [](const QPointF& by, Qt::KeyboardModifiers modifiers = {}) {
        const QPointF end = view().handles().at(1).end;
        drag(view(), end, end + by, modifiers);
    };
    pull({0, 20});
    const Key aligned = curve().keys[1];
    CHECK(aligned.out.slope < -1);
    CHECK(aligned.in == aligned.out);
    pull({0, -30}, Qt::ControlModifier);
    CHECK(curve().keys[1].out.slope > 0);
    CHECK(curve().keys[1].in == aligned.in);
    click("tangent.flat");
    click("handle.weighted");
    pull(at(10, 0) - at(0, 0));
    CHECK(curve().keys[1].out.weight == Approx(1.0 / 3 + 0.5).margin(0.02));
}

TEST_CASE_METHOD(CurveDesk, "each tangent button gives its slope") {
    click(view(), at(20, 2));
    click("tangent.smooth");
    CHECK(curve().keys[1].out.slope == Approx(24.0 / 30));
    click("tangent.linear");
    CHECK(curve().keys[1].in.slope == Approx(4.8));
    CHECK(curve().keys[1].out.slope == Approx(-1.2));
    click("tangent.broken");
    click("tangent.aligned");
    CHECK(curve().keys[1].in.slope == Approx(1.8));
    click("tangent.auto");
    CHECK(curve().keys[1].in.slope == 0);
    click("span.stepped");
    CHECK(xAt(39) == 2);
}

TEST_CASE_METHOD(CurveDesk, "the box scales the selection in time and in value") {
    selectAll();
    const auto grip = [](int x, int y) {
        const std::vector<BoxGrip> grips = view().grips();
        return std::ranges::find(grips, Eigen::Vector2i(x, y), &BoxGrip::side)->at;
    };
    drag(view(), grip(1, 0), grip(1, 0) + at(30, 0) - at(0, 0));
    CHECK(keyFrames() == FrameList{10, 30, 70});
    drag(view(), grip(0, 1), grip(0, 1) + at(0, -1) - at(0, 0));
    CHECK(xAt(30) == Approx(1).margin(0.04));
    CHECK(xAt(70) == Approx(0.5).margin(0.04));
    CHECK(xAt(10) == 0);
}

TEST_CASE_METHOD(CurveDesk, "a double click on the curve inserts a key and keeps the shape") {
    const float before = xAt(35);
    doubleClick(view(), at(30, 1.5));
    CHECK(keyFrames() == FrameList{10, 20, 30, 40});
    CHECK(xAt(35) == Approx(before));
}

TEST_CASE_METHOD(CurveDesk, "easing and extrapolation are chosen from menus") {
    click(view(), at(10, 0));
    click("Ease");
    pick({"Back easing"});
    CHECK(xAt(16) > 2.15F);
    pickAt(view(), at(10, 0), {"After the last key", "Cycle with offset after"});
    CHECK(xAt(50) == Approx(3));
}

TEST_CASE_METHOD(CurveDesk, "the ghost is the curve before the edit, and swaps back") {
    drag(view(), at(20, 2), at(30, 2));
    CHECK(view()
              .grab()
              .toImage()
              .copy(QRect(at(21, 2).toPoint() - QPoint(0, 1), QSize(1, 3)))
              .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
              .pixelColor(0, 0)
              .blue() > 45);
    click("ghost.swap");
    CHECK(keyFrames()[1] == 20);
    click("ghost.swap");
    CHECK(keyFrames()[1] == 30);
    click("ghost.pin");
    drag(view(), at(30, 2), at(32, 2));
    drag(view(), at(32, 2), at(34, 2));
    click("ghost.swap");
    CHECK(keyFrames()[1] == 30);
}

TEST_CASE_METHOD(CurveDesk, "the view frames keys, and a normalised drag keeps to the curve's own scale") {
    drag(view(), at(15, 2.2), at(45, 0.8));
    click("plot.frameKeys");
    CHECK(at(20, 2).x() < 100);
    CHECK(at(40, 1).x() > view().width() - 100);
    click("plot.frameAll");
    CHECK(view().rect().contains(at(10, 0).toPoint()));
    click(view(), at(30, 0.2));
    enter("Search channels", "");
    click(view(), at(20, 2));
    enter("Key value", "200");
    click("plot.normalise");
    drag(view(), at(20, 1), at(20, 0));
    CHECK(xAt(20) == Approx(100).margin(3));
}

TEST_CASE_METHOD(CurveDesk, "a curve is baked, simplified, smoothed and given noise") {
    click(view(), at(30, 1.5));
    tool("Bake to every frame");
    CHECK(keyFrames().size() == 31);
    tool("Simplify");
    enter("Adjust Tolerance", "50");
    CHECK_THAT(dynamic_cast<QLabel&>(widget("Notice")).text().toStdString(), ContainsSubstring("Of 31 keys"));
    CHECK(keyFrames().size() < 7);
    CHECK(xAt(30) == Approx(1.5).margin(0.05));
    keys("Ctrl+Z");
    keys("Ctrl+Z");
    tool("Smooth");
    CHECK(xAt(20) == Approx(7.0 / 6));
    const std::vector<Key> plain = curve().keys;
    tool("Noise");
    enter("Adjust Amount", "0.5");
    CHECK(curve().noise.value().amplitude == 0.5F);
    CHECK(curve().keys == plain);
    tool("Remove noise");
    CHECK(!curve().noise);
}

TEST_CASE_METHOD(CurveDesk, "a quaternion is edited through its angles") {
    Stage3d start;
    const ObjectId object = start.cube();
    start.key(object, "euler", 10, {0, 0, 0});
    start.key(object, "euler", 30, {0, 0, radians(60)});
    session.open(start.document, {});
    session.select({object});
    choose("Turn by", "Quaternion");
    drag(view(), at(30, 60), at(50, 30));
    CHECK(framesOf(stage().track(object, "quaternion").curves[3]) == FrameList{10, 50});
    CHECK(degrees(toEuler(Quat(stage().world(object, 50).linear()), EulerOrder::XYZ).z()) == Approx(30).margin(1));
}

TEST_CASE_METHOD(CurveDesk, "the Euler filter takes a whole turn out") {
    Stage3d start = stage();
    start.key(cube, "euler", 10, {0, 0, radians(170)});
    start.key(cube, "euler", 20, {0, 0, radians(-170)});
    session.open(start.document, {});
    pickAt(tree(), QPoint(100, tree().rowRect(rowNamed("Rotation")).center().y()), {"Curve tools", "Euler filter"});
    CHECK(degrees(stage().track(cube, "euler").curves[2].keys[1].value) == Approx(190));
}

TEST_CASE_METHOD(CurveDesk, "hundreds of curves are drawn, and their keys can still be dragged") {
    Stage3d start = stage();
    for (int index = 0; index < 40; ++index) {
        start.key(start.cube(), "position", 60, Vec3::Constant(static_cast<float>(index) / 40));
    }
    session.open(start.document, {});
    CHECK(view().grab().toImage().pixelColor(at(20, 2).toPoint()).lightness() > 180);
    drag(view(), at(20, 2), at(25, 2));
    CHECK(keyFrames() == FrameList{10, 25, 40});
}

TEST_CASE_METHOD(CurveDesk,
                 "with thousands of keys the picture follows the mouse, and the edit follows when it rests") {
    Stage3d start = stage();
    const std::vector<Vec4> values(4000, Vec4::Zero());
    const ObjectId other = start.cube();
    keyEveryFrame(start.document, start.at(1), transformChannel(other, "position"), {1, 4000}, values);
    session.open(start.document, {});
    workspace.axis.fit(0, 2);
    session.selectKeys(workspace.channels.summary().keys());
    const auto isMarked = [](const QPointF& place) {
        const QImage image = view().grab(QRect(place.toPoint() - QPoint(2, 2), QSize(5, 5))).toImage();
        return image.pixelColor(2, 2) == theme::selection || image.pixelColor(1, 1) == theme::selection;
    };
    const QPointF from = at(20, 2);
    const QPointF to = at(25, 2);
    press(view(), from);
    move(view(), to);
    CHECK(isMarked(to));
    CHECK_FALSE(isMarked(from));
    waitFor([this] { return keyFrames() == FrameList{15, 25, 45}; });
    move(view(), at(27, 2));
    release(view(), at(27, 2));
    CHECK(keyFrames() == FrameList{17, 27, 47});
    CHECK(steps() == 1);
}

} // namespace inbetween
