#include "ui/window/files/project_files.h"

#include "core/base/files.h"
#include "core/commands/dynamics/triggers.h"
#include "core/commands/looks.h"
#include "core/commands/objects.h"
#include "core/edit/scene/stage.h"
#include "core/features/scene/scene.h"
#include "core/io/project/project_file.h"
#include "core/io/scene_files.h"
#include "core/io/system/programs.h"
#include "ui/editing/media.h"
#include "ui/session/job.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QSettings>

namespace inbetween {
namespace {

bool isExample(const QString& path) {
    return path.startsWith(":/examples/");
}

bool isProject(const QString& path) {
    return extensionOf(path.toStdString()) == projectExtension;
}

void noteRecent(const QString& path) {
    const QString whole = QFileInfo(path).absoluteFilePath();
    QStringList files = recentFiles();
    files.removeAll(whole);
    files.prepend(whole);
    QSettings().setValue("recent", files.mid(0, 10));
}

QString readableFilter() {
    return fileFilter(uiText("Projects and models"), extensionsOf());
}

SavedProject readFileOrExample(const QString& path, Warnings& warnings, Progress& progress) {
    if (!isExample(path)) {
        return readProject(path.toStdString(), warnings, progress);
    }
    return readProject(installedFile("share/inbetween" + path.mid(1).toStdString()), warnings, progress);
}

} // namespace

QStringList recentFiles() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return files;
}

ProjectFiles::ProjectFiles(Workspace& workspace, QWidget& window, NotesPanel& notes)
    : QObject(&window), session_(&workspace.session), window_(&window), notes_(&notes),
      saver_(new ProjectSaver(workspace.session, window)), keeper_(new RecoveryKeeper(workspace.session, window)) {
    saver_->editorState = keeper_->editorState = [this] { return memory_->capture(); };
    saver_->onSaveAs = [this] { saveAs([] {}); };
    session_->watch(this, Change::History, [this] {
        if (announced_ && *announced_ != session_->history().document()) {
            announced_.reset();
            notes_->withdrawSpace();
        }
    });
    Actions& actions = workspace.actions;
    actions.add({"file.new", uiText("New"), "file", [this] { whenSafe([this] { enter({stagedDocument()}, {}); }); }});
    actions.add({"file.newEmpty", uiText("New, empty"), "empty",
                 [this] { whenSafe([this] { enter({emptyDocument()}, {}); }); }});
    actions.add({"file.open", uiText("Open…"), "folder", [this] {
                     askFileToOpen(window_, uiText("Open a file"), readableFilter(),
                                   [this](const QString& path) { open(path); });
                 }});
    actions.replace(
        "file.import",
        [this] {
            askFileToOpen(window_, uiText("Import"), readableFilter(), [this](const QString& path) { import(path); });
        },
        true);
    actions.replace(
        "add.sound", [this] { askForSound(window_, [this](const QString& path) { addSound(*session_, path); }); },
        true);
    actions.replace(
        "triggered.sound",
        [this] {
            askForSound(window_, [this](const QString& path) { session_->run(SoundOnTrigger{path.toStdString()}); });
        },
        true);
    actions.replace(
        "add.reference",
        [this] { askForFootage(window_, [this](const QString& path) { addReference(*session_, path); }); }, true);
    actions.add({"file.recover", uiText("Recover unsaved work…"), {}, [this] {
                     if (!offerRecovery()) {
                         showMessage(window_, uiText("Recover unsaved work"),
                                     uiText("No work has been left behind by a crash."));
                     }
                 }});
    actions.add({"file.save", uiText("Save"), "save", [this] { save([] {}); }});
    actions.add({"file.saveAs", uiText("Save as…"), {}, [this] { saveAs([] {}); }});
}

void ProjectFiles::Arrival::convert(const SourceSpace& chosen) {
    space = chosen;
    project.document = convertedFrom(unconverted.value(), space);
    size = boundsOfModel(project.document).sizes();
}

void ProjectFiles::read(const QString& path, const Use& use) {
    read(QFileInfo(path).fileName(), std::bind_front(readFileOrExample, path), use);
}

void ProjectFiles::read(const QString& name, const Reader& reader, const Use& use) {
    auto* job = new Job(this, [=](Progress& progress) -> std::function<void()> {
        Arrival arrival{name, {}};
        arrival.project = reader(arrival.warnings, progress);
        if (const std::string extension = extensionOf(name.toStdString()); lacksUnits(extension)) {
            arrival.convert(guessSpace(arrival.unconverted.emplace(arrival.project.document), extension));
        }
        return [use, arrival] { use(arrival); };
    });
    connect(job, &Job::failed, this,
            [this](const QString& reason) { showMessage(window_, uiText("Cannot open the file"), reason); });
    emit session_->began(job, uiText("Reading %1", name));
}

void ProjectFiles::announce(const Arrival& arrival, const Use& again) {
    QStringList lines;
    std::ranges::transform(arrival.warnings, std::back_inserter(lines), toQt);
    notes_->report(arrival.name, lines);
    announced_ = arrival.unconverted ? std::optional(session_->history().document()) : std::nullopt;
    if (announced_) {
        notes_->offerSpace(arrival.space, arrival.size, [again, changed = arrival](const SourceSpace& chosen) mutable {
            changed.convert(chosen);
            again(changed);
        });
    }
}

