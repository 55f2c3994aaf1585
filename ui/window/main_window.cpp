#include "ui/window/main_window.h"

#include "ui/face/face_panel.h"
#include "ui/face/lip_sync_dialog.h"
#include "ui/inspector/adjust_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/morph/morph_panel.h"
#include "ui/outliner/outliner.h"
#include "ui/preview/materials_panel.h"
#include "ui/preview/preview_panel.h"
#include "ui/rig/library_panel.h"
#include "ui/rig/picker_panel.h"
#include "ui/rig/rig_actions.h"
#include "ui/rig/user_library.h"
#include "ui/script/console_panel.h"
#include "ui/script/log_panel.h"
#include "ui/script/script_menu.h"
#include "ui/shots/layer_panel.h"
#include "ui/shots/link_actions.h"
#include "ui/shots/link_panel.h"
#include "ui/shots/sequence_panel.h"
#include "ui/timeline/timeline_panel.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/viewport/panel/viewport_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "ui/window/command_search.h"
#include "ui/window/files/export_dialog.h"
#include "ui/window/files/model_exporter.h"
#include "ui/window/footage_actions.h"
#include "ui/window/history_panel.h"
#include "ui/window/manual.h"
#include "ui/window/menus.h"
#include "ui/window/panel_layouts.h"
#include "ui/window/preferences_dialog.h"
#include "ui/window/scene_actions.h"
#include "ui/window/start_screen.h"
#include "ui/window/status_bar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabWidget>
#include <QUrl>

#include <utility>

