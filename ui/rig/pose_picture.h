#pragma once

#include "core/edit/rig/poses.h"

#include <QPixmap>

namespace inbetween {

/// A small flat-shaded picture of a character in a pose, from the front and a little to one side.
QPixmap posePicture(Document document, const EditContext& context, ObjectId character, const PartPoses& pose, int side);

} // namespace inbetween
