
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
    std::vector<float> gapsFromRender() const {
        const QImage image = picture(viewport());
        FilmSet same;
        same.document = document();
        same.camera = viewport().view().camera();
        same.output.transparent = true;
        same.output.method = outputOf(document()).method;
        same.resize(image.width(), image.height(), 4);
        const RenderPasses passes = same.passes(frame());
        std::vector<float> gaps;
        for (int y = 100; y < image.height() - 8; y += 2) {
            for (int x = 8; x < image.width() - 8; x += 2) {
                if (passes.opacity.at(x - 2, y) + passes.opacity.at(x + 2, y) + passes.opacity.at(x, y - 2) +
                        passes.opacity.at(x, y + 2) ==
                    4) {
                    const QColor shown = image.pixelColor(x, y);
                    gaps.push_back(gap(Vec3(shown.redF(), shown.greenF(), shown.blueF()),
                                       passes.light.at(x, y).cwiseMin(1).unaryExpr(&encodeSrgb)));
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
    menu({"Render", "Method", "For flat bands and outlines: Toon"});
    enter("Outline", "8");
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
