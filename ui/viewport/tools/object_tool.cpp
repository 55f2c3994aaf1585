#include "ui/viewport/tools/object_tool.h"

#include "core/edit/characters/body_picking.h"
#include "core/edit/transforms.h"
#include "core/evaluate/queries/picking.h"
#include "core/features/rig/control.h"
#include "core/features/scene/scene.h"
#include "core/math/affine.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/path_strokes.h"
#include "ui/widgets/text.h"

#include <QRectF>

namespace inbetween {
namespace {

bool canPick(const EditorSession& session, const ViewOptions& options, const View& view, const PlacedObject& object) {
    return options.shows(object) && (object.wireColour || options.pickable.at(static_cast<std::size_t>(object.kind))) &&
           (!view.camera().id || object.kind != ObjectKind::Camera) && !session.document().object(object.id).locked;
}

Glyphs pickableGlyphs(const EditorSession& session, const ViewOptions& options, const View& view) {
    return glyphsOf(session.frame(), view, outputOf(session.document()).aspect(), [&](const PlacedObject& object) {
        return canPick(session, options, view, object) ? std::optional(Vec4(Vec4::Ones())) : std::nullopt;
    });
}

/// While controls show, a rigged body stands for the one that moves it there.
ObjectId controlOrObject(const EditorSession& session, const ViewOptions& options, ObjectId object, const Vec3& place) {
    const ObjectId id =
        options.controls ? controlOfFlesh(session.document(), session.frame(), object, place) : ObjectId();
    const PlacedObject* control = session.frame().find(id);
    return control && options.shows(*control) && !session.document().object(id).locked ? id : object;
}

} // namespace

std::optional<Gizmo> gizmoForSelection(const EditorSession& session, Tool tool, GizmoAxes axes) {
    const PlacedObject* active = nullptr;
    Box pivots;
    for (const ObjectId id : session.selection()) {
        if (const PlacedObject* object = session.frame().find(id); object && !session.document().object(id).locked) {
            active = object;
            pivots.extend(object->pivot);
        }
    }
    if (!active || tool == Tool::Select) {
        return std::nullopt;
    }
    // A control that cannot do what the tool does is given the gizmo for what it can.
    if (const auto* control =
            session.mode().pose == Pose::Posed ? session.document().object(active->id).find<Control>() : nullptr) {
        const std::array<bool, 5> allowed{false, control->moves, control->turns, control->scales, false};
        const auto* first = std::ranges::find(allowed, true);
        if (first == allowed.end()) {
            return std::nullopt;
        }
        tool = allowed.at(static_cast<std::size_t>(tool)) ? tool : static_cast<Tool>(first - allowed.begin());
    }
    const bool bends = active->kind == ObjectKind::Joint || session.document().object(active->id).find<RigControl>();
    Gizmo gizmo{tool, bends ? active->pivot : Vec3(pivots.center())};
    if (tool == Tool::Rotate && axes == GizmoAxes::Gimbal &&
        session.document().object(active->id).find<Transform>()->usesEuler()) {
        gizmo.axes = gimbalAxes(session.document(), session.request(), active->id);
    } else if (axes != GizmoAxes::World || tool == Tool::Scale) { // Scale has only the object's own axes.
        gizmo.axes = decompose(active->world).rotation.toRotationMatrix();
    }
    return gizmo;
}

QString nameOf(Tool tool) {
    return std::array{uiText("Select"), uiText("Move"),       uiText("Rotate"),
                      uiText("Scale"),  uiText("Move pivot"), uiText("Drag pose")}
        .at(static_cast<std::size_t>(tool));
}

ObjectId objectAt(const EditorSession& session, const ViewOptions& options, const View& view, const Vec2& pixel) {
    const Glyphs glyphs = pickableGlyphs(session, options, view);
    ObjectId found;
    float nearest = 4;
    for (std::size_t index = 0; index < glyphs.strokes.size(); ++index) {
        if (const float distance = distanceTo(glyphs.strokes[index], pixel); distance < nearest) {
            nearest = distance;
            found = glyphs.owners[index];
        }
    }
    const auto surfaceAt = [&](const Vec2& at) {
        return pickSurface(session.frame(), view.rayAt(at),
                           [&](const PlacedObject& object) { return canPick(session, options, view, object); });
    };
    const std::optional<SurfacePick> hit = surfaceAt(pixel);
    const ObjectId surface =
        hit ? controlOrObject(session, options, hit->object, view.rayAt(pixel).at(hit->distance)) : ObjectId();
    if (const PlacedObject* path = session.frame().find(found); hit && path && path->course) {
        // A path does not get in the way of what rides on it.
        const Rail& rail = *path->course->rail;
        const Vec3 point = rail.pointAt(pickRail(view, rail, pixel).distance).cast<float>();
        const Vec2 shown = view.project(point).value_or(pixel);
        const std::optional<SurfacePick> cover = surfaceAt(shown);
        const bool hidden =
            cover && (point - view.rayAt(shown).origin).norm() > cover->distance + 3 * view.pixelSizeAt(point);
        return hidden ? surface : found;
    }
    if (const PlacedObject* lattice = session.frame().find(found);
        hit && lattice && lattice->kind != ObjectKind::Joint && lattice->wires) {
        // Nor do the wires of a lattice that pass behind a surface.
        Strokes wires;
        addWires(wires, *lattice->wires, lattice->world, {});
        const Ray ray = view.rayAt(pixel);
        const bool inFront = std::ranges::any_of(wires, [&](const Stroke& wire) {
            const std::optional<Stroke> shown = view.project(wire);
            return shown && distanceTo(*shown, pixel) < 4 &&
                   (pointNearest(wire, ray) - ray.origin).norm() < hit->distance;
        });
        return inFront ? found : surface;
    }
    if (found || hit) {
        return found ? found : surface;
    }
    // A point cloud, or something very thin, is met by no ray.
    const ObjectIds near = objectsWithin(session, options, view, QRectF(pixel.x() - 3, pixel.y() - 3, 6, 6));
    return near.empty() ? ObjectId() : near.front();
}

ObjectIds objectsWithin(const EditorSession& session, const ViewOptions& options, const View& view, const QRectF& box) {
    const Eigen::AlignedBox2f rectangle(view.normalised(toVec2(box.bottomLeft())),
                                        view.normalised(toVec2(box.topRight())));
    std::set<ObjectId> found;
    for (const PlacedObject& object : session.frame().objects) {
        if (object.geometry && canPick(session, options, view, object) &&
            controlOrObject(session, options, object.id, object.pivot) == object.id &&
            showsWithin(object, view.viewProjection(), rectangle)) {
            found.insert(object.id);
        }
    }
    const Glyphs glyphs = pickableGlyphs(session, options, view);
    for (std::size_t index = 0; index < glyphs.strokes.size(); ++index) {
        const Stroke& stroke = glyphs.strokes[index];
        if (const Vec3 middle = (stroke.from + stroke.to) / 2; box.contains(middle.x(), middle.y())) {
            found.insert(glyphs.owners[index]);
        }
    }
    return {found.begin(), found.end()};
}

} // namespace inbetween
