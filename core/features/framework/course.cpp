#include "core/features/framework/course.h"

#include "core/base/memo.h"
#include "core/math/rotation.h"

#include <algorithm>

namespace inbetween {

namespace {

bool isLevel(const Quat& facing) {
    return std::abs((facing * Vec3::UnitX()).y()) < 1e-3F && (facing * Vec3::UnitY()).y() > 0;
}

/// Takes the roll out, except near straight up or down, where level has no meaning.
Quat levelled(const Quat& facing) {
    const Vec3 forward = facing * -Vec3::UnitZ();
    return slerp(facing, lookRotation(forward), fadeOut((std::abs(forward.y()) - 0.9F) / 0.09F));
}

} // namespace

Quat Course::facingAt(double distance) const {
    const std::ptrdiff_t count = std::ssize(facings);
    const auto at = [&](std::ptrdiff_t index) -> Facing {
        if (!rail->spline().closed()) {
            return facings[std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
        }
        const double laps = std::floor(static_cast<double>(index) / static_cast<double>(count));
        const Facing& own = facings[index - static_cast<std::ptrdiff_t>(laps) * count];
        return {own.distance + laps * rail->length(), own.rotation};
    };
    const double place = rail->within(distance);
    const std::ptrdiff_t next = std::ranges::upper_bound(facings, place, {}, &Facing::distance) - facings.begin();
    const Facing from = at(next - 1);
    const Facing to = at(next);
    if (to.distance <= from.distance) {
        return from.rotation;
    }
    // Catmull and Rom's slopes, as rotation vectors for the whole of this span.
    const auto speedAt = [&](std::ptrdiff_t index) -> Vec3 {
        const Quat own = at(index).rotation;
        const Vec3 turn = rotationVector(own.conjugate() * at(index + 1).rotation) -
                          rotationVector(own.conjugate() * at(index - 1).rotation);
        return turn *
               static_cast<float>((to.distance - from.distance) / (at(index + 1).distance - at(index - 1).distance));
    };
    const Quat blended = squad(from.rotation, speedAt(next - 1), to.rotation, speedAt(next),
                               static_cast<float>((place - from.distance) / (to.distance - from.distance)));
    // The short way between two level views tips the horizon.
    return isLevel(from.rotation) && isLevel(to.rotation) ? levelled(blended) : blended;
}

Shared<Rail> railOf(const Spline& spline) {
    static Memo<Shared<Rail>> rails([](const Shared<Rail>& rail) { return 2 * rail->stations().size_bytes(); });
    return rails.get(Fingerprint().addAll(spline.controls()).add(spline.closed()),
                     [&] { return Shared(Rail(spline)); });
}

} // namespace inbetween
