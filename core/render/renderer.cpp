#include "core/render/renderer.h"

#include "core/base/parallel.h"
#include "core/render/methods/bounce_map.h"
#include "core/render/methods/clay.h"
#include "core/render/methods/ink.h"
#include "core/render/methods/path_tracer.h"
#include "core/render/methods/recursive_tracer.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace inbetween {
namespace {

constexpr int mostRecords = 1 << 22;

/// From a uniform random number in 0 to 1 to an offset in a tent filter that reaches one pixel each way.
float tentOffset(float random) {
    return random < 0.5F ? std::sqrt(2 * random) - 1 : 1 - std::sqrt(2 - 2 * random);
}

} // namespace

void Renderer::show(Shot shot) {
    shot_ = std::move(shot);
    // This comes before the last shot is released, so that a panorama that both use is not decoded again.
    Sky sky(shot_.frame());
    gun_.reset();
    lit_.reset();
    shotMeshes_ = shotMeshesOf(shot_);
    scene_.show(shotMeshes_);
    surfaces_.show(shot_.frame(), shotMeshes_, shot_.cameras.front().world.translation());
    const LitScene& lit = lit_.emplace(shot_, shotMeshes_, scene_, surfaces_, std::move(sky));
    if (shot_.output.method == Method::Caustics && shot_.output.bounces > 0 && gun_.emplace(lit).empty()) {
        gun_.reset();
    }
}

Renderer::Trace Renderer::traceFor(const LitScene& lit, Film& film, int pass, std::uint32_t seed,
                                   const Progress& progress) const {
    const Output& output = shot_.output;
    if (output.followsPaths()) {
        const auto photons =
            gun_ ? std::make_shared<const PhotonMap>(gun_->fire(film.size, pass, seed, progress)) : nullptr;
        return
            [&lit, photons, cache = film.cache ? &*film.cache : nullptr](const CameraRay& cameraRay, Sampler& sampler) {
                return tracePath(lit, cameraRay, cache, photons.get(), sampler);
            };
    }
    if (output.method == Method::Clay) {
        return [&lit](const CameraRay& cameraRay, Sampler& sampler) { return traceClay(lit, cameraRay, sampler); };
    }
    if (output.method == Method::Draft && !film.bounced) {
        film.bounced = std::make_shared<const BounceMap>(lit, film.size, film.region, progress);
    }
    return [&lit, tracer = RecursiveTracer(lit, film.bounced.get())](const CameraRay& cameraRay, Sampler& sampler) {
        const PathSample path = tracer.trace(cameraRay, sampler);
        return lit.output().isToon() ? inked(lit, cameraRay, path, sampler) : path;
    };
}

void Renderer::sampleTile(const Trace& trace, const Film& film, FilmTile& tile, std::uint32_t seed,
                          bool records) const {
    for (int y = tile.box().min().y(); y < tile.box().max().y(); ++y) {
        for (int x = tile.box().min().x(); x < tile.box().max().x(); ++x) {
            Sampler sampler(seed, y * film.size.x() + x, tile.samples());
            const Vec2 pixel =
                Eigen::Vector2i(x, y).cast<float>() + Vec2::Constant(0.5F) + sampler.pair().unaryExpr(&tentOffset);
            const CameraRay cameraRay = cameraRayThrough(shot_, film.size, pixel, &sampler);
            PathSample path = trace(cameraRay, sampler);
            path.distance *= cameraRay.slant;
            tile.add({x, y}, path);
            if (records && path.record && path.record->light.allFinite()) {
                tile.records.push_back(*path.record);
            }
        }
    }
    tile.endPass(shot_.output.noiseLimit);
}

void Renderer::expose(Film& film, int samples, std::uint32_t seed, const Progress& progress,
                      const std::function<void(double)>& onShare) const {
    const Output& output = shot_.output;
    // Enough passes to fill the cache, but not so many that their records crowd the memory.
    const int filling = std::max(std::min(output.samples / 8, mostRecords / film.region.volume()), 1);
    const bool caches = output.lightCache && output.followsPaths() && output.bounces > 1 && output.samples > filling;
    for (int from = film.leastSamples(); lit_ && from < samples; from = film.leastSamples()) {
        if (caches && !film.cache && from >= filling) {
            LightCache& cache = film.cache.emplace();
            std::ranges::for_each(film.tiles, [&](FilmTile& tile) { cache.add(std::exchange(tile.records, {})); });
        }
        const bool fills = caches && !film.cache;
        const int to = std::min({samples, fills ? filling : samples, gun_ ? from + 1 : samples});
        const Trace trace = traceFor(*lit_, film, from, seed, progress);
        std::atomic<std::size_t> done = 0;
        parallelFor(film.tiles.size(), 1, [&](std::size_t index) {
            FilmTile& tile = film.tiles[index];
            while (tile.samples() < to && !tile.isSettled() && !progress.cancelled()) {
                sampleTile(trace, film, tile, seed, fills);
            }
            if (onShare) {
                onShare(std::lerp(from, to, static_cast<double>(++done) / static_cast<double>(film.tiles.size())) /
                        samples);
            }
        });
        progress.throwIfCancelled();
    }
}

RenderPasses Renderer::render(Shot shot, std::uint32_t seed, const Progress& progress,
                              const std::function<void(double)>& onShare) {
    show(std::move(shot));
    RenderPasses passes = [&] {
        Film film(shot_.output.width, shot_.output.height);
        expose(film, shot_.output.samples, seed, progress, onShare);
        return film.develop();
    }();
    if (shot_.output.denoise) {
        denoiser_.clean(passes, Denoiser::Effort::Full, progress);
    }
    return passes;
}

} // namespace inbetween
