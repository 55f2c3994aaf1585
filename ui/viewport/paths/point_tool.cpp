#include "ui/viewport/paths/point_tool.h"

#include "core/commands/paths.h"
#include "core/commands/transforms.h"
#include "core/commands/values.h"
#include "core/edit/paths/paths.h"
#include "core/edit/values.h"
#include "core/evaluate/queries/picking.h"
#include "core/math/affine.h"
#include "ui/editing/edit_drag.h"
#include "ui/editing/mesh_work.h"
#include "ui/session/display.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/path_strokes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>

#include <utility>

namespace inbetween {
namespace {

std::set<Channel> chosenPoints(const EditorSession& session) {
    return {session.focus().points.begin(), session.focus().points.end()};
}

void drawFacings(Strokes& overlay, const View& view, const Course& course) {
    for (const auto& [distance, rotation] : course.facings) {
        const Vec3 point = course.rail->pointAt(distance).cast<float>();
        const float pixel = view.pixelSizeAt(point);
        Stroke forward = line(point, point + rotation * Vec3(0, 0, -44 * pixel), inkOf(theme::focus), 5);
        forward.toWidth = 1;
        addProjected(overlay, view, forward);
        addProjected(overlay, view, line(point, point + rotation * Vec3(0, 18 * pixel, 0), inkOf(theme::animated), 2));
    }
}

/// Slides a place along the line of sight to where a dial's track passes behind it, since a track may lead away from
/// the plane that the mouse moves in. It starts from where the drag has brought the dial, so it keeps to that stretch.
Vec3 atDepthOfDial(const EditorSession& session, const View& view, const ControlPoint& dial, const Vec3& aimed) {
    const Vec3 sight = view.toViewer(aimed);
    const Affine toOwn = safeInverse(session.frame().find(dial.channel.object)->world);
    Document trial = session.document();
    Vec3 place = aimed;
    // Each round leaves cos² of the error, for the angle between the track and the line of sight.
    for (int round = 0; round < 40; ++round) {
        const std::vector<ControlPoint> points = controlPointsOf(trial, session.request(), dial.channel.object);
        const auto now = std::ranges::find(points, dial.channel, &ControlPoint::channel);
        if (now == points.end()) {
            break;
        }
        const Vec3 before = std::exchange(place, aimed + sight * sight.dot(now->place - aimed));
        if (round > 0 && (place - before).norm() < 1e-4F) {
            break;
        }
        setNumbers(trial, session.context(), dial.channel, dial.valueAt(toOwn * place));
    }
    return place;
}

} // namespace

std::vector<ControlPoint> PointTool::shownPoints() const {
    const PlacedObject* active = session_->frame().find(session_->active());
    if (!active || !options_->shows(*active) || session_->document().object(active->id).locked ||
        session_->focus().work.object) {
        return {};
    }
    std::vector<ControlPoint> points = controlPointsOf(session_->document(), session_->request(), active->id);
    std::erase_if(points, [shown = featureWithHandles(*session_)](const ControlPoint& point) {
        return point.valueAt && point.channel.feature != shown;
    });
    return points;
}

void PointTool::draw(Strokes& overlay, const View& view) const {
    const std::vector<ControlPoint> points = shownPoints();
    if (const PlacedObject* active = session_->frame().find(session_->active()); !points.empty() && active->course) {
        drawFacings(overlay, view, *active->course);
    }
    if (!points.empty() && points.front().valueAt && !session_->frame().find(session_->active())->wires) {
        Strokes lines;
        addWires(lines,
                 wiresOf(session_->document(), session_->request(), session_->active(), points.front().channel.feature),
                 Affine::Identity(), inkOf(theme::focus));
        std::ranges::for_each(lines, [&](const Stroke& stroke) { addProjected(overlay, view, stroke); });
    }
    const auto* path = points.empty() ? nullptr : session_->document().object(session_->active()).find<Path>();
    for (std::size_t index = 0; index < points.size(); ++index) {
        // A B-spline's points lie off the curve, so their order is shown.
        const bool caged = path && path->type == PathType::BSpline && (index > 0 || path->closed);
        if (const ControlPoint& point = points[index]; point.owner || caged) {
            const Vec3& from =
                point.owner ? point.ownerPlace : points[(index + points.size() - 1) % points.size()].place;
            addProjected(overlay, view, line(from, point.place, inkOf(theme::text, 0.6F), 1));
        }
    }
    const std::set<Channel> chosen = chosenPoints(*session_);
    for (const ControlPoint& point : points) {
        const QColor plain = point.owner || point.isDial ? theme::focus.lighter(115) : theme::text;
        addDot(overlay, view, point.place, chosen.contains(point.channel) ? theme::selection : plain,
               (point.owner ? 6.0F : 8.0F) + (lit_ == point.channel ? 3.0F : 0.0F));
    }
}

std::optional<ControlPoint> PointTool::pointAt(const Aim& aim) const {
    std::optional<ControlPoint> found;
    float nearest = 9;
    for (const ControlPoint& point : shownPoints()) {
        if (const std::optional<Vec2> pixel = aim.view.project(point.place);
            pixel && (*pixel - aim.pixel()).norm() < nearest) {
            nearest = (*pixel - aim.pixel()).norm();
            found = point;
        }
    }
    return found;
}

std::optional<double> PointTool::insertionAt(const Aim& aim) const {
    const PlacedObject* active = session_->frame().find(session_->active());
    if (shownPoints().empty() || !active->course || !takesPoints(session_->document().object(active->id)) ||
        pointAt(aim)) {
        return std::nullopt;
    }
    const RailPick pick = pickRail(aim.view, *active->course->rail, aim.pixel());
    return pick.isHit() ? std::optional(pick.distance) : std::nullopt;
}

void PointTool::insert(double distance) {
    session_->perform(InsertPoint{static_cast<float>(distance)});
}

std::optional<Drag> PointTool::press(const Aim& aim) {
    const std::optional<ControlPoint> point = pointAt(aim);
    if (!point) {
        return std::nullopt;
    }
    if (point->isDial) {
        session_->selectPoints({});
        return dragDial(*point, aim);
    }
    Points chosen = session_->focus().points;
    const bool wasChosen = std::erase(chosen, point->channel) > 0;
    if (aim.pointer.shift() && wasChosen) {
        session_->selectPoints(chosen);
        return Drag();
    }
    chosen.resize(wasChosen || aim.pointer.shift() ? chosen.size() : 0);
    chosen.push_back(point->channel);
    session_->selectPoints(chosen);
    return dragPoint(*point, aim);
}

Drag PointTool::dragDial(const ControlPoint& dial, const Aim& aim) {
    const Vec3 normal =
        (normalMatrix(session_->frame().find(dial.channel.object)->world.linear()) * dial.normal).normalized();
    const bool inPlane = std::abs(normal.dot(aim.view.toViewer(dial.place))) > 0.05F;
    const Gizmo held{Tool::Move, dial.place,
                     inPlane ? turnBetween(Vec3::UnitY(), normal).toRotationMatrix() : Mat3::Identity()};
    const auto tracker =
        std::make_shared<MotionTracker>(held, aim.view, inPlane ? Grip{Grip::Kind::Plane, 1} : Grip(), false);
    const QString label = channelLabel(session_->document(), dial.channel);
    const Property& property = *session_->document().findProperty(dial.channel);
    const Affine toOwn = safeInverse(session_->frame().find(dial.channel.object)->world);
    const auto editFor = [=, this, &property](const Pointer& pointer) -> Invocation {
        const Vec3 aimed = dial.place + tracker->follow(pointer).shift;
        Vec4 numbers =
            dial.valueAt(toOwn * (inPlane || pointer.axis ? aimed : atDepthOfDial(*session_, aim.view, dial, aimed)));
        if (const std::optional<double> typed = pointer.amount()) {
            numbers[0] = static_cast<float>(*typed / property.displayFactor());
        }
        aim.showReadout(label + " " + shortNumber(property.clamped(numbers)[0] * property.displayFactor(), 2) +
                            formatOf(property).unit,
                        pointer.at);
        return {SetValue{{{dial.channel}}, numbers}, uiText("Change %1", label).toStdString()};
    };
    return editDrag(*session_, editFor, [aim](bool) { aim.showReadout({}, {}); });
}

Drag PointTool::dragPoint(const ControlPoint& point, const Aim& aim) {
    // Seen from above, a point of a path that lies down keeps its height.
    const Vec3 extent = worldBounds(*session_->frame().find(point.channel.object)).sizes();
    const bool level = !point.valueAt && extent.y() <= std::max(extent.x(), extent.z()) &&
                       std::abs(aim.view.toViewer(point.place).y()) > 0.2F;
    const auto tracker = std::make_shared<MotionTracker>(Gizmo{Tool::Move, point.place}, aim.view,
                                                         level ? Grip{Grip::Kind::Plane, 1} : Grip(), options_->snap);
    const auto* route = session_->document().object(point.channel.object).find<SurfaceRoute>();
    const auto editFor = [this, tracker, point, aim,
                          mesh = route ? route->mesh : ObjectId()](Pointer pointer) -> Invocation {
        const bool breaks = point.owner && pointer.control();
        pointer.modifiers.setFlag(Qt::ControlModifier, pointer.control() && !breaks);
        Motion motion = tracker->follow(pointer);
        const Ray ray = aim.view.rayAt(toVec2(pointer.at));
        if (const auto hit =
                pickSurface(session_->frame(), ray, [mesh](const PlacedObject& object) { return object.id == mesh; })) {
            motion.shift = ray.at(hit->distance) - point.place;
        } else {
            aim.showReadout(motion.readout, pointer.at);
        }
        return {MoveSelection{motion.shift, {}, breaks},
                point.owner ? translate("Move handle") : translate("Move points")};
    };
    return editDrag(*session_, editFor, [this, aim, point](bool clicked) {
        aim.showReadout({}, {});
        if (clicked && !aim.pointer.shift()) {
            session_->selectPoints({point.channel});
        }
    });
}

bool PointTool::select(const Aim& aim, const std::optional<QRectF>& box) {
    if (!box) {
        return false;
    }
    std::set<Channel> chosen =
        aim.pointer.shift() || aim.pointer.control() ? chosenPoints(*session_) : std::set<Channel>();
    bool any = false;
    for (const ControlPoint& point : shownPoints()) {
        if (const std::optional<Vec2> pixel = aim.view.project(point.place);
            pixel && !point.owner && !point.isDial && box->contains(pixel->x(), pixel->y())) {
            any = true;
            chosen.erase(point.channel);
            if (!aim.pointer.control()) {
                chosen.insert(point.channel);
            }
        }
    }
    session_->selectPoints({chosen.begin(), chosen.end()});
    return any;
}

QString PointTool::hover(const Aim& aim) {
    const std::optional<ControlPoint> point = pointAt(aim);
    if (const auto lit = point ? std::optional(point->channel) : std::nullopt; std::exchange(lit_, lit) != lit) {
        redraw_();
    }
    if (point && point->valueAt) {
        return uiText(point->isDial
                          ? translatable("Drag: change %1 · Type an amount")
                          : translatable("Drag: change %1 · X, Y or Z: one axis · Shift+click or box: select more"),
                      channelLabel(session_->document(), point->channel));
    }
    if (point) {
        return point->owner ? uiText("Drag: move the handle · Ctrl: leave its opposite alone")
                            : uiText("Drag: move the point · Y: up and down · Shift+click: add to the selection");
    }
    return insertionAt(aim) ? uiText("Double-click: insert a point · Right-click: pin a follower here") : QString();
}

bool PointTool::doubleClick(const Aim& aim) {
    const std::optional<double> distance = insertionAt(aim);
    if (distance) {
        insert(*distance);
    }
    return distance.has_value();
}

bool PointTool::fillMenu(QMenu& menu, const Aim& aim) {
    if (const std::optional<double> distance = insertionAt(aim)) {
        menu.addAction(uiText("Insert point here"), [this, distance] { insert(*distance); });
    }
    const std::optional<ControlPoint> point = pointAt(aim);
    if (point) {
        session_->selectPoints(chosenPoints(*session_).contains(point->channel) ? session_->focus().points
                                                                                : Points{point->channel});
        workspace_->actions.fillWithEnabled(menu,
                                            {"-", "key.set", "edit.delete", "-", "point.", "-", "Smooth>smoothPath."});
    }
    return point.has_value();
}

std::optional<Gizmo> gizmoForPoints(const EditorSession& session, Tool tool, GizmoAxes axes) {
    Box box;
    const std::set<Channel> chosen = chosenPoints(session);
    for (const ControlPoint& point : controlPointsOf(session.document(), session.request(), session.active())) {
        if (chosen.contains(point.channel)) {
            box.extend(point.place);
        }
    }
    if (box.isEmpty() || tool == Tool::Select || tool == Tool::Pivot) {
        return std::nullopt;
    }
    const Quat own = decompose(session.frame().find(session.active())->world).rotation;
    return Gizmo{tool, box.center(), axes == GizmoAxes::World ? Mat3::Identity() : own.toRotationMatrix()};
}

} // namespace inbetween
