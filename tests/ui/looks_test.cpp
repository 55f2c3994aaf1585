
#include "core/features/scene/pattern_presets.h"
#include "core/features/scene/surface.h"
#include "core/image/image_files.h"
#include "core/procedural/pattern.h"
#include "tests/support/film_set.h"
#include "tests/support/test_command.h"
#include "tests/support/window/desk.h"
#include "ui/preview/preview_panel.h"

#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTest>

#include <ranges>

namespace inbetween {

using namespace hands;
namespace {

/// A matt ball and a matt block in an even white world, where each shows just its colour.
struct LookDesk : Desk {
    LookDesk() {
        FilmSet start;
        start.surroundWith(1);
        ball = start.paint(start.add(Sphere{2.5F, 64, 32}, Vec3::Zero()), mattOf(Vec3::Constant(0.5F)));
        material = start.document.object(ball).find<Surface>()->materials[0];
        start.change<Output>(Document::scene, "width", 64);
        start.change<Output>(Document::scene, "height", 36);
        start.change<Output>(Document::scene, "samples", 2);
        session.open(start.document, {});
        menu({"View", "Shading", "Shading: Scene lights"});
        workspace.actions.action("show.grid")->trigger();
    }

    const Material& own() const { return *document().object(material).find<Material>(); }
    QColor middle() const {
        const QImage image = picture(viewport());
        return image.pixelColor(pixelOf(Vec3::Zero()).toPoint() + QPoint(-40, 40));
    }

    /// The differences between the viewport and a render of the same view, from least to most, as shares of white. They
    /// are taken wherever the render is opaque all round.
    std::vector<float> gapsFromRender(int samples = 4) const {
        const QImage image = picture(viewport());
        FilmSet same;
        same.document = document();
        same.camera = viewport().view().camera();
        same.output.transparent = true;
        same.output.method = outputOf(document()).method;
        same.resize(image.width(), image.height(), samples);
        const RenderPasses passes = same.passes(frame());
        std::vector<float> gaps;
        for (int y = 100; y < image.height() - 8; y += 2) {
            for (int x = 8; x < image.width() - 8; x += 2) {
                if (passes.opacity.at(x - 2, y) + passes.opacity.at(x + 2, y) + passes.opacity.at(x, y - 2) +
                        passes.opacity.at(x, y + 2) ==
                    4) {
                    const QColor shown = image.pixelColor(x, y);
                    gaps.push_back(
                        gap(Vec3(shown.redF(), shown.greenF(), shown.blueF()),
                            outputOf(document()).look().shown(passes.light.at(x, y)).unaryExpr(&encodeSrgb)));
                }
            }
        }
        REQUIRE(gaps.size() > 2000);
        std::ranges::sort(gaps);
        return gaps;
    }

    void write(const std::string& expression) {
        session.perform(testCommand("Write", [&](Draft& draft) {
            setStored(draft.document, channelOf<Material>(draft.document, material, "pattern"),
                      static_cast<int>(PatternKind::Own));
            setStored(draft.document, channelOf<Material>(draft.document, material, "expression"), expression);
        }));
    }

