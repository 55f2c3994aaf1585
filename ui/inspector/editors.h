#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// The editor that suits a property's type.
Editor makeEditor(const PropertyLink& link);
/// Chooses the material in one slot of a mesh.
Editor makeMaterialChooser(Session& session, ObjectId mesh, std::size_t slot);

} // namespace inbetween
