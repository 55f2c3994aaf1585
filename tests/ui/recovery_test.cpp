#include "core/edit/meshes.h"
#include "core/edit/transforms.h"
#include "core/io/backups.h"
#include "core/io/project/project_file.h"
#include "core/math/affine.h"
#include "tests/support/catch.h"
#include "tests/support/cluster.h"
#include "tests/support/process.h"
#include "tests/support/soak.h"
#include "tests/support/test_command.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/text.h"

#include <QFile>
#include <QLabel>
#include <QLineEdit>

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <iostream>
#include <thread>

namespace inbetween {
namespace {

/// Leaves work behind as an editor does that dies.
void abandon(const Document& document, const std::filesystem::path& file) {
    RecoveryStore::create(RecoveryKeeper::folder())->keep({document}, file);
}

/// The number of objects in what the running editor has kept, or zero.
std::size_t keptObjects() {
    std::error_code changing;
    for (const auto& entry : std::filesystem::directory_iterator(RecoveryKeeper::folder(), changing)) {
        if (QFile work(pathText(entry.path() / "work")); work.open(QIODevice::ReadOnly)) {
            return work.readAll().count("\"kind\":");
        }
    }
    return 0;
}

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Each edit of the editor that is killed puts its own number in the cube's X.
int editNumberIn(const Document& document) {
    return static_cast<int>(document.object(objectNamed(document, "Counter")).find<Transform>()->position.x());
}

} // namespace

TEST_CASE_METHOD(Desk, "an edit is kept for recovery until it is saved, or dropped on purpose") {
    hands::menu({"Add", "Add cube"});
    hands::waitFor([&] { return keptObjects() == document().objects.size(); });
    hands::keys("Ctrl+S");
    hands::giveFile(pathText(folder / "shot.inb"));
    hands::waitFor([] { return keptObjects() == 0; });

    hands::menu({"Add", "Add cone"});
    hands::waitFor([&] { return keptObjects() == document().objects.size(); });
    hands::menu({"File", "Quit"});
    hands::click("Don't save");
    hands::waitFor([&] { return window.isHidden(); });
    CHECK(keptObjects() == 0);
}

TEST_CASE_METHOD(Desk, "work that was left behind is offered, and comes back unsaved") {
    Stage3d left;
    left.cube({1, 2, 3});
    writeScene(emptyDocument(), folder / "<b>shot.inb");
    abandon(left.document, folder / "<b>shot.inb");
    hands::menu({"File", "Recover unsaved work…"});
    CHECK(hands::message().contains("<b>shot.inb"));
    hands::click("Later");

    hands::menu({"File", "Recover unsaved work…"});
    hands::click("Restore");
    hands::waitFor([&] { return bool(named("Cube")); });
    CHECK((session.modified() && session.file() == folder / "<b>shot.inb"));
    CHECK(keptObjects() == left.document.objects.size());
    hands::keys("Ctrl+S");
    hands::waitFor([] { return keptObjects() == 0; });
    CHECK(holdSameWork(readFile(folder / "<b>shot.inb"), projectText(left.document)));

    abandon(left.document, {});
    hands::menu({"File", "Recover unsaved work…"});
    CHECK(hands::message().contains("untitled"));
    hands::click("Delete them");
    CHECK_FALSE(window.files().offerRecovery());
}

TEST_CASE_METHOD(Desk, "a file that another program has changed is not replaced unasked") {
    writeScene(document(), folder / "shot.inb");
    open(folder / "shot.inb");
    hands::menu({"Add", "Add cube"});
    writeFileAtomically(folder / "shot.inb", "theirs");
    hands::keys("Ctrl+S");
    CHECK(hands::message().contains("Another program"));
    CHECK(readFile(folder / "shot.inb") == "theirs");
    hands::click("Replace it");
    hands::waitFor([&] { return !session.modified(); });
    CHECK(readFile(backupsOf(folder / "shot.inb").back()) == "theirs");
}

TEST_CASE("an editor that edits and saves until it is killed", "[.]") {
    const QByteArray place = qgetenv("TMPDIR");
    Desk desk;
    qputenv("XDG_DATA_HOME", place);
    desk.open(place.toStdString() + "/shot.inb");
    const bool saves = qEnvironmentVariableIntValue("SAVES") == 1;
    for (int number = 1; number < 10'000; ++number) {
        REQUIRE(desk.session.perform(testCommand("Count", [&](Draft& draft) {
            const ObjectId counter = desk.named("Counter");
            setStored(draft.document, transformChannel(counter, "position"), Vec3(static_cast<float>(number), 0, 0));
            if (number % 4 == 0) {
                moveMeshPoints(draft.document, draft.context, {counter}, std::array<Index, 1>{0},
                               compose({Vec3::UnitY()}), Vec3::Zero(), {});
            }
        })));
        std::cout << std::fixed << number << ' ' << steadySeconds() << '\n' << std::flush;
        if (saves && !desk.session.isBusy()) {
            desk.workspace.actions.action("file.save")->trigger();
        }
        QTest::qWait(20);
    }
}

TEST_CASE("an editor that is killed at any moment damages nothing, and loses no more than its last moments", "[soak]") {
    const FreshSettings display;
    Stage3d start{everyFeature()};
    const ObjectId counter = start.cube();
    renameObject(start.document, counter, "Counter");
    makeEditable(start.document, start.at(1), counter);
    RandomValues random;
    double oldestLoss = 0;
    for (int round = 0; round < rounds(2, 200); ++round) {
        const ScratchFolder folder;
        const bool saves = round % 2 == 1;
        writeScene(start.document, folder / "shot.inb");
        const int log = creat((folder / "log").c_str(), S_IRWXU);
        const int errors = creat((folder / "errors").c_str(), S_IRWXU);
        const pid_t editor = startProcess({"env", "TMPDIR=" + folder.path().string(), saves ? "SAVES=1" : "SAVES=0",
                                           std::filesystem::read_symlink("/proc/self/exe"),
                                           "an editor that edits and saves until it is killed"},
                                          log, errors);
        close(log);
        close(errors);
        hands::waitFor([&] { return readFile(folder / "log").find("\n1 ") != std::string::npos; });
        std::this_thread::sleep_for(std::chrono::milliseconds(random.integer(0, saves ? 1000 : 3000)));
        REQUIRE(waitpid(editor, nullptr, WNOHANG) == 0);
        kill(editor, SIGKILL);
        const double killed = steadySeconds();
        waitpid(editor, nullptr, 0);

        Warnings warnings;
        int safe = editNumberIn(readScene(folder / "shot.inb", warnings));
        if (!backupsOf(folder / "shot.inb").empty()) {
            CHECK(editNumberIn(readScene(backupsOf(folder / "shot.inb").back(), warnings)) <= safe);
        }
        for (const auto& store : RecoveryStore::claimAbandoned(folder / "inbetween/recovery")) {
            safe = std::max(safe, editNumberIn(store->restore(warnings).document));
        }
        CHECK(warnings.empty());
        const std::string lines = readFile(folder / "log");
        const std::string firstLost = "\n" + std::to_string(safe + 1) + " ";
        if (const std::size_t found = lines.find(firstLost); found != std::string::npos) {
            oldestLoss = std::max(oldestLoss, killed - std::stod(lines.substr(found + firstLost.size())));
        }
    }
    std::cout << "The oldest edit that a kill lost was " << oldestLoss << " s old\n";
    if (rounds(0, 1) == 1) { // The plain suite times nothing.
        CHECK(oldestLoss < 2);
    }
}

TEST_CASE("the export dialog sends the working view to the farm", "[.farm]") {
    const Cluster cluster;
    Desk desk;
    hands::menu({"Add", "Add cube"});
    hands::menu({"Render", "Export frames…"});
    hands::enter("To frame", "2");
    hands::enter("Width", "64");
    hands::enter("Height", "48");
    hands::choose("View", "The working view");
    for (const auto& [name, button, outcome] :
         {std::tuple("here_#.png", "Export", "Wrote"), {"farm_#.png", "Send to the farm", "renders 2 frames"}}) {
        dynamic_cast<QLineEdit&>(hands::widget("Files")).setText(pathText(desk.folder / name));
        hands::click(button);
        hands::waitFor(
            [word = outcome] { return dynamic_cast<QLabel&>(hands::widget("State")).text().contains(word); });
    }
    Cluster::finishJobs();
    CHECK((readFile(desk.folder / "farm_2.png") == readFile(desk.folder / "here_2.png")));
}

} // namespace inbetween
