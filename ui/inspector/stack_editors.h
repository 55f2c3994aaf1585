#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// For the title of a feature in the stack: show its handles, and move it earlier or later.
Editor makeStackButtons(EditorSession& session, ObjectId object, FeatureId feature, const QString& title);

Editor makeMaskEditor(const PropertyLink& link);

/// Adds a menu that edits, renames or deletes the blend shape whose weight an editor shows.
Editor withShapeTools(const PropertyLink& link, const Editor& weight);

} // namespace inbetween
