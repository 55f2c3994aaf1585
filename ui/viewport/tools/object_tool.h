#pragma once

#include "ui/session/editor_session.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/view_options.h"

namespace inbetween {

// What the gizmo and the mouse do to whole objects and bones.

/// Nothing when no selected object can be moved.
std::optional<Gizmo> gizmoForSelection(const EditorSession& session, Tool tool, GizmoAxes axes);
QString nameOf(Tool tool);

/// A bone, camera, light or empty near the pixel, or else the mesh under it, or else the null id.
ObjectId objectAt(const EditorSession& session, const ViewOptions& options, const View& view, const Vec2& pixel);
ObjectIds objectsWithin(const EditorSession& session, const ViewOptions& options, const View& view, const QRectF& box);

} // namespace inbetween
