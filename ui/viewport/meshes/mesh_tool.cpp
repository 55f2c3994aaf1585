#include "ui/viewport/meshes/mesh_tool.h"

#include "core/geometry/normals.h"
#include "core/math/affine.h"
#include "ui/widgets/text.h"

namespace inbetween {

PartPicker MeshTool::pickerFor(const View& view) const {
    return {object(), view, options_->xray || options_->shading == Shading::Wireframe};
}

QString MeshTool::hover(const Aim&) {
    return session_->editsMesh()
               ? uiText("Click or drag a box: select · Shift: add · Ctrl: take away · Double-click: a loop "
                        "· Right-click: tools · Tab: done")
               : "";
}

bool MeshTool::select(const Aim& aim, const std::optional<QRectF>& box) {
    if (!session_->editsMesh()) {
        return false;
    }
    const MeshSelection& now = *session_->focus().parts;
    const MeshSelection picked =
        box ? pickerFor(aim.view).within(*box, now.kind) : pickerFor(aim.view).at(aim.pixel(), now.kind);
    const bool adds = !aim.pointer.control() && (box || !holdsAll(now, picked));
    session_->selectParts(aim.pointer.shift() || aim.pointer.control() ? combined(*object().cage(), now, picked, adds)
                                                                       : picked);
    return true;
}

bool MeshTool::doubleClick(const Aim& aim) {
    const std::optional<Edge> edge = session_->editsMesh() ? pickerFor(aim.view).edgeAt(aim.pixel()) : std::nullopt;
    if (edge) {
        const MeshSelection& now = *session_->focus().parts;
        const MeshSelection loop = loopThrough(*object().cage(), *edge, now.kind);
        session_->selectParts(aim.pointer.shift() || aim.pointer.control()
                                  ? combined(*object().cage(), now, loop, !aim.pointer.control())
                                  : loop);
    }
    return edge.has_value();
}

bool MeshTool::fillMenu(QMenu& menu, const Aim& aim) {
    if (!session_->editsMesh()) {
        return false;
    }
    if (session_->focus().parts->points.empty()) {
        select(aim, {});
    }
    workspace_->actions.fillWithEnabled(menu, meshEditCommands());
    return true;
}

std::optional<Gizmo> MeshTool::gizmo(Tool tool) const {
    const MeshSelection& parts = *session_->focus().parts;
    if (!session_->editsMesh() || parts.points.empty() || tool == Tool::Select || tool == Tool::Pivot) {
        return std::nullopt;
    }
    const PlacedObject& placed = object();
    Box box;
    std::ranges::for_each(parts.points, [&](Index point) { box.extend(placed.cage()->points[point]); });
    Gizmo made{tool, placed.world * box.center()};
    if (options_->axes != GizmoAxes::World) {
        // With faces, Y is their normal.
        Vec3 normal = Vec3::Zero();
        std::ranges::for_each(parts.faces,
                              [&](Index face) { normal += areaNormal(*placed.cage(), face).normalized(); });
        const Quat tilt = normal.isZero(1e-3F) ? Quat::Identity() : turnBetween(Vec3::UnitY(), normal);
        made.axes = (decompose(placed.world).rotation * tilt).toRotationMatrix();
    }
    return made;
}

std::vector<SnapSurface> MeshTool::snapSurfaces() const {
    std::vector<SnapSurface> surfaces;
    for (const PlacedObject& other : session_->frame().objects) {
        if (options_->snapToSurface && other.mesh() && other.id != session_->active() && !other.guide &&
            options_->shows(other)) {
            surfaces.emplace_back(other);
        }
    }
    return surfaces;
}

} // namespace inbetween
