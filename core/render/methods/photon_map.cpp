#include "core/render/methods/photon_map.h"

#include <cmath>
#include <utility>

namespace inbetween {
namespace {

constexpr float firstReach = 2; ///< Pixels.

} // namespace

PhotonMap::PhotonMap(std::vector<Photon> photons, PlacedCamera camera, int filmHeight, int pass)
    : photons_(std::move(photons)), camera_(std::move(camera)),
      share_(2 * firstReach / static_cast<float>(filmHeight) * std::pow(static_cast<float>(pass + 1), -0.25F)) {}

[[gnu::noinline]] Vec3 PhotonMap::reflected(const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf) const {
    const float reach = share_ * camera_.lens.halfHeightAt((point.position - camera_.world.translation()).norm());
    const float squaredReach = reach * reach + 1e-20F;
    Vec3 sum = Vec3::Zero();
    photons_.forEachNear(point.position, reach, [&](const Photon& photon, float squared) {
        const Vec3 local = axes.transpose() * photon.from;
        if (std::abs(photon.normal.dot(point.faceNormal)) > 0.5F && local.z() * photon.from.dot(point.faceNormal) > 0) {
            if (const auto [value, density] = bsdf.evaluate(local); covers(density)) {
                sum += (1 - squared / squaredReach) * value.cwiseProduct(photon.power);
            }
        }
    });
    // Epanechnikov's kernel.
    return sum * (2 / (pi * squaredReach));
}

} // namespace inbetween
