#include "ui/viewport/viewport.h"

#include "core/edit/transforms.h"
#include "core/evaluate/picking.h"
#include "core/features/scene.h"
#include "ui/state/edit_drag.h"
#include "ui/state/selecting.h"
#include "ui/viewport/bearings.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/viewport/glyphs.h"
#include "ui/viewport/object_tool.h"
#include "ui/viewport/scene_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QLabel>
#include <QMenu>

#include <utility>

namespace inbetween {
namespace {

/// To the surface in the middle of a camera's picture.
std::optional<float> distanceSeen(const Frame& frame, const PlacedCamera& camera) {
    const auto seen = pickSurface(frame, camera.rayThrough(Vec2::Zero(), 1),
                                  [](const PlacedObject& object) { return object.visible; });
    return seen ? std::optional(seen->distance) : std::nullopt;
}

} // namespace

Viewport::Viewport(Workspace& workspace, const ViewOptions& options, MotionGuides& guides)
    : workspace_(&workspace), session_(&workspace.session), options_(&options), guides_(&guides),
      canvas_(new Canvas([this] { return compose(); })), readout_(plainLabel({}, "readout")) {
    setObjectName("viewport");
    setMinimumSize(160, 120);
    QWidget* container = createWindowContainer(canvas_);
    container->setAttribute(Qt::WA_TransparentForMouseEvents);
    container->setFocusPolicy(Qt::NoFocus);
    container->setAcceptDrops(false);
    inColumn({container}, this);
    readout_->setParent(this, Qt::ToolTip | Qt::WindowTransparentForInput);
    session_->watch(this, sceneChanges | Change::Objects | Change::Layer, [this] { redraw(); });
}

void Viewport::redraw() {
    canvas_->requestUpdate();
}

std::size_t Viewport::framesDrawn() const {
    return canvas_->framesDrawn();
}

const PlacedCamera* Viewport::shotCamera() const {
    return throughCamera_ ? session_->frame().activeCamera() : nullptr;
}

View Viewport::view() const {
    const PlacedCamera* camera = shotCamera();
    return camera ? viewThrough(*camera, outputOf(session_->document()).aspect(), size())
                  : View(orbit_.camera(), size());
}

Orbit Viewport::currentOrbit() const {
    const PlacedCamera* camera = shotCamera();
    return camera ? Orbit::behind(*camera, distanceSeen(session_->frame(), *camera).value_or(orbit_.distance)) : orbit_;
}

std::optional<Gizmo> Viewport::gizmo() const {
    const PlacedCamera* camera = shotCamera();
    return camera && camera->id == session_->active() ? std::nullopt
                                                      : gizmoForSelection(*session_, options_->tool, options_->axes);
}

Drawing Viewport::compose() const {
    const View seen = view();
    const PlacedCamera* camera = shotCamera();
    Drawing drawing = drawScene(*session_, *options_, seen);
    guides_->onionSkins.draw(drawing, *options_, seen);
    if (options_->trails) {
        guides_->trails.draw(drawing.overlay, seen);
    }
    if (camera) {
        addPictureFrame(drawing.overlay, seen, outputOf(session_->document()).aspect());
    } else {
        drawing.inScene = options_->grid ? gridStrokes(seen, orbit_.target) : Strokes();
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

void Viewport::lookFrom(const std::optional<Vec3>& direction) {
    throughCamera_ = false;
    orbit_.orthographic = direction.has_value();
    orbit_.rotation = Orbit().rotation;
    if (direction) {
        orbit_.rotation = lookRotation(-*direction, direction->y() == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -direction->y()));
    }
    redraw();
    workspace_->commands.refresh();
}

void Viewport::lookThroughCamera() {
    throughCamera_ = true;
    redraw();
}

void Viewport::frameBox(const Box& box) {
    throughCamera_ = false;
    orbit_.frame(box, view().aspect());
    redraw();
}

void Viewport::standBesideCamera() {
    const PlacedCamera* camera = session_->frame().activeCamera();
    const std::optional<float> distance = camera ? distanceSeen(session_->frame(), *camera) : std::nullopt;
    if (distance && camera->lens.isPerspective()) {
        orbit_ = Orbit::behind(*camera, *distance);
        orbit_.turn({-30, 20});
        redraw();
    }
}

Drag Viewport::steer(const Steering& steering) {
    const auto steered = [steering, start = currentOrbit()](const Pointer& pointer) {
        Orbit orbit = start;
        steering(orbit, pointer);
        return orbit;
    };
    if (const PlacedCamera* camera = shotCamera()) {
        return editDrag(*session_, "Move camera", [steered, id = camera->id](const Pointer& pointer) -> Edit {
            return [id, world = steered(pointer).camera().world](Draft& draft) {
                placeObject(draft.document, draft.context, id, world);
            };
        });
    }
    const auto show = [this](const Orbit& orbit) {
        if (std::exchange(orbit_, orbit).orthographic != orbit.orthographic) {
            workspace_->commands.refresh();
        }
        redraw();
    };
    return {[=](const Pointer& pointer) { show(steered(pointer)); }, {}, [show, start = orbit_] { show(start); }};
}

std::optional<Drag> Viewport::navigate(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::MiddleButton && !pointer.alt()) {
        return std::nullopt;
    }
    if (pointer.control() || button == Qt::RightButton) {
        return steer([](Orbit& orbit, const Pointer& now) {
            orbit.zoom(std::exp(static_cast<float>(now.travel().y() - now.travel().x()) / 200), orbit.target);
        });
    }
    if (pointer.shift() || (button == Qt::MiddleButton && pointer.alt())) {
        return steer([seen = view()](Orbit& orbit, const Pointer& now) { orbit.pan(toVec2(now.travel()), seen); });
    }
    return steer([](Orbit& orbit, const Pointer& now) { orbit.turn(toVec2(now.travel())); });
}

void Viewport::scroll(const Pointer& pointer, const QPointF& notches) {
    const Drag step = steer([seen = view(), notches](Orbit& orbit, const Pointer& now) {
        const auto under = seen.onPlane(toVec2(now.at), orbit.target, seen.camera().forward());
        orbit.zoom(std::pow(0.85F, static_cast<float>(notches.y())), under.value_or(orbit.target));
    });
    step.move(pointer);
    if (step.finish) {
        step.finish(pointer);
    }
}

std::optional<Drag> Viewport::press(const Pointer& pointer, Qt::MouseButton button) {
    if (std::optional<Drag> drag = navigate(pointer, button); drag || button != Qt::LeftButton) {
        return drag;
    }
    session_->select(session_->selection());
    const View seen = view();
    const Vec2 pixel = toVec2(pointer.at);
    if (!shotCamera() && isOnAxisWidget(seen, pixel)) {
        Drag drag = steer([](Orbit& orbit, const Pointer& now) { orbit.turn(toVec2(now.travel())); });
        drag.finish = [this, seen, ball = axisBallAt(seen, pixel)](const Pointer& now) {
            if (ball && !now.moved) { // A second click looks from the other side.
                lookFrom(ball->dot(seen.camera().forward()) < -0.999F ? Vec3(-*ball) : *ball);
            }
        };
        return drag;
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
    showHint("Ctrl: snap · Shift: fine · X, Y or Z: one axis · Type an amount · Escape or right button: cancel");
    return editDrag(
        *session_, nameOf(gizmo.tool),
        [this, tracker, gizmo](const Pointer& pointer) {
            const Motion motion = tracker->follow(pointer);
            litGrip_ = motion.grip;
            showReadout(motion.readout, pointer.at);
            return editOfMotion(gizmo, options_->axes, motion);
        },
        [this, pressed](bool clicked) {
            readout_->hide();
            litGrip_.reset();
            redraw();
            if (clicked && objectAt(*session_, *options_, view(), toVec2(pressed.at))) {
                click(pressed);
            }
        });
}

std::optional<TrailKey> Viewport::trailKeyAt(const QPointF& at) const {
    const std::optional<TrailKey> key = options_->trails ? guides_->trails.keyAt(view(), toVec2(at)) : std::nullopt;
    return key && gizmo() && std::abs(key->time - session_->time()) < sameTime ? std::nullopt : key;
}

Drag Viewport::dragTrailKey(const TrailKey& key) {
    const auto tracker = std::make_shared<MotionTracker>(Gizmo{Tool::Move, key.point}, view(), Grip(), options_->snap);
    return editDrag(
        *session_, "Move trail key",
        [this, tracker, key](const Pointer& pointer) -> Edit {
            const Motion motion = tracker->follow(pointer);
            showReadout(motion.readout, pointer.at);
            return [key, shift = motion.shift](Draft& draft) {
                EditContext then = draft.context.at(key.time);
                then.autoKey = true;
                moveObjects(draft.document, then, {&key.object, 1}, shift);
            };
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
        const std::optional<Gizmo> held = gizmoForSelection(*session_, tool, options_->axes);
        return held ? std::optional(dragGizmo(*held, {}, pointer)) : std::nullopt;
    });
}

Drag Viewport::dragBox() {
    return boxDrag(
        box_, [this] { redraw(); },
        [this](const QRectF& box, const Pointer& pointer) {
            if (pointer.moved) {
                session_->select(
                    afterBox(session_->selection(), objectsWithin(*session_, *options_, view(), box), pointer));
            } else {
                click(pointer);
            }
        });
}

void Viewport::click(const Pointer& pointer) {
    const ObjectId object = objectAt(*session_, *options_, view(), toVec2(pointer.at));
    session_->select(afterClick(session_->selection(), object, pointer.shift() || pointer.control()));
}

void Viewport::showReadout(const QString& text, const QPointF& at) {
    readout_->setText(text);
    readout_->adjustSize();
    readout_->move(mapToGlobal(at.toPoint() + QPoint(20, 20)));
    readout_->show();
}

QString Viewport::hover(const Pointer& pointer) {
    const View seen = view();
    const std::optional<Gizmo> shown = gizmo();
    const std::optional<Grip> grip = shown ? shown->gripAt(seen, toVec2(pointer.at)) : std::nullopt;
    const std::optional<Vec3> axis = shotCamera() ? std::nullopt : axisBallAt(seen, toVec2(pointer.at));
    if (grip != litGrip_ || axis != litAxis_) {
        litGrip_ = grip;
        litAxis_ = axis;
        redraw();
    }
    if (axis) {
        return "Click: look along this axis · Drag: orbit";
    }
    if (trailKeyAt(pointer.at)) {
        return "Drag: move this key · X, Y or Z: one axis · Click: go to it";
    }
    if (grip) {
        return "Drag: " + nameOf(shown->tool).toLower() + " · Ctrl: snap · Shift: fine";
    }
    return QString("Click or drag a box: select · Shift: add · Middle or Alt+drag: %1 · with Shift: pan · Wheel: zoom")
        .arg(shotCamera() ? "move the camera" : "orbit");
}

void Viewport::fillMenu(QMenu& menu, const Pointer& pointer) {
    const ObjectId object = objectAt(*session_, *options_, view(), toVec2(pointer.at));
    session_->select(afterRightClick(session_->selection(), object));
    workspace_->commands.fill(*menu.addMenu("Add"), addCommands());
    workspace_->commands.fillWithEnabled(menu,
                                         QStringList{"-", "view.frameSelection", "view.isolate"} + objectCommands());
}

} // namespace inbetween
