#include "ui/viewport/panel/viewport.h"

#include "core/commands/motion/motion.h"
#include "core/evaluate/queries/picking.h"
#include "core/features/scene/scene.h"
#include "ui/editing/edit_drag.h"
#include "ui/editing/mesh_work.h"
#include "ui/editing/selecting.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/viewport/tools/bearings.h"
#include "ui/viewport/tools/object_tool.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QKeyEvent>
#include <QLabel>
#include <QMenu>

#include <utility>

namespace inbetween {

Viewport::Viewport(Workspace& workspace, const ViewOptions& options, ViewAids& aids)
    : workspace_(&workspace), session_(&workspace.session), options_(&options), aids_(&aids),
      navigator_(workspace, options, *this, [this] { redraw(); }), canvas_(new Canvas([this] { return compose(); })),
      readout_(plainLabel({}, "readout")) {
    setObjectName("viewport");
    setMinimumSize(160, 120);
    QWidget* container = createWindowContainer(canvas_);
    container->setAttribute(Qt::WA_TransparentForMouseEvents);
    container->setFocusPolicy(Qt::NoFocus);
    container->setAcceptDrops(false);
    inColumn({container}, this);
    readout_->setParent(this, Qt::ToolTip | Qt::WindowTransparentForInput);
    session_->watch(this, sceneChanges | Change::Objects | Change::Layer, [this] { redraw(); });
    canvas_->onDrawn = [this](double seconds) {
        // The rest of a frame's time goes to the other panels.
        if (const Playback& playback = workspace_->playback; playback.playing()) {
            governor_.note(seconds, 0.8 * session_->document().rate.timeOf(playback.onTwos ? 2 : 1) / playback.speed);
        }
    };
    connect(&workspace.playback, &Playback::toggled, this, [this] {
        governor_.reset();
        redraw();
    });
}

QWindow& Viewport::surface() const {
    return *canvas_;
}

void Viewport::redraw() {
    canvas_->requestUpdate();
}

void Viewport::giveWay(int milliseconds) {
    canvas_->giveWay(milliseconds);
}

std::size_t Viewport::framesDrawn() const {
    return canvas_->framesDrawn();
}

double Viewport::secondsDrawing() const {
    return canvas_->secondsDrawing();
}

std::optional<Gizmo> Viewport::gizmo() const {
    const PlacedCamera* camera = navigator_.shotCamera();
    return aids_->pen.isHeld() || aids_->joints.isHeld() || aids_->strokes.isHeld() || aids_->sketch.isHeld ||
                   aids_->actionLine.isHeld || aids_->footage.task() != FootageTool::Task::None ||
                   (camera && camera->id == session_->active())
               ? std::nullopt
               : gizmoFor(options_->tool);
}

std::optional<Gizmo> Viewport::gizmoFor(Tool tool) const {
    if (tool == Tool::Pose) {
        const PlacedObject* active = session_->frame().find(session_->active());
        return active && active->kind != ObjectKind::Joint ? gizmoFor(Tool::Move) : std::nullopt;
    }
    if (session_->focus().work.object) {
        return aids_->parts.gizmo(tool);
    }
    return session_->focus().points.empty() ? gizmoForSelection(*session_, tool, options_->axes)
                                            : gizmoForPoints(*session_, tool, options_->axes);
}

Invocation Viewport::commandFor(const Gizmo& gizmo, const Motion& motion) const {
    const GizmoOptions options{gizmo.centre, options_->spread,
                               session_->editsMesh() ? aids_->parts.snapSurfaces() : std::vector<SnapSurface>()};
    if (gizmo.tool == Tool::Rotate) {
        const bool isGimbal = options_->axes == GizmoAxes::Gimbal && motion.grip.kind == Grip::Kind::Axis;
        return RotateSelection{motion.turn.axis, motion.turn.angle, options,
                               isGimbal ? std::optional(motion.grip.axis) : std::nullopt};
    }
    if (gizmo.tool == Tool::Scale) {
        return ScaleSelection{motion.factors, options, gizmo.axes};
    }
    return gizmo.tool == Tool::Pivot ? Invocation(MovePivots{motion.shift}) : MoveSelection{motion.shift, options};
}

Drawing Viewport::compose() const {
    const View seen = view();
    const PlacedCamera* camera = navigator_.shotCamera();
    if (onView) {
        onView(seen.camera());
    }
    if (onPicture) {
        onPicture(pictureRect(seen, outputOf(session_->document()).aspect()));
    }
    const Shared<Picture> plate = plates_.pixelsOf(plateFor(session_->frame(), seen.camera().id));
    Drawing drawing = camera && workspace_->playback.playsSequence()
                          ? drawMeshes(session_->frame(), *options_, seen, plate)
                          : drawScene(*session_, *options_, seen, plate);
    drawing.coarseness = governor_.coarseness();
    aids_->wires.draw(drawing, seen);
    aids_->onionSkins.draw(drawing, *options_, seen);
    aids_->resultGhost.draw(drawing, seen);
    if (options_->trails) {
        aids_->trails.draw(drawing.overlay, seen);
    }
    std::array tools = aids_->tools();
    std::ranges::reverse(tools);
    for (const ViewTool* tool : tools) {
        tool->drawInScene(drawing, seen);
        tool->draw(drawing.overlay, seen);
    }
    if (camera) {
        addPictureFrame(drawing.overlay, seen, outputOf(session_->document()).aspect(), *options_);
    } else {
        const Strokes grid = options_->grid ? gridStrokes(seen, navigator_.orbit().target) : Strokes();
        drawing.inScene.insert(drawing.inScene.begin(), grid.begin(), grid.end());
        addAxisWidget(drawing.overlay, seen, litAxis_);
    }
    if (const std::optional<Gizmo> shown = gizmo()) {
        shown->draw(drawing.overlay, seen, litGrip_);
    }
    if (box_) {
        drawing.overlay.push_back(
            block(toVec2(box_->topLeft()), toVec2(box_->bottomRight()), inkOf(theme::focus, 0.1F)));
        addRectangle(drawing.overlay, toVec2(box_->topLeft()), toVec2(box_->bottomRight()), inkOf(theme::focus));
    }
    return drawing;
}

Aim Viewport::aimOf(const Pointer& pointer) {
    return {view(), pointer, [this](const QString& text, const QPointF& at) { showReadout(text, at); }};
}

bool Viewport::doubleClick(const Pointer& pointer) {
    return std::ranges::any_of(aids_->tools(), [&](ViewTool* tool) { return tool->doubleClick(aimOf(pointer)); });
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        aids_->pen.putAway();
        aids_->joints.putAway();
        aids_->strokes.putAway();
        aids_->footage.take(FootageTool::Task::None);
        aids_->sketch.isHeld = aids_->actionLine.isHeld = false;
        workspace_->actions.refresh();
        redraw();
        if (session_->paintsMesh()) {
            session_->perform(Invocation(*findCommand("mesh.done")));
        }
    } else {
        DragArea::keyPressEvent(event);
    }
}

