#include "core/base/files.h"
#include "core/commands/keys.h"
#include "core/edit/meshes.h"
#include "core/features/scene/material.h"
#include "core/features/scene/surface.h"
#include "core/io/export/model_export.h"
#include "core/io/recovery.h"
#include "core/io/scene_files.h"
#include "tests/bench/timing.h"
#include "tests/support/process.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/text.h"

#include <QDialog>
#include <QElapsedTimer>
#include <QTimer>

#include <iomanip>
#include <sstream>

namespace inbetween {

namespace {

/// A walk of 61 joints as BVH, with a tremor like that of a capture.
std::string takeText(int frames) {
    std::ostringstream text;
    int joints = 1;
    const std::function<void(const std::string&, std::span<const Vec3>, const std::function<void()>&)> chain =
        [&](const std::string& name, std::span<const Vec3> offsets, const std::function<void()>& atEnd) {
            const Vec3& offset = offsets.front();
            text << "JOINT " << name << joints++ << "\n{\nOFFSET " << offset.transpose()
                 << "\nCHANNELS 3 Zrotation Xrotation Yrotation\n";
            offsets.size() > 1 ? chain(name, offsets.subspan(1), atEnd) : atEnd();
            text << "}\n";
        };
    const auto tip = [&] { text << "End Site\n{\nOFFSET 0 0 0.02\n}\n"; };
    text << "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0.95 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
            "Yrotation\n";
    for (const float side : {1.0F, -1.0F}) {
        chain(
            "Leg",
            std::array<Vec3, 4>{{{0.1F * side, -0.05F, 0}, {0, -0.4F, 0.02F}, {0, -0.4F, -0.02F}, {0, -0.08F, 0.12F}}},
            tip);
    }
    chain("Spine", std::vector(4, Vec3(0, 0.12F, 0)), [&] {
        chain("Neck", std::vector(2, Vec3(0, 0.1F, 0)), tip);
        for (const float side : {1.0F, -1.0F}) {
            chain("Arm",
                  std::array<Vec3, 3>{{{0.2F * side, 0, 0}, {0.28F * side, 0, -0.01F}, {0.25F * side, 0, 0.01F}}}, [&] {
                      for (int finger = 0; finger < 5; ++finger) {
                          chain("Finger",
                                std::vector(4, Vec3(0.025F * side, 0, 0.004F * static_cast<float>(finger - 2))), tip);
                      }
                  });
        }
    });
    text << "}\nMOTION\nFrames: " << frames << "\nFrame Time: 0.00833333\n" << std::fixed << std::setprecision(4);
    RandomValues random;
    for (int frame = 0; frame < frames; ++frame) {
        const float phase = static_cast<float>(frame) / 20;
        // It walks round a circle of 6 m, with each leg's backward swing about matching the body's speed.
        const float heading = phase / 60;
        text << 3 * (1 - std::cos(heading)) << " 0.95 " << 3 * std::sin(heading) << " 0 0 " << degrees(heading);
        for (int joint = 1; joint < joints; ++joint) {
            const float swing = (joint == 1 || joint == 5 ? 4.0F : 2.0F) *
                                std::sin(phase + (joint > 4 ? pi : 0) + (joint > 8 ? static_cast<float>(joint) : 0));
            for (const float share : {0.2F, 1.0F, 0.3F}) {
                text << ' ' << share * swing + random.number(-0.01F, 0.01F);
            }
        }
        text << '\n';
    }
    return text.str();
}

/// The longest time for which the window takes no event, from a command's start until it is done and drawn.
double longestStall(Desk& desk, const std::function<void()>& act) {
    QElapsedTimer clock;
    double longest = 0;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout,
                     [&] { longest = std::max(longest, static_cast<double>(clock.restart())); });
    pulse.start(1);
    clock.start();
    act();
    while (desk.session.isBusy() || desk.session.isEditing()) {
        QTest::qWait(20);
    }
    QTest::qWait(100);
    return longest;
}

void closeDialogs(const Desk& desk) {
    for (QDialog* dialog : desk.window.findChildren<QDialog*>()) {
        dialog->reject();
    }
}

} // namespace

TEST_CASE_METHOD(Desk, "saving, opening and editing a ten-minute take") {
    const int minutes = GENERATE(1, 10);
    const std::string title = "A take of " + std::to_string(minutes) + " min: ";
    writeFileAtomically(folder / "take.bvh", takeText(7200 * minutes));
    REQUIRE(runInbetween({"convert", folder / "take.bvh", folder / "take.inb"}).status == 0);
    report(title + "file", static_cast<double>(std::filesystem::file_size(folder / "take.inb")) / 1e6, "MB");
    forgetPeakMemory();
    report(title + "opening", millisecondsFor([this] { open(folder / "take.inb"); }), "ms");
    report(title + "saving", medianOf(3, [this](int) { writeScene(document(), folder / "again.inb"); }), "ms");
    report(title + "recovery copy when every key is new",
           medianOf(3, [this](int) { RecoveryStore::create(folder / "kept")->keep({document()}, {}); }), "ms");
    workspace.actions.action("editor.both")->trigger();
    session.select(objectsOfKind(document(), ObjectKind::Joint));
    session.selectKeys(workspace.channels.summary().keys());
    const auto editAll = [this](int edit) {
        edit % 2 == 0 ? session.run(MoveKeys{1}) : workspace.actions.action("curve.smooth")->trigger();
        finishWork();
        picture(viewport());
    };
    report(title + "moving or smoothing every key", medianOf(4, editAll), "ms");
    report(title + "most memory, with those four edits", megabytesOf("self", "VmHWM"), "MB");
    medianOf(16, editAll);
    report(title + "most memory, with twenty", megabytesOf("self", "VmHWM"), "MB");
    report(title + "edits that can then be undone", static_cast<double>(steps()), "");
}

