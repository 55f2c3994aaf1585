#pragma once

#include "core/edit/rig/poses.h"

#include <QPixmap>

namespace inbetween {

/// A small flat-shaded picture of a character, from its front and a little to one side. Any thread may draw it.
QImage characterPicture(const Document& document, const Request& request, const Character& character, int side);
/// The same, in a pose.
QPixmap posePicture(Document document, const EditContext& context, ObjectId character, const PartPoses& pose, int side);

} // namespace inbetween
