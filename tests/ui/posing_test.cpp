#include "core/io/scene_files.h"
#include "tests/support/process.h"
#include "tests/support/window/keyed_desk.h"
#include "ui/curves/curve_field.h"
#include "ui/editing/edit_slider.h"
#include "ui/viewport/panel/speed_graph.h"
#include "ui/widgets/text.h"

namespace inbetween {

using namespace hands;

namespace {

QColor colourAt(const Desk& desk, const Vec3& point) {
    return desk.picture(desk.viewport()).pixelColor(desk.pixelOf(point).toPoint());
}

} // namespace

TEST_CASE_METHOD(KeyedDesk, "the tween slider sets a breakdown, with overshoot") {
    auto& slider = dynamic_cast<EditSlider&>(widget("tween"));
    scrubTo(13);
    click(slider, {slider.xOf(0.5), 10});
    CHECK(xAt(13) == 1);
    drag(slider, {slider.xOf(0.5), 10}, {slider.xOf(1.25), 10});
    CHECK(xAt(13) == Approx(2.5).margin(0.05));
    CHECK(keyFrames() == FrameList{10, 13, 20, 40});
    CHECK(steps() == 2);
}

TEST_CASE_METHOD(KeyedDesk, "new keys take the chosen tangents, and the stepped preview changes no curve") {
    scrubTo(19);
    click("Playback");
    pick({"Stepped preview"});
    CHECK(positionOf(cube).x() == 0);
    CHECK(steps() == 0);
    menu({"Animate", "New keys", "New keys are stepped"});
    scrubTo(50);
    click("key.set");
    CHECK(curve().keys.back().interpolation == Interpolation::Step);
}

TEST_CASE_METHOD(KeyedDesk, "onion skins show the keys before and after") {
    menu({"View", "Show", "Show the grid"});
    click("tool.select");
    scrubTo(20);
    viewport().navigator().frameBox({Vec3(-1, -1, -1), Vec3(3, 1, 1)});
    const Vec3 early(-0.3F, 0.3F, 0.5F);
    const QColor bare = colourAt(*this, early);
    click("Onion skins");
    pick({"Onion skins by keys"});
    CHECK(colourAt(*this, early).red() > bare.red() + 20);
    click("Onion skins");
    pick({"Onion skins by frames"});
    CHECK(colourAt(*this, early) == bare);
    scrubTo(12);
    const QColor late = colourAt(*this, {2.2F, 0.3F, 0.5F});
    CHECK(late.green() > late.red() + 5);
}

TEST_CASE_METHOD(KeyedDesk, "a key is dragged in place on its trail") {
    click("tool.select");
    click("guide.trails");
    const QPointF from = pixelOf(Vec3(1, 0, 0));
    CHECK(colourAt(*this, {1, 0, 0}).red() > 220);
    drag(viewport(), from, from - QPointF(0, 60));
    CHECK(QLineF(pixelOf(stage().position(cube, 40)), from - QPointF(0, 60)).length() < 2);
    CHECK(keyFrames() == FrameList{10, 20, 40});
    CHECK(xAt(20) == 2);
    CHECK(frame() == Approx(1));
}

TEST_CASE_METHOD(KeyedDesk, "a trail's key that lies under the gizmo's middle leaves the drag to the gizmo") {
    click("guide.trails");
    session.setMode([](Mode& mode) { mode.autoKey = true; });
    scrubTo(50);
    const Vec3 last = stage().position(cube, 40);
    drag(viewport(), pixelOf(last), pixelOf(last) - QPointF(0, 60));
    CHECK(keyFrames() == FrameList{10, 20, 40, 50});
    CHECK(stage().position(cube, 40) == last);
}

TEST_CASE_METHOD(KeyedDesk, "the speed graph reads the speed at the playhead, and scrubs") {
    click(sheet(), sheetAt("Position", 10));
    menu({"Animate", "Tangents", "Linear curve"});
    click("guide.speed");
    auto& graph = dynamic_cast<SpeedGraph&>(widget("speed graph"));
    click(graph, {workspace.axis.scale(graph.width()).xOf(document().rate.timeOf(15)), 30});
    graph.repaint();
    CHECK(graph.reading().startsWith("Speed 4.8 m/s"));
}

TEST_CASE_METHOD(KeyedDesk, "a reference video keeps in step with the timeline") {
    const std::string file = folder / "red then blue.mp4";
    REQUIRE(
        runProcess({"ffmpeg", "-filter_complex", "color=red:64x64:d=1[a];color=blue:64x64:d=1[b];[a][b]concat", file})
            .status == 0);
    menu({"Add", "Add reference picture or video…"});
    giveFile(toQt(file));
    waitFor([&] { return static_cast<bool>(named("Reference")); });
    reopen();
    viewport().navigator().frameBox({Vec3(-1, 0, -2), Vec3(1, 2, 0)});
    scrubTo(23);
    CHECK(colourAt(*this, {0.5F, 1.7F, -2}).red() > 220);
    scrubTo(27);
    CHECK(colourAt(*this, {0.5F, 1.7F, -2}).blue() > 220);
}

TEST_CASE_METHOD(KeyedDesk, "a slider drives a property through a curve that can be edited") {
    click("Add slider");
    click("Scale Y", Qt::RightButton);
    pick({"Add driver to Y"});
    choose("Driving object", "Cube");
    const auto height = [&] { return session.frame().find(cube)->world.linear()(1, 1); };
    auto& bar = dynamic_cast<EditSlider&>(widget("slider bar"));
    drag(bar, {bar.xOf(0), 10}, {bar.xOf(1) + 20, 10});
    CHECK(height() == 2);
    enter("Scale Y", "3");
    auto& field = dynamic_cast<CurveField&>(widget("driver curve"));
    drag(field, field.scale().pointOf(1, 3), field.scale().pointOf(1, 2.5));
    CHECK(height() == Approx(2.5).margin(0.05));
    doubleClick(field, field.scale().pointOf(0.5, 1));
    click(bar, {bar.xOf(0.5), 10});
    CHECK(height() == Approx(1).margin(0.05));
    choose("Driving number", "Position X");
    scrubTo(40);
    CHECK(height() == Approx(2.5).margin(0.05));
    click("Remove Driver of Scale Y");
    CHECK(height() == 1);
}

TEST_CASE_METHOD(Desk, "the ball example opens from the first screen, and its bounces shrink and squash") {
    menu({"Help", "First screen and examples"});
    click("Bouncing ball");
    waitFor([&] { return static_cast<bool>(named("Ball")); });
    std::vector<float> peaks;
    float flattest = 1;
    const auto heightAt = [&](int number) { return stage().position(named("Ball"), number).y(); };
    for (int number = 2; number < session.clip().range.last; ++number) {
        if (heightAt(number) > heightAt(number - 1) && heightAt(number) >= heightAt(number + 1)) {
            peaks.push_back(heightAt(number));
        }
        flattest = std::min(flattest, stage().world(named("Ball"), number).linear().col(1).norm());
    }
    CHECK(peaks.size() >= 3);
    CHECK(std::ranges::is_sorted(peaks, std::greater()));
    CHECK(flattest < 0.75F);
}

TEST_CASE("the gimbal example's two objects make the same turn, the second at a constant speed") {
    Warnings warnings;
    const Stage3d example{readScene(sourcePath("resources/examples/gimbal.inb"), warnings)};
    const auto turnOf = [&](const char* name, int number) {
        return Quat(example.world(objectNamed(example.document, name), number).linear());
    };
    const auto [first, last] = example.document.clips.front().range;
    CHECK(turnOf("Euler", first).angularDistance(turnOf("Quaternion", first)) < 1e-3F);
    CHECK(turnOf("Euler", last).angularDistance(turnOf("Quaternion", last)) < 1e-3F);
    CHECK(turnOf("Euler", (first + last) / 2).angularDistance(turnOf("Quaternion", (first + last) / 2)) > 0.5F);
    const float step =
        turnOf("Quaternion", first).angularDistance(turnOf("Quaternion", last)) / static_cast<float>(last - first);
    for (int number = first; number < last; ++number) {
        REQUIRE(turnOf("Quaternion", number).angularDistance(turnOf("Quaternion", number + 1)) ==
                Approx(step).margin(1e-4));
    }
}

} // namespace inbetween
