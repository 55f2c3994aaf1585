#include "ui/script/script_menu.h"

#include "ui/inspector/argument_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QStandardPaths>
#include <QUrl>

namespace inbetween {

QString scriptFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/scripts";
}

ScriptMenu::ScriptMenu(Workspace& workspace, QWidget& window)
    : QMenu(uiText("Scripts"), &window), workspace_(&workspace), window_(&window) {
    workspace.actions.add({"scripts.folder", uiText("Open the scripts folder"), "folder", [this] {
                               QDir().mkpath(scriptFolder());
                               findScripts();
                               QDesktopServices::openUrl(QUrl::fromLocalFile(scriptFolder()));
                           }});
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] { findScripts(); });
    connect(this, &QMenu::aboutToShow, this, [this] {
        findScripts();
        clear();
        workspace_->actions.fill(*this, {"panel.console", "panel.log", "scripts.folder", "help.python", "-"});
        for (const auto& [id, file] : files_) {
            file.isEmpty() ? void() : addAction(workspace_->actions.action(id));
        }
    });
    findScripts();
}

void ScriptMenu::findScripts() {
    std::ranges::for_each(files_, [](auto& entry) { entry.second.clear(); });
    // The user's own come last, and so take the place of the studio's.
    const QStringList folders = qEnvironmentVariable("INBETWEEN_SCRIPTS").split(':') << scriptFolder();
    for (const QString& folder : folders) {
        if (!QDir::isAbsolutePath(folder) || !QDir(folder).exists()) {
            continue;
        }
        watcher_.addPath(folder);
        for (const QFileInfo& file : QDir(folder).entryInfoList({"[!_]*.py"}, QDir::Files)) {
            const QString id = "script." + file.completeBaseName() + ".py";
            if (files_.insert_or_assign(id, file.absoluteFilePath()).second) {
                workspace_->actions.add({id,
                                         plainCaption(toQt(titleOfScript(file.fileName().toStdString()))),
                                         {},
                                         [this, id] { start(files_.at(id)); },
                                         [this, id] { return !files_.at(id).isEmpty(); },
                                         {},
                                         uiText("Its file has gone.")});
                window_->addAction(workspace_->actions.action(id));
            }
        }
    }
}

void ScriptMenu::start(const QString& file) {
    EditorSession& session = workspace_->session;
    auto* job =
        new Job(this, [this, file, state = session.state()](Progress& progress) mutable -> std::function<void()> {
            state.context.progress = ProgressSpan(progress);
            return [this, &script = workspace_->scripts.load(file.toStdString(), state)] {
                script.asksFirst ? askOptions(Invocation(script.command)) : workspace_->run(Invocation(script.command));
            };
        });
    connect(job, &Job::failed, &session, &EditorSession::refused);
    emit session.began(job, uiText("Reading %1", QFileInfo(file).fileName()));
}

void ScriptMenu::askOptions(const Invocation& invocation) {
    auto* dialog = new QDialog(window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(toQt(invocation.title()));
    dialog->setMinimumWidth(440);
    QLabel* description = plainLabel(toQt(invocation.command->description), "hint");
    description->setWordWrap(true);
    auto* form = new ArgumentForm(workspace_->session, invocation.arguments, [](const Settings&) {});
    QPushButton* confirm = pushButton(uiText("Run script"), [this, dialog, form, invocation] {
        finishTyping();
        Invocation chosen = invocation;
        chosen.arguments = form->arguments();
        dialog->accept();
        workspace_->run(chosen);
    });
    inColumn({inRow({description}, 8), form,
              inRow({nullptr, pushButton(uiText("Cancel"), [dialog] { dialog->reject(); }), confirm}, 8)},
             dialog);
    dialog->open();
}

} // namespace inbetween
