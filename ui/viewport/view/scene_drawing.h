#pragma once

#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"

namespace inbetween {

/// The session's frame as a view shows it, before any tool has added to the overlay.
Drawing drawScene(const EditorSession& session, const ViewOptions& options, const View& view);

/// The view through a camera, widened so that the whole rendered picture fits in the widget.
View viewThrough(PlacedCamera camera, float outputAspect, const QSizeF& size);
/// Dims what lies outside the rendered picture of that view. The guide marks its thirds, its middle and the inner nine
/// tenths.
void addPictureFrame(Strokes& overlay, const View& view, float outputAspect, bool withGuide);

/// Only the meshes and their light.
Drawing drawMeshes(const Frame& frame, const ViewOptions& options, const View& view);

} // namespace inbetween