void ProjectFiles::open(const QString& path) {
    // The question comes after the reading, so that it covers any edit made meanwhile.
    read(path, [this, path, stamp = stampOf(path.toStdString())](const Arrival& arrival) {
        whenSafe([this, path, stamp, arrival] {
            saver_->expect(stamp);
            openArrival(path, arrival);
            if (!isExample(path)) {
                noteRecent(path);
            }
        });
    });
}

void ProjectFiles::openArrival(const QString& path, const Arrival& arrival) {
    const std::filesystem::path whole = QFileInfo(path).absoluteFilePath().toStdString();
    enter(arrival.project, isProject(path) && !isExample(path) ? whole : "");
    session_->noteSource(whole);
    announce(arrival, std::bind_front(&ProjectFiles::openArrival, this, path));
}

void ProjectFiles::rememberState() const {
    if (!session_->file().empty()) {
        memory_->rememberFor(session_->file());
    }
}

void ProjectFiles::enter(SavedProject project, const std::filesystem::path& file, Origin origin) {
    rememberState();
    const std::optional<EditorState> recalled =
        origin == Origin::Saved ? EditorMemory::recalledFor(file) : std::nullopt;
    const std::optional<EditorState>& state = recalled ? recalled : project.editor;
    session_->open(std::move(project.document), file, origin, state);
    if (state) {
        memory_->restore(*state);
    }
}

void ProjectFiles::leave() {
    rememberState();
    keeper_->release();
}

bool ProjectFiles::offerRecovery() {
    return keeper_->offer([this](const RecoveryKeeper::Store& store) { restore(store); });
}

void ProjectFiles::restore(const RecoveryKeeper::Store& store) {
    const auto reader = [store](Warnings& warnings, Progress&) { return store->restore(warnings); };
    read(uiText("the unsaved work"), reader, [this, store](const Arrival& arrival) {
        whenSafe([this, store, arrival] {
            // A file that is newer than this work counts as changed by another program.
            const std::optional<FileStamp> stamp = stampOf(store->file());
            saver_->expect(stamp && stamp->written <= store->keptAt() ? stamp : std::nullopt);
            enter(arrival.project, store->file(), Origin::Recovered);
            announce(arrival);
            keeper_->adopt(store);
        });
    });
}

void ProjectFiles::import(const QString& path) {
    if (QDir::match(footagePatterns(), QFileInfo(path).fileName())) {
        onFootage(path);
        return;
    }
    read(path, std::bind_front(&ProjectFiles::importArrival, this, path));
}

void ProjectFiles::importArrival(const QString& path, const Arrival& arrival) {
    const Invocation bringIn(ImportScene{QFileInfo(path).absoluteFilePath().toStdString(), arrival.space.metres,
                                         arrival.space.up, arrival.project.document},
                             translate("Import %1", QFileInfo(path).fileName().toStdString()));
    session_->run(bringIn, [this, path, arrival](const Draft& draft) {
        session_->noteSource(QFileInfo(path).absoluteFilePath().toStdString());
        onImport(draft.focus.objects);
        announce(arrival, [this, path](const Arrival& changed) {
            session_->goTo(session_->history().position() - 1);
            importArrival(path, changed);
        });
    });
}

void ProjectFiles::drop(const QString& path) {
    if (QDir::match(soundPatterns(), QFileInfo(path).fileName())) {
        addSound(*session_, path);
    } else if (QDir::match("*.binary", QFileInfo(path).fileName())) {
        session_->run(ApplyMeasured{path.toStdString()});
    } else {
        isProject(path) && isBareStage(session_->document()) ? open(path) : import(path);
    }
}

void ProjectFiles::whenSafe(const std::function<void()>& proceed) {
    saver_->whenIdle([this, proceed] {
        if (!session_->modified()) {
            proceed();
            return;
        }
        ask(window_, uiText("Unsaved work"), uiText("This project has changes that are not saved."),
            {uiText("Save"), uiText("Don't save")}, [this, proceed](int answer) {
                // The artist may go on editing while it is written.
                answer == 0 ? save([this, proceed] { whenSafe(proceed); }) : proceed();
            });
    });
}

void ProjectFiles::save(const std::function<void()>& then) {
    session_->file().empty() ? saveAs(then) : write(pathText(session_->file()), then);
}

void ProjectFiles::saveAs(const std::function<void()>& then) {
    const QString suggestion = session_->file().empty() ? uiText("Untitled.inb") : pathText(session_->file());
    askFileToSave(window_, uiText("Save as"), uiText("Inbetween projects"), {toQt(projectExtension)}, suggestion,
                  [this, then](const QString& path) { write(path, then); });
}

void ProjectFiles::write(const QString& path, const std::function<void()>& then) {
    notes_->withdrawSpace(); // Opening the model again would leave the file behind.
    saver_->save(path.toStdString(), [path, then] {
        noteRecent(path);
        then();
    });
}

} // namespace inbetween
