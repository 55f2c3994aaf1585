#pragma once

#include "core/base/progress.h"
#include "core/render/methods/chips.h"
#include "core/render/methods/photon_map.h"

#include <vector>

namespace inbetween {

/// Sends photons through a scene's glass and mirrors. None is wasted on the rest: each starts at a point on one of
/// those, with the light that a path would find there. Each mesh has random numbers of its own, which are the same in
/// every frame, so the noise of a caustic changes only when the mesh or the lights do.
class PhotonGun {
public:
    explicit PhotonGun(const LitScene& scene);

    bool empty() const { return targets_.empty(); }
    /// As many as suit a film of this size. Throws Cancelled when asked to.
    PhotonMap fire(const Eigen::Vector2i& size, int pass, std::uint32_t seed, const Progress& progress) const;

private:
    struct Piece {
        std::uint32_t triangle;
        std::array<Vec2, 3> weights;
        float worth; ///< For each square metre.
    };
    struct Target {
        std::uint32_t shotMesh;
        std::vector<Piece> pieces{};
        DiscreteDistribution distribution{};
    };

    void fireAt(const Target& target, float share, Sampler sampler, std::vector<Photon>& landed) const;
    void follow(SurfacePoint point, Vec3 from, Vec3 power, float time, Sampler& sampler,
                std::vector<Photon>& landed) const;

    const LitScene* scene_;
    std::vector<Target> targets_;
    float total_ = 0; ///< By the square root of each target's worth, so that small ones get enough photons.
};

} // namespace inbetween
