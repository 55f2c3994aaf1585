#pragma once

#include "core/geometry/point_tree.h"
#include "core/render/scene/lit_scene.h"

#include <vector>

namespace inbetween {

/// A bit of light that came by way of glass or a mirror, and landed on something else.
struct Photon {
    Vec3 position;
    Vec3 from;
    Vec3 normal;
    Vec3 power; ///< Over the cosine of its arrival.
};

/// The caustics of one pass over a film. Each pass has fresh photons and a smaller reach than the last, so that their
/// mean converges (Knaus and Zwicker 2011, with α = ½). The reach is counted in pixels, so it suits a scene of any
/// size.
class PhotonMap {
public:
    PhotonMap(std::vector<Photon> photons, PlacedCamera camera, int filmHeight, int pass);

    /// Whether photons light a surface from a direction that it draws with this density. In a sharp reflection they
    /// would show as specks, and paths find that light well.
    static bool covers(float density) { return density < 2; }

    Vec3 reflected(const SurfacePoint& point, const Mat3& axes, const Bsdf& bsdf) const;

private:
    PointTree<Photon> photons_;
    PlacedCamera camera_;
    float share_; ///< The reach, over half the picture's height.
};

} // namespace inbetween