std::optional<Drag> Viewport::press(const Pointer& pointer, Qt::MouseButton button) {
    if (std::optional<Drag> drag = navigator_.navigate(pointer, button); drag || button != Qt::LeftButton) {
        return drag;
    }
    session_->select(session_->selection());
    const View seen = view();
    const Vec2 pixel = toVec2(pointer.at);
    if (!navigator_.shotCamera() && isOnAxisWidget(seen, pixel)) {
        Drag drag = navigator_.turn();
        drag.finish = [this, seen, ball = axisBallAt(seen, pixel)](const Pointer& now) {
            if (ball && !now.moved) { // A second click looks from the other side.
                navigator_.lookFrom(ball->dot(seen.camera().forward()) < -0.999F ? Vec3(-*ball) : *ball);
            }
        };
        return drag;
    }
    for (ViewTool* tool : aids_->tools()) {
        if (std::optional<Drag> drag = tool->press(aimOf(pointer))) {
            return drag;
        }
    }
    if (const std::optional<TrailKey> key = trailKeyAt(pointer.at)) {
        return dragTrailKey(*key);
    }
    const std::optional<Gizmo> shown = gizmo();
    const std::optional<Grip> grip = shown ? shown->gripAt(seen, pixel) : std::nullopt;
    return grip ? dragGizmo(*shown, *grip, pointer) : dragBox();
}

Drag Viewport::dragGizmo(const Gizmo& gizmo, const Grip& grip, const Pointer& pressed) {
    const auto tracker = std::make_shared<MotionTracker>(gizmo, view(), grip, options_->snap);
    showHint(
        uiText("Ctrl: snap · Shift: fine · X, Y or Z: one axis · Type an amount · Escape or right button: cancel"));
    return editDrag(
        *session_,
        [this, tracker, gizmo](const Pointer& pointer) {
            const Motion motion = tracker->follow(pointer);
            litGrip_ = motion.grip;
            showReadout(motion.readout, pointer.at);
            return commandFor(gizmo, motion);
        },
        [this, pressed](bool clicked) {
            readout_->hide();
            litGrip_.reset();
            redraw();
            if (clicked && objectAt(*session_, *options_, view(), toVec2(pressed.at))) {
                select(pressed, {});
            }
        });
}

