#pragma once

#include "core/rigging/chain.h"

#include <LinearMath/btTransform.h>

namespace inbetween {

inline btVector3 toBullet(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline Vec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline btTransform toBullet(const Placing& placing) {
    const Quat& turn = placing.rotation;
    return btTransform({turn.x(), turn.y(), turn.z(), turn.w()}, toBullet(placing.place));
}

inline Placing fromBullet(const btTransform& world) {
    const btQuaternion turn = world.getRotation();
    return {fromBullet(world.getOrigin()), Quat(turn.w(), turn.x(), turn.y(), turn.z()).normalized()};
}

} // namespace inbetween
