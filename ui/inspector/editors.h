#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// The editor that suits a property's type.
Editor makeEditor(const PropertyLink& link);

/// Whether it is a curve over a particle's life, and not a driver's.
bool isLifeCurve(const Property& property);
/// Offers the objects that `lists` accepts, after one entry for none.
Editor makeObjectChooser(const EditorSession& session, const std::function<bool(const Object&)>& lists,
                         const QString& none, const std::function<ObjectId()>& current,
                         const std::function<void(ObjectId)>& choose);

} // namespace inbetween
