#pragma once

#include "core/edit/context.h"

namespace inbetween {

enum class TemporaryKind : std::uint8_t {
    Control, ///< It takes the object's motion as keys in the world.
    Pivot,   ///< It rides on that motion with no keys, so its pivot can be put anywhere.
};

/// Adds an empty that poses an object over a range, and that moves it as it moved.
ObjectId addTemporaryControl(Document& document, const EditContext& context, ObjectId object, FrameRange range,
                             TemporaryKind kind);

/// Keys each object that one of these poses, or is, as it now moves, and removes its temporary control. It gives the
/// objects.
ObjectIds bakeTemporaryControls(Document& document, const EditContext& context, std::span<const ObjectId> among);

} // namespace inbetween
