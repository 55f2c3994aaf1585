#include "ui/viewport/panel/viewport_panel.h"

#include "ui/viewport/footage/footage_bar.h"
#include "ui/viewport/meshes/mesh_actions.h"
#include "ui/viewport/meshes/mesh_bar.h"
#include "ui/viewport/panel/path_actions.h"
#include "ui/viewport/panel/speed_graph.h"
#include "ui/viewport/panel/tool_column.h"
#include "ui/viewport/review/comparison.h"
#include "ui/viewport/review/playblast_dialog.h"
#include "ui/viewport/tools/object_tool.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QMenu>
#include <QSplitter>

#include <utility>

namespace inbetween {
namespace {

Box boundsOfObjects(const EditorSession& session, const ObjectIds& objects) {
    Box box;
    for (const ObjectId id : withDescendants(session.document(), objects)) {
        if (const PlacedObject* object = session.frame().find(id)) {
            box.extend(worldBounds(*object));
        }
    }
    return box;
}

/// Locked objects, such as a wide floor, are scenery.
Box boundsOfSubjects(const EditorSession& session) {
    ObjectIds meshes = session.index().ofKind(ObjectKind::Mesh);
    if (std::erase_if(meshes, [&](ObjectId id) { return session.document().object(id).locked; }) == 0) {
        return session.frame().bounds();
    }
    return meshes.empty() ? Box(Vec3(-1.5F, 0, -1.5F), Vec3(1.5F, 1.5F, 1.5F)) : boundsOfObjects(session, meshes);
}

} // namespace

ViewportPanel::ViewportPanel(Workspace& workspace)
    : workspace_(&workspace), aids_(workspace, options_, [this] { redraw(); }), warmer_(workspace.session),
      speedGraph_(new SpeedGraph(workspace, aids_.trails)), working_(new Viewport(workspace, options_, aids_)),
      views_(new QSplitter), rows_(new QSplitter(Qt::Vertical)),
      comparison_(new Comparison(workspace, working_->surface())) {
    addToolActions();
    addLookActions();
    addDisplayActions();
    addGuideActions();
    addReviewActions();
    addPathActions(workspace, aids_.pen, *working_);
    addMeshActions(workspace, options_, *working_, [this] { redraw(); });
    const Actions& actions = workspace.actions;

    QList<QToolButton*> tools;
    for (const char* id : {"tool.select", "tool.move", "tool.rotate", "tool.scale", "tool.pivot", "tool.pose",
                           "pose.drawLine", "pen.toggle", "joints.draw", "mesh.edit"}) {
        tools << actions.button(id);
    }

    QToolButton* onion = menuButton({}, uiText("Onion skins"), [&actions](QMenu& menu) {
        actions.fill(menu, {"onion.", "-", "onionCount.", "-", "onionStep."});
    });
    onion->setIcon(theme::icon("ghost"));
    onion->setCheckable(true);
    connect(actions.action("onion.off"), &QAction::toggled, onion, [onion](bool off) { onion->setChecked(!off); });
    QWidget* header = inWrappingRow(
        {inRow({actions.chooser("look.", uiText("Where the view looks from")),
                actions.chooser("shading.", uiText("Shading")), actions.chooser("axes.", uiText("The gizmo's axes"))}),
         inRow({actions.button("view.snap"), onion, actions.button("guide.trails"), actions.button("guide.balance"),
                actions.button("guide.speed"), actions.button("sketch.toggle"), actions.button("joints.rest")}),
         inRow({menuButton(uiText("Show"), uiText("What shows, and what can be picked"),
                           [&actions](QMenu& menu) { actions.fill(menu, {"show.", "-", "pick."}); }),
                actions.button("view.fly"), actions.button("view.lockCamera"), actions.button("view.xray"),
                actions.button("view.isolate"), actions.button("view.split"), actions.button("view.four")})});
    const auto lookAtPlate = [this] {
        if (!beside_) {
            working_->navigator().lookThroughCamera();
            workspace_->actions.refresh();
        }
        working_->setFocus();
    };
    working_->setParent(views_);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(
        inColumn({header, makeMeshBar(workspace, options_, aids_.wires, [this] { redraw(); }), makeMarkerBar(workspace),
                  makeFootageBar(workspace, aids_.footage, lookAtPlate), comparison_->bar()}),
        0, 1);
    grid->addWidget(new ToolColumn(tools), 1, 0);
    rows_->addWidget(views_);
    grid->addWidget(rows_, 1, 1);
    grid->addWidget(speedGraph_, 2, 1);
    speedGraph_->hide();
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);

