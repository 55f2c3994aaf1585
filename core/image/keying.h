#pragma once

#include "core/image/picture.h"

namespace inbetween {

/// A colour difference key (Vlahos; Smith and Blinn 1996). A pixel shows as much of the screen as its excess of the
/// screen's colour over the other two is a share of the screen's own.
struct KeySettings {
    Vec3 screen{0.05F, 0.5F, 0.1F}; ///< Linear.
    float clearBelow = 0.2F;        ///< Opacities under this are the screen's unevenness, and become 0.
    float solidAbove = 0.85F;       ///< Those over this are spill on the subject, and become 1.
    float despill = 1;
    Vec4 crop = Vec4::Zero(); ///< The shares that are cut off the left, the top, the right and the bottom.
};

/// The screen's light is taken out of the colours that are left, which are not premultiplied.
Pixels keyed(Pixels pixels, const KeySettings& key);
/// The same, as a picture that is keyed only when its pixels are needed.
Shared<Picture> keyedPicture(const Shared<Picture>& picture, const KeySettings& key);

/// The median of a picture's green, or of its blue if there is more of that. Nothing if little of it is either.
std::optional<Vec3> screenColourOf(const Pixels& pixels);

} // namespace inbetween
