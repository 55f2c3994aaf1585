#include "ui/viewport/view/navigator.h"

#include "core/commands/transforms.h"
#include "core/evaluate/queries/picking.h"
#include "core/math/affine.h"
#include "ui/editing/edit_drag.h"
#include "ui/state/preferences.h"
#include "ui/viewport/view/flight.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

/// To the surface in the middle of a camera's picture.
std::optional<float> distanceSeen(const Frame& frame, const PlacedCamera& camera) {
    const auto seen = pickSurface(frame, camera.rayThrough(Vec2::Zero(), 1),
                                  [](const PlacedObject& object) { return object.visible; });
    return seen ? std::optional(seen->distance) : std::nullopt;
}

} // namespace

const PlacedCamera* Navigator::shotCamera() const {
    return throughCamera_ ? session_->frame().activeCamera() : nullptr;
}

View Navigator::view() const {
    const PlacedCamera* camera = shotCamera();
    return camera ? viewThrough(*camera, outputOf(session_->document()).aspect(), widget_->size(),
                                isOverPlate() ? loupe_ : Loupe())
                  : View(orbit_.camera(), widget_->size());
}

Orbit Navigator::currentOrbit() const {
    const PlacedCamera* camera = shotCamera();
    return camera ? Orbit::behind(*camera, distanceSeen(session_->frame(), *camera).value_or(orbit_.distance)) : orbit_;
}

Affine Navigator::viewpoint() const {
    Orbit orbit = currentOrbit();
    orbit.orthographic = false;
    return orbit.camera().world;
}

void Navigator::lookFrom(const std::optional<Vec3>& direction) {
    throughCamera_ = false;
    orbit_.orthographic = direction.has_value();
    orbit_.rotation = Orbit().rotation;
    if (direction) {
        orbit_.rotation = lookRotation(-*direction, direction->y() == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -direction->y()));
    }
    redraw_();
    workspace_->actions.refresh();
}

void Navigator::lookThroughCamera(bool stay) {
    loupe_ = std::exchange(throughCamera_, true) ? loupe_ : Loupe();
    stays_ = stay;
    redraw_();
}

void Navigator::lookAs(const Orbit& orbit, bool throughCamera) {
    orbit_ = orbit;
    throughCamera_ = throughCamera;
    redraw_();
    workspace_->actions.refresh();
}

void Navigator::frameBox(const Box& box) {
    throughCamera_ = false;
    orbit_.frame(box, view().aspect());
    redraw_();
}

void Navigator::surveyShot() {
    Box paths;
    for (const PlacedObject& object : session_->frame().objects) {
        paths.extend(object.course ? worldBounds(object) : Box());
    }
    if (!paths.isEmpty()) {
        orbit_.turn({40, 55});
        frameBox(paths);
        orbit_.zoom(0.7F, orbit_.target);
        return;
    }
    const PlacedCamera* camera = session_->frame().activeCamera();
    const std::optional<float> distance = camera ? distanceSeen(session_->frame(), *camera) : std::nullopt;
    if (distance && camera->lens.isPerspective()) {
        orbit_ = Orbit::behind(*camera, *distance);
        orbit_.turn({-30, 20});
        redraw_();
    }
}

Drag Navigator::steer(const Steering& steering, bool movesCamera) {
    const auto steered = [steering, start = currentOrbit()](const Pointer& pointer) {
        Orbit orbit = start;
        steering(orbit, pointer);
        return orbit;
    };
    const PlacedCamera* camera = shotCamera();
    if (camera && movesCamera) {
        Drag drag = editDrag(*session_, [steered, id = camera->id](const Pointer& pointer) -> Invocation {
            const Affine world = steered(pointer).camera().world;
            return {PlaceObject{id, world.translation(), decompose(world).rotation}, translate("Move camera")};
        });
        drag.isEndless = true;
        return drag;
    }
    if (camera && stays_) {
        return {[this](const Pointer&) {
            emit session_->noticed(uiText("Lock the camera to the view to move it from here."));
        }};
    }
    const auto show = [this](const Orbit& orbit, bool through) {
        const bool sameKind = std::exchange(orbit_, orbit).orthographic == orbit.orthographic;
        if (std::exchange(throughCamera_, through) != through || !sameKind) {
            workspace_->actions.refresh();
        }
        redraw_();
    };
    return {[=, this](const Pointer& pointer) { show(steered(pointer), stays_); },
            {},
            [show, start = orbit_, through = throughCamera_] { show(start, through); },
            true};
}