std::optional<TrailKey> Viewport::trailKeyAt(const QPointF& at) const {
    const std::optional<TrailKey> key = options_->trails ? aids_->trails.keyAt(view(), toVec2(at)) : std::nullopt;
    // A key that lies where the object is now would otherwise take every drag of the gizmo's middle.
    const std::optional<Gizmo> shown = key ? gizmo() : std::nullopt;
    const bool isHere = shown && (std::abs(key->time - session_->time()) < sameTime ||
                                  (key->point - shown->centre).norm() < 12 * view().pixelSizeAt(key->point) ||
                                  (!key->isKey && shown->gripAt(view(), toVec2(at))));
    return isHere ? std::nullopt : key;
}

Drag Viewport::dragTrailKey(const TrailKey& key) {
    const auto tracker = std::make_shared<MotionTracker>(Gizmo{Tool::Move, key.point}, view(), Grip(), options_->snap);
    return editDrag(
        *session_,
        [this, tracker, key](const Pointer& pointer) -> Invocation {
            const Motion motion = tracker->follow(pointer);
            showReadout(motion.readout, pointer.at);
            return DragTrail{key.object, key.point + motion.shift, key.time};
        },
        [this, key](bool clicked) {
            readout_->hide();
            if (clicked) {
                session_->setTime(key.time);
            }
        });
}

void Viewport::grab(Tool tool) {
    follow([this, tool](const Pointer& pointer) -> std::optional<Drag> {
        const std::optional<Gizmo> held = gizmoFor(tool);
        return held ? std::optional(dragGizmo(*held, {}, pointer)) : std::nullopt;
    });
}

Drag Viewport::dragBox() {
    return boxDrag(
        box_, [this] { redraw(); },
        [this](const QRectF& box, const Pointer& pointer) {
            select(pointer, pointer.moved ? std::optional(box) : std::nullopt);
        });
}

void Viewport::select(const Pointer& pointer, const std::optional<QRectF>& box) {
    if (std::ranges::any_of(aids_->tools(), [&](ViewTool* tool) { return tool->select(aimOf(pointer), box); })) {
        return;
    }
    if (box) {
        session_->select(afterBox(session_->selection(), objectsWithin(*session_, *options_, view(), *box), pointer));
        return;
    }
    const ObjectId object = objectAt(*session_, *options_, view(), toVec2(pointer.at));
    session_->selectPoints({});
    session_->select(afterClick(session_->selection(), object, pointer.shift() || pointer.control()));
}

void Viewport::showReadout(const QString& text, const QPointF& at) {
    readout_->setText(text);
    readout_->adjustSize();
    readout_->move(mapToGlobal(at.toPoint() + QPoint(20, 20)));
    readout_->setVisible(!text.isEmpty());
}

QString Viewport::hover(const Pointer& pointer) {
    const View seen = view();
    const std::optional<Gizmo> shown = gizmo();
    QString ofTool;
    for (ViewTool* tool : aids_->tools()) {
        ofTool = ofTool.isEmpty() ? tool->hover(aimOf(pointer)) : ofTool;
    }
    const std::optional<Grip> grip = shown ? shown->gripAt(seen, toVec2(pointer.at)) : std::nullopt;
    const std::optional<Vec3> axis = navigator_.shotCamera() ? std::nullopt : axisBallAt(seen, toVec2(pointer.at));
    if (grip != litGrip_ || axis != litAxis_) {
        litGrip_ = grip;
        litAxis_ = axis;
        redraw();
    }
    if (axis) {
        return uiText("Click: look along this axis · Drag: orbit");
    }
    if (!ofTool.isEmpty() && !(grip && session_->editsMesh())) {
        return ofTool;
    }
    if (trailKeyAt(pointer.at)) {
        return uiText(
            "Drag: bend the trail through here, with no new key · X, Y or Z: one axis · Click: go to this frame");
    }
    if (grip) {
        return uiText("Drag: %1 · Ctrl: snap · Shift: fine", nameOf(shown->tool));
    }
    return uiText("Click or drag a box: select · Shift: add · Middle or Alt+drag: %1 · with Shift: pan · Wheel: zoom")
        .arg(navigator_.shotCamera() && options_->lockCamera ? uiText("move the camera") : uiText("orbit"));
}

void Viewport::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (std::ranges::any_of(aids_->tools(), [&](ViewTool* tool) { return tool->fillMenu(menu, aimOf(pointer)); })) {
        return;
    }
    // A menu about a place on a path leaves its follower selected.
    if (menu.isEmpty()) {
        session_->select(
            afterRightClick(session_->selection(), objectAt(*session_, *options_, view(), toVec2(pointer.at))));
    }
    menu.addSeparator();
    workspace_->actions.fill(*menu.addMenu(uiText("Add")), addCommands());
    workspace_->actions.fillWithEnabled(menu,
                                        QStringList{"-", "view.frameSelection", "view.isolate"} + objectCommands());
}

} // namespace inbetween
