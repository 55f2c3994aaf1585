#pragma once

#include "core/base/progress.h"
#include "core/render/compositing/real_set.h"
#include "core/render/compositing_passes.h"
#include "core/render/denoise.h"
#include "core/render/methods/photon_gun.h"
#include "core/render/scene/film.h"
#include "core/render/scene/lit_scene.h"
#include "core/render/scene/shot.h"

#include <functional>
#include <optional>

namespace inbetween {

/// Renders shots on all cores, by the method that each asks for, and keeps what the next may share. The same shot and
/// seed give the same pixels, however the work is shared out or broken into passes.
class Renderer {
public:
    void show(Shot shot);

    /// Goes on until each tile is settled or has `samples`. `onShare` is told how much is done, from any thread.
    /// Throws Cancelled when asked to, and the film can then be taken further, until another shot is shown.
    void expose(Film& film, int samples, std::uint32_t seed, const Progress& progress,
                const std::function<void(double)>& onShare = {}) const;
    /// The last step for a film's passes, after any denoising. It does nothing unless the shot is composited.
    void finish(RenderPasses& passes, const Film& film, std::uint32_t seed) const;
    /// The whole job, as the shot's output settings describe it.
    RenderPasses render(Shot shot, std::uint32_t seed, const Progress& progress,
                        const std::function<void(double)>& onShare = {});

    /// For the shot that was last shown.
    CompositingPasses compositingPasses(const Shot& motion, const Progress& progress) const {
        return compositingPassesOf(lit_.value(), motion, progress);
    }

    const RayScene& scene() const { return scene_; }

private:
    using Trace = RealSet::Trace;

    /// Prepares what the method needs for a film. That serves all passes from this one on, unless it is photons.
    RealSet::Tracers tracersFor(Film& film, int pass, std::uint32_t seed, const Progress& progress) const;
    void sampleTile(const RealSet::Tracers& tracers, const Film& film, FilmTile& tile, std::uint32_t seed,
                    bool records) const;

    Shot shot_;
    std::vector<ShotMesh> shotMeshes_;
    RayScene scene_;
    Surfaces surfaces_;
    EmissiveTriangles glows_;
    std::optional<LitScene> lit_;
    std::optional<PhotonGun> gun_; ///< Only while there are caustics to be had.
    std::optional<RealSet> real_;  ///< Only while the shot has stand-ins.
    bool isTransparent_ = false;   ///< As the shot came. One that is composited is always traced so.
    Denoiser denoiser_;
};

} // namespace inbetween