void Navigator::setLoupe(const Loupe& loupe) {
    const Vec2 reach = (loupe.scale - 1) * Vec2(widget_->width(), widget_->height()) / 2;
    loupe_ = {loupe.scale, loupe.shift.cwiseMax(-reach).cwiseMin(reach)};
    redraw_();
}

Drag Navigator::turn() {
    return steer([speed = Preferences().orbitSpeed](Orbit& orbit,
                                                    const Pointer& now) { orbit.turn(speed * toVec2(now.travel())); },
                 options_->lockCamera);
}

std::optional<Drag> Navigator::navigate(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::MiddleButton && !pointer.alt()) {
        return std::nullopt;
    }
    if (isOverPlate() && loupe_.scale > 1) {
        return Drag{[this, start = loupe_](const Pointer& now) {
            setLoupe({start.scale, start.shift + toVec2(now.travel())});
        }};
    }
    if (pointer.control() || button == Qt::RightButton) {
        return steer(
            [](Orbit& orbit, const Pointer& now) {
                orbit.zoom(std::exp(static_cast<float>(now.travel().y() - now.travel().x()) / 200), orbit.target);
            },
            options_->lockCamera);
    }
    const bool isMiddle = button == Qt::MiddleButton;
    if (pointer.shift() != (isMiddle && Preferences().middleButtonPans) || (isMiddle && pointer.alt())) {
        return steer([seen = view()](Orbit& orbit, const Pointer& now) { orbit.pan(toVec2(now.travel()), seen); },
                     options_->lockCamera);
    }
    return turn();
}

void Navigator::zoom(const Pointer& pointer, double notches) {
    if (isOverPlate()) {
        const auto steps = static_cast<float>(Preferences().invertsZoom ? -notches : notches);
        const float scale = std::clamp(loupe_.scale * std::pow(1.25F, steps), 1.0F, 32.0F);
        const Vec2 fixed = toVec2(pointer.at) - view().size() / 2;
        setLoupe({scale, fixed + (loupe_.shift - fixed) * (scale / loupe_.scale)});
        return;
    }
    const auto toCursor = [seen = view(), notches, liked = Preferences()](Orbit& orbit, const Pointer& now) {
        const auto under = seen.onPlane(toVec2(now.at), orbit.target, seen.camera().forward());
        orbit.zoom(std::pow(0.85F, static_cast<float>(liked.invertsZoom ? -notches : notches)),
                   under && liked.zoomsToCursor ? *under : orbit.target);
    };
    const Drag step = steer(toCursor, options_->lockCamera);
    step.move(pointer);
    if (step.finish) {
        step.finish(pointer);
    }
}

void Navigator::fly() {
    const auto flown = std::make_shared<Orbit>(currentOrbit());
    const Drag drag = steer([flown](Orbit& orbit, const Pointer&) { orbit = *flown; }, true);
    const auto show = [flown, drag](const Orbit& orbit) {
        *flown = orbit;
        drag.move({});
    };
    new Flight(*widget_, *flown, show, [this, drag](bool kept) {
        emit session_->noticed({});
        if (!kept) {
            drag.cancel();
        } else if (drag.finish) {
            drag.finish({});
        }
    });
    emit session_->noticed(
        uiText("W A S D: fly · Q E: down, up · Mouse: look · Wheel or Shift: speed · Click: land · Escape: go back"));
}

} // namespace inbetween
