#include "core/commands/shapes.h"
#include "core/edit/scene/stage.h"
#include "core/features/scene/scene.h"
#include "core/io/language.h"
#include "core/io/recovery.h"
#include "core/session/typed_command.h"
#include "tests/support/window/desk.h"
#include "tests/support/window/jump_tutorial.h"
#include "ui/preview/preview_panel.h"
#include "ui/widgets/text.h"
#include "ui/window/files/recovery_keeper.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScreen>
#include <QTest>

namespace inbetween {
namespace {

using namespace hands;

struct Studio : Desk {
    Studio() { window.setGeometry(0, 0, 1440, 840); }

    void openExample(const std::string& name, const std::string& selected, int frame) {
        open(sourcePath("resources/examples/" + name + ".inb"));
        session.select({named(selected)});
        session.setTime(document().rate.timeOf(frame));
    }

    QDockWidget& dock(const QString& key) const { return *window.findChild<QDockWidget*>(key); }

    void command(std::string_view id, const std::vector<std::string>& words = {}) { performTyped(session, id, words); }

    void trigger(const QStringList& ids) const {
        for (const QString& id : ids) {
            settle();
            workspace.actions.action(id)->trigger();
        }
        settle();
    }

    /// Writes what the screen shows within the box round some widgets.
    template <class... Widgets>
    void keep(const std::string& name, Widgets&... widgets) {
        QTest::qWait(500);
        picture(window);
        const QRect box = (QRect(widgets.mapToGlobal(QPoint()), widgets.size()) | ...);
        const QPixmap shot = window.screen()->grabWindow(0, box.x(), box.y(), box.width(), box.height());
        REQUIRE(shot.save(pathText(sourcePath("docs/pictures/" + name + ".png")), nullptr, 0));
    }
};

} // namespace

TEST_CASE_METHOD(Studio, "tracking") {
    openExample("live-action", "Tracked camera", 40);
    trigger({"show.controls", "show.bones", "show.frameGuide"});
    widget("track errors");
    keep("tracking", window.viewports(), dock("Inspector"));
}

TEST_CASE_METHOD(Studio, "editor and curves") {
    openExample("bouncing-ball", "Ball", 22);
    trigger({"guide.trails", "editor.both"});
    keep("editor", window);
    keep("curves", dock("Timeline"));
}

TEST_CASE_METHOD(Studio, "character") {
    openExample("walk", "Figure", 7);
    trigger({"workspace.rig", "view.frameSelection"});
    session.select({named("Right foot")});
    keep("character", dock("Picker"), viewport(), dock("Inspector"));
}

TEST_CASE_METHOD(Studio, "jump") {
    openExample("walk", "Figure", 1);
    JumpTutorial tutorial(*this);
    tutorial.setUp();
    tutorial.poseTheJump();
    tutorial.addPhysics();
    trigger({"guide.balance", "guide.motionGhosts", "show.controls", "onion.frames", "onionStep.8", "onionCount.2"});
    scrubTo(21);
    keep("tutorial-jump", viewport(), dock("Inspector"));
}

TEST_CASE_METHOD(Studio, "lattice") {
    openExample("flour-sack", "Lattice", 20);
    trigger({"view.frameSelection"});
    keep("lattice", viewport(), dock("Inspector"));
}

TEST_CASE_METHOD(Studio, "paths") {
    openExample("car", "Road path", 60);
    trigger({"view.frameSelection"});
    session.select({named("Car")});
    keep("paths", viewport());
}

TEST_CASE_METHOD(Studio, "morph") {
    openExample("morph", "Picture card", 60);
    const ObjectIds& meshes = session.index().ofKind(ObjectKind::Mesh);
    session.select(
        {*std::ranges::find_if(meshes, [this](ObjectId id) { return imageMorphOf(document(), id).has_value(); })});
    trigger({"panel.morph"});
    window.resizeDocks({&dock("Morph")}, {280}, Qt::Vertical);
    QTest::qWait(1500);
    keep("morph", dock("Morph"));
}

TEST_CASE_METHOD(Studio, "pattern") {
    command("add.mesh.sphere");
    command("material.applyPreset", {"objects=Sphere", "preset=marble"});
    command("value.set", {"objects=Sphere", "property=Marble.pattern", "value=own"});
    trigger({"view.frameSelection"});
    session.select({named("Marble")});
    auto& box = dynamic_cast<QPlainTextEdit&>(widget("expression box"));
    box.setPlainText(box.toPlainText().trimmed() + "\nbump = 0.1*nosie(position)");
    waitFor([] { return find("Expression problem"); });
    widget("Expression problem");
    keep("pattern", viewport(), dock("Inspector"));
}

TEST_CASE_METHOD(Studio, "preview") {
    openExample("still-life", "Vase", 1);
    trigger({"look.camera", "shading.lit", "panel.preview"});
    waitFor([this] { return window.preview().shown() && window.preview().shown()->quality >= PreviewQuality::Fair; });
    QTest::qWait(15'000);
    keep("preview", viewport(), dock("Preview"));
}

TEST_CASE_METHOD(Studio, "export") {
    openExample("flag", "Flag", 1);
    trigger({"render.export"});
    QWidget& dialog = *window.findChild<QWidget*>("export");
    for (QLineEdit* field : dialog.findChildren<QLineEdit*>()) {
        if (field->text().contains("####")) {
            field->setText("frames/flag_####.png");
        }
    }
    keep("export", dialog);
}

TEST_CASE_METHOD(Studio, "recovery") {
    command("add.mesh.sphere");
    RecoveryStore::create(RecoveryKeeper::folder())->keep({document()}, "/films/ball.inb");
    session.open(emptyDocument(), {});
    trigger({"file.recover"});
    keep("recovery", *widget("Restore").window());
}

TEST_CASE_METHOD(Studio, "tutorial") {
    const auto keyBall = [this](const std::string& property, int frame, const std::string& value) {
        command("value.set",
                {"property=Sphere." + property, "value=" + value, "at=" + std::to_string(frame), "autoKey=true"});
    };
    session.open(stagedDocument(), {});
    command("add.mesh.sphere");
    command("value.set", {"property=Sphere material.colour", "value=0.6,0.03,0.03"});
    command("value.set", {"property=Sphere.pivot.y", "value=-0.5"});
    command("range.set", {"last=true", "frame=48"});
    keyBall("position", 1, "-1.5,2.2,0");
    keyBall("position", 48, "1.5,0.5,0");
    for (const auto& [frame, height] : {std::pair(13, "0.5"), {22, "1.5"}, {31, "0.5"}, {37, "0.9"}, {43, "0.5"}}) {
        keyBall("position.y", frame, height);
    }
    const auto showBall = [this](int frame) {
        session.select({named("Sphere")});
        scrubTo(frame);
    };
    workspace.axis.fitClip();
    trigger({"guide.trails"});
    showBall(22);
    keep("tutorial-keys", window);

    for (const char* landing : {"keys=13", "keys=31", "keys=43"}) {
        command("tangent.linear", {landing});
    }
    showBall(22);
    trigger({"editor.curves"});
    doubleClick(tree(), tree().rowRect(rowNamed("Position")).center());
    session.selectKeys({});
    trigger({"plot.frameAll"});
    keep("tutorial-curve", dock("Timeline"));

    for (const int landing : {13, 31}) {
        keyBall("scale", landing - 2, "1,1,1");
        keyBall("scale", landing + 2, "1,1,1");
        keyBall("scale", landing, "1.25,0.65,1.25");
    }
    trigger({"editor.timeline"});
    showBall(13);
    keep("tutorial-squash", window);
}

TEST_CASE_METHOD(Studio, "python") {
    command("add.mesh.sphere");
    click("key.auto");
    dragArrow(1, 1);
    scrubTo(12);
    dragArrow(0, 1);
    trigger({"panel.log", "panel.console"});
    window.addDockWidget(Qt::RightDockWidgetArea, &dock("Log"));
    dock("Inspector").hide();
    window.resizeDocks({&dock("Log")}, {640}, Qt::Horizontal);
    for (const char* line : {"ball = project['Sphere']", "ball.curve('position.x').keys"}) {
        click("Console input");
        type(line);
        keys("Return");
    }
    keep("python", window);
}

TEST_CASE("chinese") {
    useLanguage(languages[1]);
    Studio studio;
    studio.openExample("bouncing-ball", "Ball", 22);
    studio.trigger({"guide.trails", "editor.both"});
    studio.keep("chinese", studio.window);
    useLanguage(languages[0]);
}

TEST_CASE_METHOD(Studio, "sequence") {
    const std::string walker = "file=" + sourcePath("resources/examples/walk.inb").string();
    command("link.add", {walker, "name=Ada"});
    const std::string walk = "name=" + document().clips.back().name;
    command("link.add", {walker, "name=Ben"});
    command("value.set", {"property=Ben.position.x", "value=1"});
    for (const char* who : {"on=Ada", "on=Ada", "on=Ben"}) {
        command("strip.add", {walk, who});
    }
    command("add.camera", {"position=4,1.2,1", "rotation=0,90,0"});
    command("shot.add", {"name=Setting off", "camera=" + std::to_string(session.active().value), "from=1", "to=30"});
    command("add.camera", {"position=0.5,1.3,6"});
    command("shot.add",
            {"name=From the front", "camera=" + std::to_string(session.active().value), "from=31", "to=72"});
    session.goToSequenceFrame(40);
    QTest::qWait(4000);
    keep("sequence", dock("Sequence"), dock("Timeline"));
}

TEST_CASE_METHOD(Studio, "face") {
    openExample("film/film", "Pip", 222);
    dock("Sequence").hide();
    session.goToSequenceFrame(222);
    trigger({"panel.face", "shading.lit", "show.controls", "show.bones", "show.lattices"});
    window.resizeDocks({&dock("Timeline")}, {260}, Qt::Vertical);
    workspace.axis.fit(document().rate.timeOf(181), document().rate.timeOf(250));
    finishWork();
    keep("face", window);
}

} // namespace inbetween
