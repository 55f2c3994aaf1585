#include "core/features/framework/constraint.h"

#include "core/base/error.h"
#include "core/math/rotation.h"

namespace inbetween {

Quat toCameraAxes(Forward forward) {
    const int axis = static_cast<int>(forward) % 3;
    const float sign = forward < Forward::MinusX ? 1 : -1;
    return lookRotation(sign * Vec3::Unit(axis), Vec3::Unit(axis == 1 ? 2 : 1)).conjugate();
}

void requireTarget(const FeatureContext& context, ObjectId target, const char* prompt) {
    if (!context.query.exists(target)) {
        throw Error(prompt);
    }
}

} // namespace inbetween
