#pragma once

#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"

#include <QRectF>

namespace inbetween {

/// The session's frame as a view shows it, before any tool has added to the overlay.
Drawing drawScene(const EditorSession& session, const ViewOptions& options, const View& view,
                  const Shared<Picture>& plate);

/// The plate that a view shows behind all or on stand-ins: its own camera's, or else the shot's. It may be null.
Shared<Picture> plateFor(const Frame& frame, ObjectId viewCamera);

/// The view through a camera, widened so that the whole rendered picture fits in the widget.
View viewThrough(PlacedCamera camera, float outputAspect, const QSizeF& size, const Loupe& loupe);
/// Where the rendered picture lies in that view. In any other, it is as tall as the widget.
QRectF pictureRect(const View& view, float outputAspect);
/// Dims what lies outside the picture of a camera's view. The options may mark its thirds, and where action and titles
/// are safe.
void addPictureFrame(Strokes& overlay, const View& view, float outputAspect, const ViewOptions& options);

/// Whether it is wide and has hardly any height.
bool isFloor(const PlacedObject& object);

/// Only the meshes and their light. `plate` is what `plateFor` gives, as pixels.
Drawing drawMeshes(const Frame& frame, const ViewOptions& options, const View& view, const Shared<Picture>& plate = {});

} // namespace inbetween
