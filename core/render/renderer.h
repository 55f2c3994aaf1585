#pragma once

#include "core/base/progress.h"
#include "core/render/denoise.h"
#include "core/render/film.h"
#include "core/render/shot.h"

#include <functional>
#include <optional>

namespace inbetween {

/// Renders shots on all cores, and keeps what the next may share. The same shot and seed give the same pixels, however
/// the work is shared out or broken into passes.
class Renderer {
public:
    void show(Shot shot);

    /// Goes on until each tile is settled or has `samples`. `onShare` is told how much is done, from any thread.
    /// Throws Cancelled when asked to, and the film can then be taken further.
    void expose(Film& film, int samples, std::uint32_t seed, const Progress& progress,
                const std::function<void(double)>& onShare = {}) const;
    /// The whole job, as the shot's output settings describe it.
    Plates render(Shot shot, std::uint32_t seed, const Progress& progress,
                  const std::function<void(double)>& onShare = {});

    const RayScene& scene() const { return scene_; }

private:
    PathSample samplePixel(const PathTracer& tracer, const Film& film, const Eigen::Vector2i& pixel,
                           Sampler sampler) const;
    void sampleTile(const PathTracer& tracer, const Film& film, FilmTile& tile, std::uint32_t seed, bool records) const;

    Shot shot_;
    std::vector<Prop> props_;
    RayScene scene_;
    Surfaces surfaces_;
    std::optional<PathTracer> tracer_;
    Denoiser denoiser_;
};

} // namespace inbetween