namespace inbetween {

MainWindow::MainWindow(Workspace& workspace) : workspace_(&workspace) {
    setWindowIcon(theme::icon("inbetween"));
    setAcceptDrops(true);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setStatusBar(new StatusBar(workspace));
    auto* notes = new NotesPanel;
    files_ = new ProjectFiles(workspace, *this, *notes);

    preview_ = new PreviewPanel(workspace);
    // Where panels share a command, the timeline's takes precedence while it applies.
    QDockWidget* timeline = addPanel("Timeline", uiText("Timeline"), makeTimelinePanel(workspace, preview_->strip()),
                                     Qt::BottomDockWidgetArea);
    QDockWidget* outliner =
        addPanel("Outliner", uiText("Outliner"), makeOutlinerPanel(workspace), Qt::LeftDockWidgetArea);
    QDockWidget* inspector =
        addPanel("Inspector", uiText("Inspector"), inColumn({new Inspector(workspace), makeAdjustPanel(workspace)}),
                 Qt::RightDockWidgetArea);
    addPanel("History", uiText("History"), makeHistoryPanel(workspace), Qt::LeftDockWidgetArea)->hide();
    // These need the whole height of their column, so they are tabs beside the outliner.
    for (QDockWidget* tab : {addPanel("Picker", uiText("Picker"), makePickerPanel(workspace), Qt::LeftDockWidgetArea),
                             addPanel("Face", uiText("Face"), makeFacePanel(workspace), Qt::LeftDockWidgetArea),
                             addPanel("Library", uiText("Library"), makeUserLibrary(workspace), Qt::LeftDockWidgetArea),
                             addPanel("Links", uiText("Links"), makeLinkPanel(workspace), Qt::LeftDockWidgetArea),
                             addPanel("Layers", uiText("Layers"), makeLayerPanel(workspace), Qt::LeftDockWidgetArea)}) {
        tabifyDockWidget(outliner, tab);
        tab->hide();
    }
    addExportActions();
    addFootageActions(workspace, *this);
    addLipSyncDialog(workspace, *this);
    QDockWidget* sequence =
        addPanel("Sequence", uiText("Sequence"), makeSequencePanel(workspace), Qt::BottomDockWidgetArea);
    // On a small screen, two panels over each other would leave no viewport.
    screen()->availableSize().height() < 850 ? tabifyDockWidget(timeline, sequence)
                                             : splitDockWidget(sequence, timeline, Qt::Vertical);
    sequence->hide();
    workspace.session.watch(sequence, Change::History,
                            [sequence, &session = workspace.session, count = std::make_shared<std::size_t>()] {
                                if (const std::size_t now = session.document().sequence.shots.size();
                                    std::exchange(*count, now) == 0 && now > 0) {
                                    sequence->show();
                                }
                            });
    addPanel("Poses", uiText("Poses"), makeLibraryPanel(workspace), Qt::LeftDockWidgetArea)->hide();
    addPanel("Materials", uiText("Materials"), makeMaterialsPanel(workspace.session), Qt::LeftDockWidgetArea)->hide();
    QDockWidget* notesDock = addPanel("Notes", uiText("Notes"), notes, Qt::LeftDockWidgetArea);
    notesDock->hide();
    notes->onNews = [this, outliner, notesDock] {
        if (notesDock->isHidden()) {
            const int half = outliner->height() / 2;
            notesDock->show();
            resizeDocks({outliner, notesDock}, {half, half}, Qt::Vertical);
        }
    };
    addPanel("Morph", uiText("Morph"), makeMorphPanel(workspace.session), Qt::TopDockWidgetArea)->hide();
    QDockWidget* preview = addPanel("Preview", uiText("Preview"), preview_, Qt::RightDockWidgetArea);
    splitDockWidget(preview, inspector, Qt::Horizontal);
    preview->hide();

    ScriptMenu* scripts = addScripting(*timeline);
    addCentre();
    files_->useMemory({workspace, viewports_->working().navigator()});
    viewports_->working().onView = [this](const PlacedCamera& camera) { preview_->setWorkingView(camera); };
    preview_->setWorkingView(viewports_->working().view().camera());
    preview_->onHurry = [this](int milliseconds) { viewports_->working().giveWay(milliseconds); };
    connect(workspace.actions.action("panel.preview"), &QAction::triggered, this, [this, preview] {
        if (preview->isVisible() && !preview->isFloating()) {
            shareViewportWith(*this, *preview);
        }
    });
    addSceneActions(workspace, viewports_->working());
    addRigActions(workspace, *this);
    new LinkWatcher(workspace, *this);
    addModelExport(workspace, *this, *notes);
    addWindowActions();
    layouts_ = new PanelLayouts(*this, workspace.actions);
    menuBar()->setCornerWidget(layouts_->makeTabs());
    fillMenuBar(*menuBar(), workspace.actions, *files_, *scripts);
    addActions(workspace.actions.all());
    qApp->installEventFilter(this);

    EditorSession& session = workspace.session;
    session.watch(this, Change::History | Change::Objects | Change::Keys | Change::Clip | Change::Layer | Change::Mode,
                  [this] { workspace_->actions.refresh(); });
    session.watch(this, Change::History, [this, &session] {
        const QString name = session.file().empty() ? uiText("Untitled") : pathText(session.file().filename());
        setWindowTitle(name + (session.modified() ? " •" : "") + " – Inbetween");
    });

    resize(QSize(1600, 900).boundedTo(screen()->availableSize()));
    if (height() == screen()->availableSize().height()) { // The title bar would push the status bar off the screen.
        setWindowState(Qt::WindowMaximized);
    }
    setFocus();
    restoreGeometry(QSettings().value("geometry").toByteArray());
    if (const QString problem = drawingProblem(); !problem.isEmpty()) {
        showMessage(this, uiText("No viewport"), problem);
    }
}

QDockWidget* MainWindow::addPanel(const QString& key, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(key);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    workspace_->actions.add({"panel." + key.toLower(),
                             uiText("%1 panel", title),
                             {},
                             [dock] {
                                 const bool isBehind =
                                     !dock->isHidden() && dock->visibleRegion().isEmpty() && !dock->isFloating();
                                 dock->setVisible(dock->isHidden() || isBehind);
                                 dock->raise();
                             },
                             {},
                             [dock] { return !dock->isHidden(); }});
    QAction* toggle = workspace_->actions.action("panel." + key.toLower());
    connect(dock, &QDockWidget::visibilityChanged, toggle, [dock, toggle] { toggle->setChecked(!dock->isHidden()); });
    return dock;
}

ScriptMenu* MainWindow::addScripting(QDockWidget& timeline) {
    auto* scripts = new ScriptMenu(*workspace_, *this);
    QWidget* console = makeConsolePanel(*workspace_);
    QWidget* log = makeLogPanel(*workspace_, [scripts] { scripts->findScripts(); });
    for (const auto& [key, title, panel] :
         {std::tuple("Console", uiText("Console"), console), {"Log", uiText("Log"), log}}) {
        QDockWidget* tab = addPanel(key, title, panel, Qt::BottomDockWidgetArea);
        tab->hide(); // Beside the timeline, even for a moment, it would widen the window.
        tabifyDockWidget(&timeline, tab);
    }
    connect(workspace_->actions.action("panel.console"), &QAction::triggered, console,
            [console] { console->isVisible() ? console->setFocus() : void(); });
    return scripts;
}

void MainWindow::addCentre() {
    viewports_ = new ViewportPanel(*workspace_);
    auto* pages = new QStackedWidget;
    pages->addWidget(makeStartScreen(workspace_->actions, *files_));
    pages->addWidget(viewports_);
    setCentralWidget(pages);
    connect(&workspace_->session, &EditorSession::changed, pages, [this, pages](Change changes) {
        if (overlap(changes, Change::File | Change::Document) && pages->currentIndex() == 0) {
            pages->setCurrentIndex(1);
            viewports_->setFocus();
        }
    });
    workspace_->actions.add({"help.start", uiText("First screen and examples"), {}, [pages] {
                                 pages->setCurrentIndex(1 - pages->currentIndex());
                             }});
    files_->onImport = [this](const ObjectIds& added) {
        if (const PlacedCamera* camera = viewports_->working().navigator().shotCamera();
            !camera || !camera->plate.picture) {
            viewports_->frameObjects(added);
        }
    };
    files_->onFootage = [this](const QString& path) { dropFootage(*workspace_, *this, path); };
}

void MainWindow::addWindowActions() {
    Actions& actions = workspace_->actions;
    actions.add({"file.quit", uiText("Quit"), {}, [this] { close(); }});
    actions.add({"edit.search", uiText("Search commands…"), "search",
                 [this] { openCommandSearch(*this, workspace_->actions); }});
    actions.add({"edit.preferences", uiText("Preferences…"), {}, [this] {
                     openPreferences(*this, workspace_->actions, PreferencesPage::General);
                 }});
    actions.add({"edit.keymap", uiText("Keyboard shortcuts…"), {}, [this] {
                     openPreferences(*this, workspace_->actions, PreferencesPage::Shortcuts);
                 }});
    actions.add({"help.python", uiText("Python guide"), {}, [this] { openManual(*this, "python"); }});
    actions.add({"help.manual", uiText("Manual"), {}, [this] { openManual(*this, "manual"); }});
    actions.add({"help.tutorial", uiText("Tutorial"), {}, [this] { openManual(*this, "tutorial"); }});
    actions.add({"help.reference", uiText("Features and shortcuts"), {}, [this] { openManual(*this, "reference"); }});
}

void MainWindow::addExportActions() {
    EditorSession& session = workspace_->session;
    const auto open = [this, &session](bool isSequence) {
        openExportDialog(
            *this, session, [this] { return viewports_->working().navigator().orbit().camera(); }, isSequence);
    };
    workspace_->actions.add({"render.export", uiText("Export frames…"), "picture", [open] { open(false); }});
    workspace_->actions.add({"sequence.render",
                             uiText("Render the sequence…"),
                             "clip",
                             [open] { open(true); },
                             [&session] { return !session.document().sequence.shots.empty(); },
                             {},
                             uiText("The sequence has no shots.")});
}

bool MainWindow::eventFilter(QObject* receiver, QEvent* event) {
    // In a field, Tab goes on to the next one, whatever command it is the key of.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab &&
        qobject_cast<QLineEdit*>(receiver)) {
        event->accept();
        return true;
    }
    return QMainWindow::eventFilter(receiver, event);
}

void MainWindow::showEvent(QShowEvent*) {
    // Panels take the sizes that they are given only once the window has its own.
    if (!std::exchange(wasShown_, true)) {
        layouts_->restore();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    finishTyping();
    const QStringList unfinished = workspace_->session.unfinishedWork();
    if ((workspace_->session.modified() || !unfinished.isEmpty()) && !std::exchange(mayClose_, false)) {
        event->ignore();
        const auto quit = [this](int) {
            files_->whenSafe([this] {
                mayClose_ = true;
                close();
            });
        };
        if (unfinished.isEmpty()) {
            quit(0);
        } else {
            ask(this, uiText("Quit"),
                uiText("Quitting would stop work that is not finished:\n\n%1", unfinished.join('\n')),
                {uiText("Stop it and quit")}, quit, uiText("Keep going"), DefaultAnswer::None);
        }
        return;
    }
    files_->leave();
    QSettings().setValue("geometry", saveGeometry());
    layouts_->save();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString path = url.isLocalFile() ? url.toLocalFile() : url.toString();
        if (!dropPicture(workspace_->session, viewports_->working(), mapToGlobal(event->position().toPoint()), path)) {
            files_->drop(path);
        }
    }
    event->acceptProposedAction();
}

} // namespace inbetween
