#include "ui/timeline/timeline_panel.h"

#include "ui/curves/curve_editor.h"
#include "ui/timeline/channel_tree.h"
#include "ui/timeline/clip_menus.h"
#include "ui/timeline/feet_lane.h"
#include "ui/timeline/key_actions.h"
#include "ui/timeline/key_sheet.h"
#include "ui/timeline/marker_lane.h"
#include "ui/timeline/phoneme_lane.h"
#include "ui/timeline/ruler.h"
#include "ui/timeline/simulation_lane.h"
#include "ui/timeline/sound_lane.h"
#include "ui/timeline/strip_lane.h"
#include "ui/timeline/transport.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QSettings>
#include <QSplitter>

namespace inbetween {
namespace {

QWidget* besideHeader(std::initializer_list<QWidget*> header, QWidget* lane) {
    QWidget* left = inRow(header);
    left->layout()->setContentsMargins(theme::gap, 0, theme::gap, 0);
    left->setFixedWidth(ChannelTree::standardWidth);
    QWidget* row = inRow({left, lane});
    row->layout()->setSpacing(0);
    row->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return row;
}

/// It starts hidden.
QWidget* titledLane(const QString& title, QWidget* lane) {
    QLabel* label = plainLabel(title, "hint");
    label->setIndent(13);
    QWidget* row = besideHeader({label, nullptr}, lane);
    row->hide();
    return row;
}

/// A lane shows only while the clip has something to put in it. `title` is empty otherwise.
QWidget* optionalLane(EditorSession& session, QWidget* lane, QWidget* buttons,
                      const std::function<QString(const Clip&)>& title) {
    QLabel* label = plainLabel({}, "hint");
    label->setIndent(13);
    QWidget* row = besideHeader({label, nullptr, buttons}, lane);
    session.watch(row, Change::History | Change::Clip, [&session, row, label, title] {
        const QString text = title(session.clip());
        label->setText(label->fontMetrics().elidedText(text, Qt::ElideMiddle, 128));
        row->setHidden(text.isEmpty());
    });
    return row;
}

QWidget* makeLanes(Workspace& workspace, QWidget* renderStrip) {
    EditorSession& session = workspace.session;
    Actions& actions = workspace.actions;
    auto* markers = new MarkerLane(workspace);
    auto* sound = new SoundLane(workspace);
    QToolButton* units = menuButton({}, uiText("Time"), [&actions](QMenu& menu) { actions.fill(menu, {"time."}); });
    units->setIcon(theme::icon("clock"));
    QWidget* search =
        searchField(uiText("Search channels"), [&workspace](const QString& text) { workspace.channels.search(text); });
    QWidget* feet = titledLane(uiText("Left and right foot\nLeft and right hand"), new FeetLane(workspace));
    actions.add({"feet.show",
                 uiText("Show contacts"),
                 {},
                 [feet] { feet->setVisible(feet->isHidden()); },
                 {},
                 [feet] { return !feet->isHidden(); }});
    QWidget* simulation = titledLane(uiText("Simulation"), new SimulationLane(workspace));
    QObject::connect(&workspace.simulator, &Simulator::advanced, simulation,
                     [simulation, &workspace] { simulation->setVisible(workspace.simulator.reported().has_value()); });
    auto* strips = new StripLane(workspace);
    QWidget* tracks = besideHeader({strips->makeHeader(), nullptr}, strips);
    session.watch(tracks, Change::History | Change::Clip,
                  [&session, tracks] { tracks->setHidden(session.clip().strips.empty()); });
    return inColumn(
        {besideHeader({search, actions.button("channels.children"), units}, new Ruler(workspace)),
         besideHeader({}, renderStrip), feet, simulation,
         optionalLane(session, markers, nullptr,
                      [](const Clip& clip) { return clip.markers.empty() ? "" : uiText("Markers"); }),
         optionalLane(session, sound, inRow({actions.button("sound.mute"), actions.button("sound.remove")}),
                      [](const Clip& clip) {
                          return clip.sounds.empty() ? QString() : uiCount("%1 sound", "%1 sounds", clip.sounds.size());
                      }),
         optionalLane(session, new PhonemeLane(workspace), inRow({actions.button("face.lipSync")}),
                      [](const Clip& clip) {
                          return std::ranges::count(clip.sounds, Speech(), &Sound::speech) == std::ssize(clip.sounds)
                                     ? ""
                                     : uiText("Phonemes");
                      }),
         tracks});
}

/// Grows the dock that holds a widget to at least a share of the window's height.
void makeRoom(QWidget& inside, double share) {
    auto* window = qobject_cast<QMainWindow*>(inside.window());
    for (QWidget* above = &inside; window && above; above = above->parentWidget()) {
        if (auto* dock = qobject_cast<QDockWidget*>(above)) {
            window->resizeDocks({dock}, {std::max(dock->height(), static_cast<int>(window->height() * share))},
                                Qt::Vertical);
        }
    }
}

/// Chooses which of the two editors show.
QWidget* makeEditorSwitch(Actions& actions, QWidget* sheet, QWidget* curves) {
    const auto show = [sheet, curves](const QString& name) {
        if (name == "Curves" || name == "Both") {
            makeRoom(*curves, name == "Both" ? 0.5 : 0.42);
        }
        sheet->setHidden(name == "Curves");
        curves->setHidden(name != "Curves" && name != "Both");
        QSettings().setValue("editor", name);
    };
    QWidget* row = inRow({});
    row->layout()->setSpacing(0);
    // The choice is remembered by its key.
    for (const auto& [key, caption] : {std::pair<QString, QString>("Timeline", uiText("Timeline")),
                                       {"Curves", uiText("Curves")},
                                       {"Both", uiText("Both")}}) {
        const QString name = key;
        actions.add(
            {"editor." + name.toLower(),
             name == "Both" ? uiText("Timeline and curves") : caption,
             {},
             [=] { show(name); },
             {},
             [=] { return sheet->isHidden() == (name == "Curves") && curves->isHidden() == (name == "Timeline"); }});
        actions.action("editor." + name.toLower())->setIconText(caption);
        row->layout()->addWidget(actions.button("editor." + name.toLower()));
    }
    actions.add({"editor.switch", uiText("Switch between timeline and curves"), {}, [=] {
                     show(curves->isHidden() ? "Curves" : "Timeline");
                 }});
    show(QSettings().value("editor").toString());
    return row;
}

} // namespace

QWidget* makeTimelinePanel(Workspace& workspace, QWidget* renderStrip) {
    auto* panel = new QWidget;
    auto* tree = new ChannelTree(workspace);
    auto* sheet = new KeySheet(workspace);
    sheet->scrollWith(*tree);
    addTransportActions(workspace);
    // Where they share a command, the curve editor's takes precedence while the mouse is over it.
    QWidget* curves = makeCurveEditor(workspace);
    addKeyActions(workspace);
    addClipActions(workspace, *panel);
    const auto pointedAt = [panel] { return panel->underMouse(); };
    workspace.actions.add(
        {"view.frameAll", uiText("Frame all"), {}, [&workspace] { workspace.axis.fitClip(); }, pointedAt});
    workspace.actions.add({"view.frameSelection",
                           uiText("Frame the selection"),
                           {},
                           [&workspace] {
                               const auto [first, last] = *timeSpan(workspace.session.keys());
                               workspace.axis.fit(first, last);
                           },
                           [=, &workspace] { return pointedAt() && !workspace.session.keys().empty(); }});

    auto* editors = new QSplitter(Qt::Vertical);
    editors->setChildrenCollapsible(false);
    editors->addWidget(sheet);
    editors->addWidget(curves);
    editors->setSizes({100, 200});
    QWidget* body = inRow({tree, editors});
    body->layout()->setSpacing(0);
    body->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    QWidget* bar = inRow({makeTransport(workspace), makeClipButton(workspace), makeLayerButton(workspace), nullptr,
                          makeEditorSwitch(workspace.actions, sheet, curves)},
                         theme::gap);
    return inColumn({bar, makeLanes(workspace, renderStrip), body}, panel);
}

} // namespace inbetween