TEST_CASE_METHOD(Desk, "every command on a ten-minute take") {
    writeFileAtomically(folder / "take.bvh", takeText(72'000));
    hands::isEditing = {};
    report("Opening it: longest stall",
           longestStall(*this, [&] { window.files().open(pathText(folder / "take.bvh")); }), "ms");
    workspace.actions.action("editor.both")->trigger();
    const QStringList wanted = qEnvironmentVariable("INBETWEEN_COMMANDS").split(' ', Qt::SkipEmptyParts);
    const QStringList passedOver{"file.",    "help.", "play.",   "render.playblast", "link.",  "sequence.",
                                 "view.fly", "grab.", "editor.", "panel.preview",    "preview"};
    const ObjectIds joints = objectsOfKind(document(), ObjectKind::Joint);
    std::pair<double, QString> worst;
    QString refusal;
    QObject::connect(&session, &EditorSession::refused, [&](const QString& reason) { refusal = reason; });
    for (QAction* action : workspace.actions.all()) {
        const QString id = action->objectName();
        const auto starts = [&](const QString& prefix) { return id.startsWith(prefix); };
        if (std::ranges::any_of(passedOver, starts) || (!wanted.isEmpty() && std::ranges::none_of(wanted, starts))) {
            continue;
        }
        session.select(joints);
        if (session.keys().empty()) {
            session.selectKeys(workspace.channels.summary().keys());
        }
        session.setMode([&](Mode& mode) {
            mode.subject = starts("edit.") || starts("select.") ? Subject::Keys : Subject::Objects;
        });
        QTest::qWait(30);
        if (!action->isEnabled()) {
            continue;
        }
        const bool wasChecked = action->isChecked();
        refusal.clear();
        double stall = 0;
        const double whole = millisecondsFor([&] { stall = longestStall(*this, [&] { action->trigger(); }); });
        const double back = longestStall(*this, [&] {
            closeDialogs(*this);
            if (session.history().canUndo()) {
                session.goTo(0);
            } else if (action->isChecked() != wasChecked) {
                action->trigger();
            }
        });
        worst = std::max({worst, {stall, id}, {back, id + ", undone"}});
        if (std::max(stall, back) > 150 || whole > 1000 || !wanted.isEmpty()) {
            std::printf("%-28s takes %6.1f s; longest stall %4.0f ms, and %4.0f ms to undo. %s\n", qPrintable(id),
                        whole / 1000, stall, back, qPrintable(refusal));
            std::fflush(stdout);
        }
    }
    report("Longest stall of all: " + worst.second.toStdString(), worst.first, "ms");
}

TEST_CASE_METHOD(Desk, "selecting a mesh with 5,000 materials") {
    Stage3d start;
    const ObjectId sheet = addPrimitive(start.document, schemaOf<Plane>());
    setStored(start.document, channelOf<Plane>(start.document, sheet, "divisions"), 100);
    Mesh mesh = *makeEditable(start.document, start.at(1), sheet);
    ObjectIds materials;
    RandomValues random;
    for (int slot = 0; slot < 5000; ++slot) {
        Object material{"Paint " + std::to_string(slot), ObjectKind::Material};
        material.add(Material{.colour = {random.vector(1).cwiseAbs()}});
        materials.push_back(start.document.add(material));
    }
    std::vector<std::uint16_t> slotOfFace(mesh.faceCount());
    std::ranges::generate(slotOfFace, [face = 0]() mutable { return face++ % 5000; });
    mesh.faceMaterials = Buffer(std::move(slotOfFace));
    setMesh(start.document, sheet, mesh);
    setStored(start.document, channelOf<Surface>(start.document, sheet, "materials"), ObjectList(materials));
    session.open(start.document, {});
    picture(viewport());
    std::vector<double> stalls;
    for (int run = 0; run < 5; ++run) {
        stalls.push_back(longestStall(*this, [&] { session.select({sheet}); }));
        session.select({});
        picture(viewport());
    }
    report("Selecting it: median of the longest stalls", median(stalls), "ms");
    report("Selecting it: worst", std::ranges::max(stalls), "ms");
}

TEST_CASE("exporting each example as glTF") {
    const ScratchFolder folder;
    const std::filesystem::directory_iterator entries(sourcePath("resources/examples"));
    for (const std::filesystem::path& example : std::set<std::filesystem::path>(begin(entries), end(entries))) {
        if (example.extension() != projectExtension) {
            continue;
        }
        Warnings warnings;
        Progress progress;
        std::string outcome;
        const double time = millisecondsFor([&] {
            try {
                const ExportReport made = exportModel(readScene(example, warnings), {folder / "example.glb"}, progress);
                outcome = sizeText(static_cast<double>(made.bytes)) + ", " + millimetresText(made.worstError());
            } catch (const Error& error) {
                outcome = error.what();
            }
        });
        std::printf("%-16s %5.1f s  %s\n", example.stem().c_str(), time / 1000, outcome.c_str());
    }
}

} // namespace inbetween
