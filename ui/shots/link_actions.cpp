#include "ui/shots/link_actions.h"

#include "core/commands/shots/links.h"
#include "core/edit/footage/plates.h"
#include "core/edit/links/links.h"
#include "core/io/project/linked_files.h"
#include "core/io/scene_files.h"
#include "core/io/video/footage_copies.h"
#include "ui/widgets/dialogs.h"

#include <QGuiApplication>
#include <QWidget>

namespace inbetween {
namespace {

void savePacked(EditorSession& session, QWidget& window, const QString& path) {
    auto* job = new Job(
        &window,
        [&session, path, document = session.history().document(),
         own = session.file()](Progress&) -> std::function<void()> {
            refuseToReplaceSource(path.toStdString(), own);
            refuseLinkLoop(document, path.toStdString());
            const QString folder = path + ".footage";
            saveProject({withFootageCopied(withLinksMadeLocal(document), folder.toStdString())}, path.toStdString());
            const QString notice = linkedFootageOf(document).empty()
                                       ? uiText("Packed into %1", path)
                                       : uiText("Packed into %1. Send its footage too, which is in %2", path, folder);
            return [&session, notice] { emit session.noticed(notice); };
        });
    job->cancellable = false;
    job->holdsUpQuitting = true;
    QObject::connect(job, &Job::failed, &window,
                     [&window](const QString& reason) { showMessage(&window, uiText("Cannot pack"), reason); });
    emit session.began(job, uiText("Packing"));
}

} // namespace

LinkWatcher::LinkWatcher(Workspace& workspace, QWidget& window)
    : QObject(&window), workspace_(&workspace), session_(&workspace.session), window_(&window) {
    Actions& actions = workspace.actions;
    actions.replace(
        "link.add",
        [this] {
            askForSource(uiText("Link a project"), [this](const std::string& file) { session_->run(AddLink{file}); });
        },
        true);
    actions.replace("link.find", [this] { find(session_->active()); }, true);
    actions.replace(
        "link.replace",
        [this] {
            askForSource(uiText("Replace by another"), [this](const std::string& file) {
                session_->run(ChangeLink{ChangeLink::Action::Replace, {}, file});
            });
        },
        true);
    actions.add({"file.pack", uiText("Pack into one file…"), {}, [this] {
                     const std::filesystem::path& own = session_->file();
                     askFileToSave(window_, uiText("Pack into one file"), uiText("Inbetween projects"),
                                   {toQt(projectExtension)},
                                   uiText("%1 packed.inb",
                                          own.empty() ? uiText("Untitled") : pathText(own.parent_path() / own.stem())),
                                   [this](const QString& path) { savePacked(*session_, *window_, path); });
                 }});
    settling_.setSingleShot(true);
    connect(&settling_, &QTimer::timeout, this, &LinkWatcher::offerReload);
    connect(&folders_, &QFileSystemWatcher::directoryChanged, this, [this] { settling_.start(200); });
    connect(&folders_, &QFileSystemWatcher::fileChanged, this, [this] { settling_.start(200); });
    // Nothing tells of a change that another computer makes to a shared folder.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            [this](Qt::ApplicationState state) { state == Qt::ApplicationActive ? settling_.start(200) : void(); });
    session_->watch(this, Change::History, [this] { followFiles(); });
    session_->watch(this, Change::File, [this] { askAboutMissing(); });
}

void LinkWatcher::askForSource(const QString& title, const std::function<void(const std::string&)>& use) const {
    askFileToOpen(window_, title, fileFilter(uiText("Inbetween projects"), {std::string(projectExtension)}),
                  [use](const QString& path) { use(path.toStdString()); });
}

void LinkWatcher::find(ObjectId root) {
    askForSource(uiText("Find the source"), [this, root](const std::string& file) {
        session_->run(ChangeLink{ChangeLink::Action::Find, root, file}, [this](const Draft&) { askAboutMissing(); });
    });
}

void LinkWatcher::askAboutMissing() {
    const Document& document = session_->document();
    const auto missing =
        std::ranges::find_if(document.links, [](const auto& entry) { return entry.second.isMissing(); });
    if (missing != document.links.end()) {
        ask(
            window_, uiText("A link is missing"),
            uiText("%1\n\nA box stands in for “%2”. Its keys and overrides are kept, even if you save.",
                   missing->second.source->problem, document.object(missing->first).name),
            {uiText("Find it…")}, [this, root = missing->first](int) { find(root); }, uiText("Later"));
    }
}

void LinkWatcher::followFiles() {
    QSet<QString> wanted;
    for (const auto& [root, link] : session_->history().document().links) {
        for (const auto& [file, stamp] : link.source->stamps) {
            if (stamp) {
                wanted << pathText(file) << pathText(file.parent_path());
            }
        }
    }
    for (const QString& path : folders_.files() + folders_.directories()) {
        if (!wanted.remove(path)) {
            folders_.removePath(path);
        }
    }
    std::ranges::for_each(wanted, [this](const QString& path) { folders_.addPath(path); });
}

void LinkWatcher::offerReload() {
    QStringList names;
    for (const auto& [root, link] : session_->history().document().links) {
        if (stampOf(link.source->file) && hasChanged(*link.source)) {
            names << pathText(link.source->file.filename());
        }
    }
    names.removeDuplicates();
    if (!names.isEmpty()) {
        emit session_->offered(uiText("Changed since it was linked: %1", names.join(", ")), uiText("Reload"),
                               [this] { workspace_->actions.action("link.reloadAll")->trigger(); });
    }
}

} // namespace inbetween
