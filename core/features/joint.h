#pragma once

#include "core/document/settings.h"

namespace inbetween {

struct Joint {
    Mat4 rest = Mat4::Identity(); ///< What stands in for its transform in the rest pose.

    static Schema describe() {
        return schema<Joint>("joint", "Joint",
                             {property<&Joint::rest>("rest", "Rest pose", "Its place when not posed").unlisted()});
    }
};

} // namespace inbetween