    ObjectId ball;
    ObjectId material;
};

} // namespace

TEST_CASE_METHOD(LookDesk,
                 "every function and input of a pattern gives the same colours in the viewport and the render") {
    scrubTo(20);
    const auto checkSame = [&](const std::string& expression) {
        INFO(expression);
        write(expression);
        const std::vector<float> gaps = gapsFromRender();
        // A render blends the pixels along a sharp edge, and the viewport does not.
        CHECK(gaps[gaps.size() * 19 / 20] < 0.02F);
    };
    std::string lines;
    int channel = 0;
    for (const PatternFunction& function : patternFunctions()) {
        const std::array<std::string, 4> given{"position*0.4", "1 + 2*(position.y > 9)", "uv.y", "normal.z"};
        std::string call = std::string(function.name) + "(" + given[0];
        std::for_each(given.begin() + 1, given.begin() + function.arity,
                      [&](const std::string& own) { call += ", " + own; });
        lines += std::string(1, static_cast<char>('a' + channel)) + " = dot(" + call + "), xyz(0.2, 0.1, 0.05))\n";
        if (++channel == 3 || &function == &patternFunctions().back()) {
            checkSame("c = 0\nb = 0\n" + std::exchange(lines, {}) + "colour = 0.5 + xyz(a, b, c)");
            channel = 0;
        }
    }
    checkSame("colour = colour2 + colour*roughness + xyz(time*speed, scale*depth, amount)*0.2 + 0.05*world");
}

TEST_CASE_METHOD(LookDesk, "an expression is typed, shows its mistake, is keyed, undone and saved") {
    session.select({ball});
    choose("Pattern", "Marble");
    CHECK(own().expression == patternPresets[2].expression);
    auto& box = dynamic_cast<QPlainTextEdit&>(widget("expression box"));
    click(*box.viewport(), {20, 20});
    box.selectAll();
    QTest::keyClicks(&box, "colour = rgb(amount, 0, 0)");
    waitFor([this] { return own().patternKind == PatternKind::Own && own().expression.ends_with("0)"); });
    waitFor([this] { return middle() == Qt::red; });
    QTest::keyClicks(&box, " + oops");
    CHECK(dynamic_cast<QLabel&>(widget("Expression problem")).text().startsWith("Line 1, column 30"));
    CHECK(box.extraSelections().at(0).cursor.selectedText() == "oops");
    waitFor([this] { return own().expression.ends_with("oops"); });
    CHECK(middle() == Qt::red);

    click("Key Amount");
    scrubTo(10);
    enter("Amount", "0");
    waitFor([this] { return middle() == Qt::black; });
    keys("Ctrl+Z");
    reopen();
    session.select({ball});
    CHECK(isKeyed(document(), session.clip().id, channelOf<Material>(document(), material, "amount")));
    CHECK(dynamic_cast<QLabel&>(widget("Expression problem")).text().contains("oops"));
    CHECK(own().pattern());
}

TEST_CASE_METHOD(LookDesk, "the toon look has the same bands and outlines in the viewport and the render") {
    session.perform(testCommand("Build", [](Draft& draft) {
        setStored(draft.document, channelOf<World>(draft.document, Document::scene, "colour"), Colour::grey(0.2F));
        addLight(draft.document, LightType::Sun, {0, 400, 0});
        addPrimitive(draft.document, schemaOf<Cube>(), {1, 1.2F, 2.6F});
    }));
    if (GENERATE(false, true)) {
        menu({"Render", "Method", "For flat bands and outlines: Toon"});
    } else {
        session.select({ball});
        choose("Model", "Toon");
        session.select({});
    }
    enter("Toon outline", "8");
    const std::vector<float> gaps = gapsFromRender();
    CHECK(gaps[gaps.size() * 9 / 10] < 0.02F);
    const auto inked = [this] {
        const QImage image = picture(viewport());
        int count = 0;
        for (int x = 0; x < image.width(); ++x) {
            count += image.pixelColor(x, image.height() / 2).value() < 20 ? 1 : 0;
        }
        return count;
    };
    CHECK(inked() > 6);
    keys("Ctrl+Z");
    keys("Ctrl+Z");
    CHECK(inked() == 0);
}

TEST_CASE_METHOD(LookDesk,
                 "the viewport shows a panorama's light and its reflection as the render does, in each tone") {
    // Red comes from one side, green from above, and blue from everywhere.
    Raster<Vec3> light(64, 32, Vec3::Zero());
    for (int texel = 0; texel < 64 * 32; ++texel) {
        light.pixels[texel] = {1 + std::sin(pi * static_cast<float>(texel % 64) / 32),
                               2 - static_cast<float>(texel >> 6) / 16, 0.5F};
    }
    const float* numbers = light.pixels.front().data();
    const std::array<ExrChannel, 3> channels{{{"R", numbers, 3}, {"G", numbers + 1, 3}, {"B", numbers + 2, 3}}};
    session.perform(testCommand("Light", [&](Draft& draft) {
        applyPanorama(draft.document, makePicture("sky.exr", encodeExr(64, 32, channels)));
    }));
    enter("Turn", "70");
    choose("Tone", "Neutral");
    std::vector<float> gaps = gapsFromRender(32);
    CHECK(gaps[gaps.size() * 9 / 10] < 0.06F);
    choose("Tone", "Filmic");
    session.select({ball});
    choose("Model", "Physical");
    enter("Metallic", "1");
    enter("Roughness", "0");
    session.select({});
    gaps = gapsFromRender(1);
    CHECK(gaps[gaps.size() * 9 / 10] < 0.03F);
}

TEST_CASE_METHOD(LookDesk, "each of several lamps lights the viewport as it does the render") {
    session.perform(testCommand("Light", [](Draft& draft) {
        setStored(draft.document, channelOf<World>(draft.document, Document::scene, "colour"), Colour());
        for (const int axis : {0, 1, 2}) {
            const ObjectId lamp = addLight(draft.document, LightType::Point, 7 * Vec3::Unit(axis));
            setStored(draft.document, channelOf<Light>(draft.document, lamp, "colour"), Colour{3 * Vec3::Unit(axis)});
        }
    }));
    const std::vector<float> gaps = gapsFromRender(64);
    CHECK(gaps[gaps.size() * 3 / 4] < 0.03F);
}

TEST_CASE_METHOD(LookDesk, "the viewport shows fog by Beer's law, contact shadows, glass and depth of field") {
    const auto change = [this](const std::function<void(FilmSet&)>& edit) {
        FilmSet set;
        set.document = document();
        edit(set);
        session.perform(testCommand("Change", [&](Draft& draft) { draft.document = set.document; }));
    };
    const auto lightAt = [this](const Vec3& place) {
        return decodeSrgb(picture(viewport()).pixelColor(pixelOf(place).toPoint()).greenF());
    };
    const PlacedCamera camera = viewport().view().camera();
    const Vec3 nearest = -2.5F * camera.forward();
    SECTION("fog") {
        change([](FilmSet& set) { set.change<World>(Document::scene, "fogColour", Colour()); });
        enter("Fog", "0.1");
        CHECK(lightAt(nearest) ==
              Approx(0.5 * std::exp(-0.1 * (camera.world.translation() - nearest).norm())).epsilon(0.03));
    }
    SECTION("contact") {
        change([this](FilmSet& set) {
            deleteObjects(set.document, {&ball, 1});
            set.paint(set.add(Plane{40, 40}, Vec3::Zero()), mattOf(Vec3::Constant(0.5F)));
            set.paint(set.add(Cube{Vec3::Constant(2)}, {0, 1, 0}), mattOf(Vec3::Constant(0.5F)));
        });
        CHECK(lightAt({0, 0, 3.5F}) == Approx(0.5).epsilon(0.02));
        CHECK(lightAt({0, 0, 1.06F}) < 0.45F);
    }
    SECTION("glass") {
        change(
            [this](FilmSet& set) { set.paint(ball, {.colour = Colour::grey(1), .roughness = 0, .transmission = 1}); });
        CHECK(lightAt(nearest) > 0.9F);
        CHECK(lightAt(2.35F * camera.world.linear().col(0)) < 0.85F);
    }
    SECTION("depth of field") {
        const auto greys = [this] {
            const QImage image = picture(viewport());
            const int row = image.height() * 11 / 20;
            return std::ranges::count_if(std::views::iota(image.width() / 4, image.width() / 2),
                                         [&](int x) { return std::abs(image.pixelColor(x, row).green() - 220) < 25; });
        };
        change([&](FilmSet& set) {
            Object lens = spatialObject("Camera", ObjectKind::Camera);
            lens.add(Camera{.depthOfField = true, .focusDistance = 12, .fStop = 0.1F});
            set.set(addObject(set.document, lens), "position", {0, 0, 12});
        });
        workspace.actions.action("look.camera")->trigger();
        const auto sharp = greys();
        session.select({named("Camera")});
        enter("Focus", "2");
        CHECK(greys() > sharp + 4);
    }
}

TEST_CASE_METHOD(LookDesk, "a method is chosen in the preview and in the export dialog, with wax and fog") {
    enter("Fog", "0.01");
    CHECK(session.frame().world.hasFog());
    session.select({ball});
    menu({"Render", "Materials panel"});
    auto& presets = dynamic_cast<QListWidget&>(widget("material presets"));
    const QListWidgetItem* wax = presets.findItems("Wax", Qt::MatchExactly).at(0);
    presets.scrollToItem(wax);
    click(*presets.viewport(), presets.visualItemRect(wax).center());
    menu({"Render", "Preview panel"});
    const auto previewed = [this] {
        waitFor([this] {
            return window.preview().qualityAt(session.time()) == PreviewQuality::Final &&
                   window.preview().shown()->quality == PreviewQuality::Final;
        });
        return dynamic_cast<PreviewView&>(widget("preview")).picture().pixelColor(32, 18);
    };
    CHECK(previewed().red() > previewed().blue() + 15);
    click("method.");
    pick({"For judging motion: Clay"});
    CHECK(previewed().saturation() < 5);

    menu({"Render", "Export frames…"});
    choose("Export method", "For quick bounced light: Draft");
    choose("View", "The working view");
    enter("To frame", "1");
    enter("Files", pathText(folder / "draft_####.png"));
    waitFor([this] { return std::filesystem::exists(folder / "draft_0001.png"); });
    const auto pixel = decode(*readPicture(folder / "draft_0001.png")).at(32, 18);
    CHECK(pixel[0] > pixel[2] + 15);
    CHECK(outputOf(document()).method == Method::Clay);
}

} // namespace inbetween