    workspace.session.watch(this, Change::File, [this] {
        options_.isolated.clear();
        aids_.joints.putAway();
        aids_.strokes.putAway();
        aids_.pen.putAway();
        aids_.sketch.isHeld = aids_.actionLine.isHeld = false;
        working_->navigator().lookFrom(std::nullopt);
        frameObjects({});
        working_->navigator().surveyShot();
        aids_.footage.take(FootageTool::Task::None);
        if (const PlacedCamera* camera = workspace_->session.frame().activeCamera(); camera && camera->plate.picture) {
            working_->navigator().lookThroughCamera();
        }
    });
    // Going to a shot is looking through its camera.
    workspace.session.watch(this, Change::Mode, [this, wasInShot = std::make_shared<bool>()] {
        const bool isInShot = workspace_->session.shot() != nullptr;
        if (!std::exchange(*wasInShot, isInShot) && isInShot && !beside_) {
            working_->navigator().lookThroughCamera();
            workspace_->actions.refresh();
        }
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
    std::ranges::for_each(axial_, &Viewport::redraw);
    if (beside_) {
        beside_->redraw();
    }
}

Viewport& ViewportPanel::pointedAt() const {
    const auto axial = std::ranges::find_if(axial_, &QWidget::underMouse);
    if (axial != axial_.end()) {
        return **axial;
    }
    return beside_ && beside_->underMouse() ? *beside_ : *working_;
}

void ViewportPanel::frameObjects(const ObjectIds& objects) {
    const EditorSession& session = workspace_->session;
    Box box = boundsOfObjects(session, objects);
    box = box.isEmpty() ? boundsOfSubjects(session) : box;
    working_->navigator().frameBox(box);
    std::ranges::for_each(axial_, [&](Viewport* view) { view->navigator().frameBox(box); });
}

void ViewportPanel::toggleSplit() {
    if (beside_) {
        delete std::exchange(beside_, nullptr);
        return;
    }
    if (!axial_.empty()) {
        toggleFour();
    }
    beside_ = new Viewport(*workspace_, options_, aids_);
    beside_->setObjectName("camera viewport");
    beside_->navigator().lookThroughCamera(true);
    views_->addWidget(beside_);
    views_->setSizes({width(), width()});
}

void ViewportPanel::toggleFour() {
    if (!axial_.empty()) {
        delete axial_.front();
        delete std::exchange(axial_, {}).back()->parentWidget();
        return;
    }
    delete std::exchange(beside_, nullptr);
    // They start on the selection, or else on all but the floor.
    const EditorSession& session = workspace_->session;
    Box box = boundsOfObjects(session, session.selection());
    for (const PlacedObject& object :
         box.isEmpty() ? std::span(session.frame().objects) : std::span<const PlacedObject>()) {
        box.extend(object.visible && object.isSolid() && !isFloor(object) ? worldBounds(object) : Box());
    }
    Orbit orbit = working_->navigator().orbit();
    orbit.frame(box, working_->view().aspect());
    auto* lower = new QSplitter;
    for (const auto& [name, axis] : {std::pair("top viewport", 1), {"front viewport", 2}, {"side viewport", 0}}) {
        Viewport* view = axial_.emplace_back(new Viewport(*workspace_, options_, aids_));
        view->setObjectName(name);
        view->setMinimumSize(80, 60);
        view->navigator().lookAs(orbit, false);
        view->navigator().lookFrom(Vec3::Unit(axis));
        (axis == 1 ? views_ : lower)->addWidget(view);
    }
    rows_->addWidget(lower);
    for (QSplitter* splitter : {views_, lower, rows_}) {
        splitter->setSizes({width(), width()});
    }
    connect(views_, &QSplitter::splitterMoved, lower, [this, lower] { lower->setSizes(views_->sizes()); });
    connect(lower, &QSplitter::splitterMoved, views_, [this, lower] { views_->setSizes(lower->sizes()); });
}

void ViewportPanel::addReviewActions() {
    Actions& actions = workspace_->actions;
    const auto after = [this] { redraw(); };
    actions.addSwitch("sketch.toggle", uiText("Draw over the view"), "sketch", aids_.sketch.isHeld, [this] {
        working_->setFocus();
        aids_.pen.putAway();
        aids_.joints.putAway();
        redraw();
    });
    actions.addSwitch("sketch.ghosts", uiText("Ghost the drawings before and after"), {}, options_.sketchGhosts, after);
    const QStringList pens{uiText("Red pencil"), uiText("Blue pencil"), uiText("Green pencil"), uiText("White pencil")};
    for (int pen = 0; pen < pens.size(); ++pen) {
        actions.addChoice("sketchPen." + QString::number(pen), pens[pen], {}, options_.sketchPen, pen, after);
    }
    actions.addSwitch("show.sketch", uiText("Show drawings"), {}, options_.sketch, after);
    working_->onPicture = [this](const QRectF& picture) { comparison_->follow(picture); };
    const auto record = [this](PlayblastJob job) {
        job.options = options_;
        job.view = workspace_->session.index().ofKind(ObjectKind::Camera).empty()
                       ? std::optional(working_->view().camera())
                       : std::nullopt;
        recordPlayblast(*this, workspace_->session, std::move(job),
                        [this](PlayblastFrames frames) { comparison_->keep(std::move(frames)); });
    };
    actions.add({"render.playblast", uiText("Playblast…"), {}, [this, record] {
                     askForPlayblast(*this, workspace_->session, record);
                 }});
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
            aids_.footage.take(FootageTool::Task::None);
            aids_.sketch.isHeld = aids_.actionLine.isHeld = false;
            aids_.joints.putAway();
            aids_.pen.putAway();
            redraw();
        };
        actions.add({"tool." + name, uiText("%1 tool", nameOf(tool)), name, take, {}, [this, own = tool] {
                         return options_.tool == own && !aids_.pen.isHeld() && !aids_.joints.isHeld() &&
                                !aids_.sketch.isHeld;
                     }});
        if (tool != Tool::Select && tool < Tool::Pivot) {
            actions.add({"grab." + name,
                         uiText("%1 with the mouse", nameOf(tool)),
                         {},
                         [this, held = tool] { pointedAt().grab(held); },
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
    actions.addSwitch("pose.bothSides", uiText("Pose both sides alike"), {}, options_.posesBothSides, after);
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
    actions.add({"view.fly", uiText("Fly"), "fly", [this] { pointedAt().navigator().fly(); }});
    actions.add({"view.split",
                 uiText("Camera beside the working view"),
                 "split",
                 [this] { toggleSplit(); },
                 {},
                 [this] { return beside_ != nullptr; }});
    actions.add(
        {"view.four", uiText("Four views"), "four", [this] { toggleFour(); }, {}, [this] { return !axial_.empty(); }});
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
    actions.addSwitch("guide.balance", uiText("Centre of mass"), "balance", options_.balance, after);
    actions.addSwitch("guide.motionGhosts", uiText("Ghosts of motion tools"), {}, options_.motionGhosts, after);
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
    actions.addChoice("shading.silhouette", uiText("Silhouette"), {}, options_.shading, Shading::Silhouette, after);
    actions.nameChoices("shading.", uiText("Shading"));
    actions.addSwitch("view.xray", uiText("X-ray"), "xray", options_.xray, after);
    actions.addSwitch("show.grid", uiText("Show the grid"), {}, options_.grid, after);
    actions.addSwitch("show.idleBones", uiText("Show bones under controls"), {}, options_.idleBones, after);
    actions.addSwitch("show.bones", uiText("Show bones"), {}, options_.bones, after);
    actions.addSwitch("show.controls", uiText("Show controls"), {}, options_.controls, after);
    actions.addSwitch("show.paths", uiText("Show paths"), {}, options_.paths, after);
    actions.addSwitch("show.lattices", uiText("Show lattices"), {}, options_.lattices, after);
    actions.addSwitch("show.frameGuide", uiText("Show thirds"), {}, options_.frameGuide, after);
    actions.addSwitch("show.safeFrames", uiText("Show safe frames"), {}, options_.safeFrames, after);
    const QStringList kinds{"empties", "meshes", "bones", "cameras", "lights", "paths", "lattices"};
    const QStringList labels{uiText("Pick empties"), uiText("Pick meshes"), uiText("Pick bones"),
                             uiText("Pick cameras"), uiText("Pick lights"), uiText("Pick paths"),
                             uiText("Pick lattices")};
    for (qsizetype kind = 0; kind < kinds.size(); ++kind) {
        actions.addSwitch("pick." + kinds[kind], labels[kind], {}, options_.pickable.at(kind), after);
    }
}

} // namespace inbetween
