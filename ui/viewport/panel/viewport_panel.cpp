#include "ui/viewport/panel/viewport_panel.h"

#include "ui/viewport/meshes/mesh_actions.h"
#include "ui/viewport/meshes/mesh_bar.h"
#include "ui/viewport/panel/path_actions.h"
#include "ui/viewport/panel/playblast.h"
#include "ui/viewport/panel/speed_graph.h"
#include "ui/viewport/tools/object_tool.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QMenu>
#include <QSplitter>

#include <utility>

namespace inbetween {

ViewportPanel::ViewportPanel(Workspace& workspace)
    : workspace_(&workspace), aids_(workspace, options_, [this] { redraw(); }), warmer_(workspace.session),
      speedGraph_(new SpeedGraph(workspace, aids_.trails)), working_(new Viewport(workspace, options_, aids_)),
      views_(new QSplitter) {
    addToolActions();
    addLookActions();
    addDisplayActions();
    addGuideActions();
    addPathActions(workspace, aids_.pen, *working_);
    addMeshActions(workspace, options_, *working_, [this] { redraw(); });
    const Actions& actions = workspace.actions;

    auto* tools = new QWidget;
    auto* column = new QVBoxLayout(tools);
    column->setContentsMargins(theme::gap, 0, theme::gap, 0);
    column->setSpacing(theme::gap);
    for (const char* id : {"tool.select", "tool.move", "tool.rotate", "tool.scale", "tool.pivot", "tool.pose",
                           "pen.toggle", "joints.draw", "mesh.edit"}) {
        QToolButton* button = actions.button(id);
        button->setIconSize({20, 20});
        column->addWidget(button);
    }
    column->addStretch();

    QToolButton* onion = menuButton({}, uiText("Onion skins"), [&actions](QMenu& menu) {
        actions.fill(menu, {"onion.", "-", "onionCount.", "-", "onionStep."});
    });
    onion->setIcon(theme::icon("ghost"));
    onion->setCheckable(true);
    connect(actions.action("onion.off"), &QAction::toggled, onion, [onion](bool off) { onion->setChecked(!off); });
    QWidget* header = inWrappingRow(
        {inRow({actions.chooser("look.", uiText("Where the view looks from")),
                actions.chooser("shading.", uiText("Shading")), actions.chooser("axes.", uiText("The gizmo's axes"))}),
         inRow({actions.button("view.snap"), onion, actions.button("guide.trails"), actions.button("guide.speed"),
                actions.button("joints.rest")}),
         inRow({menuButton(uiText("Show"), uiText("What shows, and what can be picked"),
                           [&actions](QMenu& menu) { actions.fill(menu, {"show.", "-", "pick."}); }),
                actions.button("view.fly"), actions.button("view.lockCamera"), actions.button("view.xray"),
                actions.button("view.isolate"), actions.button("view.split")})});
    working_->setParent(views_);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(inColumn({header, makeMeshBar(workspace, options_, aids_.wires, [this] { redraw(); }),
                              makeMarkerBar(workspace)}),
                    0, 1);
    grid->addWidget(tools, 1, 0);
    grid->addWidget(views_, 1, 1);
    grid->addWidget(speedGraph_, 2, 1);
    speedGraph_->hide();
    grid->setRowStretch(1, 1);

    workspace.session.watch(this, Change::File, [this] {
        options_.isolated.clear();
        aids_.joints.putAway();
        aids_.pen.putAway();
        working_->navigator().lookFrom(std::nullopt);
        frameObjects({});
        working_->navigator().surveyShot();
    });
    workspace.session.watch(this, Change::Objects, [this] { aids_.pen.followSelection(); });
    // What is added while others are isolated must not be born invisible.
    workspace.session.watch(this, Change::Objects, [this] {
        if (!options_.isolated.empty()) {
            const EditorSession& session = workspace_->session;
            options_.isolated.insert(session.selection().begin(), session.selection().end());
        }
    });
}

void ViewportPanel::redraw() {
    working_->redraw();
    if (beside_) {
        beside_->redraw();
    }
}

void ViewportPanel::frameObjects(const ObjectIds& objects) {
    const EditorSession& session = workspace_->session;
    Box box;
    for (const ObjectId id : withDescendants(session.document(), objects)) {
        if (const PlacedObject* object = session.frame().find(id)) {
            box.extend(worldBounds(*object));
        }
    }
    working_->navigator().frameBox(box.isEmpty() ? session.frame().bounds() : box);
}

void ViewportPanel::toggleSplit() {
    if (beside_) {
        delete std::exchange(beside_, nullptr);
        return;
    }
    beside_ = new Viewport(*workspace_, options_, aids_);
    beside_->setObjectName("camera viewport");
    beside_->navigator().lookThroughCamera(true);
    views_->addWidget(beside_);
    views_->setSizes({width(), width()});
}

void ViewportPanel::addToolActions() {
    Actions& actions = workspace_->actions;
    const auto after = [this] { redraw(); };
    for (const auto& [name, tool] : {std::pair<QString, Tool>("select", Tool::Select),
                                     {"move", Tool::Move},
                                     {"rotate", Tool::Rotate},
                                     {"scale", Tool::Scale},
                                     {"pivot", Tool::Pivot},
                                     {"pose", Tool::Pose}}) {
        const auto take = [this, own = tool] {
            options_.tool = own;
            aids_.joints.putAway();
            aids_.pen.putAway();
            redraw();
        };
        actions.add({"tool." + name, uiText("%1 tool", nameOf(tool)), name, take, {}, [this, own = tool] {
                         return options_.tool == own && !aids_.pen.isHeld() && !aids_.joints.isHeld();
                     }});
        if (tool != Tool::Select && tool < Tool::Pivot) {
            actions.add({"grab." + name,
                         uiText("%1 with the mouse", nameOf(tool)),
                         {},
                         [this, held = tool] { (beside_ && beside_->underMouse() ? beside_ : working_)->grab(held); },
                         [this] { return !workspace_->session.selection().empty(); },
                         {},
                         uiText("Select something first.")});
        }
    }
    const auto drawJoints = [this] {
        working_->setFocus();
        aids_.pen.putAway();
        aids_.joints.isHeld() ? aids_.joints.putAway() : aids_.joints.pickUp();
    };
    actions.add(
        {"joints.draw", uiText("Draw joints"), "joint", drawJoints, {}, [this] { return aids_.joints.isHeld(); }});
    EditorSession& session = workspace_->session;
    const auto toggleRest = [&session] {
        session.setMode([](Mode& mode) { mode.pose = mode.pose == Pose::Rest ? Pose::Posed : Pose::Rest; });
        emit session.noticed(session.mode().pose == Pose::Rest
                                 ? uiText("At rest, moving a joint changes the skeleton, and the mesh stays.")
                                 : "");
    };
    actions.add({"joints.rest", uiText("Rest pose"), "character", toggleRest, {}, [&session] {
                     return session.mode().pose == Pose::Rest;
                 }});
    actions.addChoice("axes.world", uiText("World"), {}, options_.axes, GizmoAxes::World, after);
    actions.addChoice("axes.local", uiText("Local"), {}, options_.axes, GizmoAxes::Local, after);
    actions.addChoice("axes.gimbal", uiText("Gimbal"), {}, options_.axes, GizmoAxes::Gimbal, after);
    actions.nameChoices("axes.", uiText("Axes"));
    actions.addSwitch("view.snap", uiText("Snap the gizmo"), "snap", options_.snap, after);
}

void ViewportPanel::addLookActions() {
    Actions& actions = workspace_->actions;
    const EditorSession& session = workspace_->session;
    actions.add(
        {"look.perspective",
         uiText("Perspective"),
         {},
         [this] { working_->navigator().lookFrom(std::nullopt); },
         {},
         [this] { return !working_->navigator().shotCamera() && !working_->navigator().orbit().orthographic; }});
    for (const auto& [id, label, axis] : {std::tuple<QString, QString, int>("front", uiText("Front"), 2),
                                          {"side", uiText("Side"), 0},
                                          {"top", uiText("Top"), 1}}) {
        const Vec3 direction = Vec3::Unit(axis);
        actions.add({"look." + id,
                     label,
                     {},
                     [this, direction] { working_->navigator().lookFrom(direction); },
                     {},
                     [this, direction] {
                         const Orbit& orbit = working_->navigator().orbit();
                         return !working_->navigator().shotCamera() && orbit.orthographic &&
                                std::abs(orbit.camera().forward().dot(direction)) > 0.999F;
                     }});
    }
    const auto hasCamera = [&session] { return !session.index().ofKind(ObjectKind::Camera).empty(); };
    actions.add({"look.camera",
                 uiText("Camera"),
                 {},
                 [this, hasCamera] {
                     if (hasCamera()) {
                         working_->navigator().lookThroughCamera();
                     } else {
                         emit workspace_->session.noticed(uiText("There is no camera yet. Add one from the Add menu."));
                     }
                 },
                 {},
                 [this] { return working_->navigator().shotCamera() != nullptr; }});
    actions.nameChoices("look.", uiText("View"));
    actions.addSwitch("view.lockCamera", uiText("Lock the camera to the view"), "lock-camera", options_.lockCamera,
                      [this, hasCamera] {
                          if (options_.lockCamera && hasCamera() && !beside_) {
                              working_->navigator().lookThroughCamera();
                          }
                      });
    actions.add({"view.fly", uiText("Fly"), "fly",
                 [this] { (beside_ && beside_->underMouse() ? beside_ : working_)->navigator().fly(); }});
    actions.add({"view.split",
                 uiText("Camera beside the working view"),
                 "split",
                 [this] { toggleSplit(); },
                 {},
                 [this] { return beside_ != nullptr; }});
    actions.add({"view.frameSelection", uiText("Frame the selection"), {}, [this, &session] {
                     frameObjects(session.selection());
                 }});
    actions.add({"view.frameAll", uiText("Frame all"), {}, [this] { frameObjects({}); }});
    actions.add({"view.isolate", uiText("Isolate the selection"), "isolate",
                 [this, &session] {
                     const ObjectIds shown = options_.isolated.empty()
                                                 ? withDescendants(session.document(), session.selection())
                                                 : ObjectIds();
                     options_.isolated = {shown.begin(), shown.end()};
                     redraw();
                 },
                 [this, &session] { return !options_.isolated.empty() || !session.selection().empty(); },
                 [this] { return !options_.isolated.empty(); }, uiText("Select something first.")});
}

void ViewportPanel::addGuideActions() {
    Actions& actions = workspace_->actions;
    const auto after = [this] { redraw(); };
    actions.addChoice("onion.off", uiText("No onion skins"), {}, options_.onionSkins, OnionSkins::Off, after);
    actions.addChoice("onion.frames", uiText("Onion skins by frames"), {}, options_.onionSkins, OnionSkins::ByFrames,
                      after);
    actions.addChoice("onion.keys", uiText("Onion skins by keys"), {}, options_.onionSkins, OnionSkins::ByKeys, after);
    for (const int count : {1, 2, 3, 5}) {
        actions.addChoice("onionCount." + QString::number(count),
                          uiCount("%1 skin each way", "%1 skins each way", count), {}, options_.onionCount, count,
                          after);
    }
    for (const int step : {1, 2, 4, 8}) {
        actions.addChoice("onionStep." + QString::number(step),
                          uiCount("%1 frame between skins", "%1 frames between skins", step), {}, options_.onionStep,
                          step, after);
    }
    actions.addSwitch("guide.trails", uiText("Motion trails"), "trail", options_.trails, after);
    actions.add({"guide.speed",
                 uiText("Speed graph"),
                 "gauge",
                 [this] { speedGraph_->setVisible(speedGraph_->isHidden()); },
                 {},
                 [this] { return !speedGraph_->isHidden(); }});
}

void ViewportPanel::addDisplayActions() {
    Actions& actions = workspace_->actions;
    const auto after = [this] { redraw(); };
    actions.addChoice("shading.wireframe", uiText("Wireframe"), {}, options_.shading, Shading::Wireframe, after);
    actions.addChoice("shading.solid", uiText("Solid"), {}, options_.shading, Shading::Solid, after);
    actions.addChoice("shading.lit", uiText("Scene lights"), {}, options_.shading, Shading::Lit, after);
    actions.nameChoices("shading.", uiText("Shading"));
    actions.addSwitch("view.xray", uiText("X-ray"), "xray", options_.xray, after);
    actions.addSwitch("show.grid", uiText("Show the grid"), {}, options_.grid, after);
    actions.addSwitch("show.idleBones", uiText("Show bones under controls"), {}, options_.idleBones, after);
    actions.addSwitch("show.bones", uiText("Show bones"), {}, options_.bones, after);
    actions.add({"render.playblast", uiText("Playblast…"), {}, [this] {
                     askForPlayblast(*this, workspace_->session, options_,
                                     !workspace_->session.index().ofKind(ObjectKind::Camera).empty()
                                         ? std::nullopt
                                         : std::optional(working_->view().camera()));
                 }});
    actions.addSwitch("show.controls", uiText("Show controls"), {}, options_.controls, after);
    actions.addSwitch("show.paths", uiText("Show paths"), {}, options_.paths, after);
    actions.addSwitch("show.lattices", uiText("Show lattices"), {}, options_.lattices, after);
    actions.addSwitch("show.frameGuide", uiText("Show the camera's frame guide"), {}, options_.frameGuide, after);
    const QStringList kinds{"empties", "meshes", "bones", "cameras", "lights", "paths", "lattices"};
    const QStringList labels{uiText("Pick empties"), uiText("Pick meshes"), uiText("Pick bones"),
                             uiText("Pick cameras"), uiText("Pick lights"), uiText("Pick paths"),
                             uiText("Pick lattices")};
    for (qsizetype kind = 0; kind < kinds.size(); ++kind) {
        actions.addSwitch("pick." + kinds[kind], labels[kind], {}, options_.pickable.at(kind), after);
    }
}

} // namespace inbetween
