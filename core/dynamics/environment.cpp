#include "core/dynamics/environment.h"

#include "core/base/error.h"
#include "core/math/affine.h"

#include <algorithm>

namespace inbetween {

std::vector<Vec3> PlacedMesh::points() const {
    std::vector<Vec3> places = mesh ? mesh->points.copy() : std::vector<Vec3>();
    transformPoints(places, world);
    std::ranges::for_each(places, requireTame);
    return places;
}

void requireTame(const Vec3& numbers) {
    if (!(numbers.squaredNorm() < 1e12F)) {
        throw Error("Something is too far away or too fast to simulate. Weaken the forces, or check the scale.");
    }
}

int stepsWithin(double seconds, double longest, int most) {
    const double wanted = std::ceil(seconds / longest - 1e-3);
    return wanted < most ? std::max(static_cast<int>(wanted), 1) : most;
}

} // namespace inbetween
