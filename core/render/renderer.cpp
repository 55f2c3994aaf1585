#include "core/render/renderer.h"

#include "core/base/parallel.h"
#include "core/render/denoise.h"
#include "core/render/path_tracer.h"

namespace inbetween {
namespace {

/// From an even number in 0 to 1 to an offset in a tent filter that reaches three quarters of a pixel each way.
float tentOffset(float random) {
    return 0.75F * (random < 0.5F ? std::sqrt(2 * random) - 1 : 1 - std::sqrt(2 - 2 * random));
}

void renderPixel(const PathTracer& tracer, const PlacedCamera& camera, const Output& output, std::uint32_t seed,
                 const Eigen::Vector2i& pixel, Film& film) {
    const Vec2 size = Eigen::Vector2i(output.width, output.height).cast<float>();
    const float share = 1 / static_cast<float>(output.samples);
    const int x = pixel.x();
    const int y = pixel.y();
    for (int index = 0; index < output.samples; ++index) {
        Sampler sampler(seed, y * output.width + x, index);
        const Vec2 place = pixel.cast<float>() + Vec2::Constant(0.5F) + sampler.pair().unaryExpr(&tentOffset);
        const Ray ray =
            camera.rayThrough({2 * place.x() / size.x() - 1, 1 - 2 * place.y() / size.y()}, output.aspect());
        const float slant = ray.direction.dot(camera.forward());
        const PathSample path = tracer.trace(ray, camera.lens.near / slant, camera.lens.far / slant, sampler);
        if (path.light.allFinite()) {
            film.light.at(x, y) += share * path.light;
            film.albedo.at(x, y) += share * path.albedo;
            film.normal.at(x, y) += share * path.normal;
            film.depth.at(x, y) = std::min(film.depth.at(x, y), path.distance * slant);
        }
    }
}

} // namespace

Film Renderer::render(const Frame& frame, const PlacedCamera& camera, const Output& output, std::uint32_t seed,
                      const Progress& progress, const std::function<void(double)>& onRows) {
    scene_.show(frame);
    surfaces_.show(frame);
    const Lights lights(frame, surfaces_);
    const PathTracer tracer{scene_, surfaces_, lights, output.bounces};
    const Raster<Vec3> black(output.width, output.height, Vec3::Zero());
    Film film{black, black, black, {output.width, output.height, std::numeric_limits<float>::infinity()}};
    std::atomic<int> rowsDone = 0;
    parallelFor(output.height, 1, [&](std::size_t y) {
        for (int x = 0; x < output.width && !progress.cancelled(); ++x) {
            renderPixel(tracer, camera, output, seed, {x, static_cast<int>(y)}, film);
        }
        if (onRows) {
            onRows(static_cast<double>(++rowsDone) / output.height);
        }
    });
    progress.throwIfCancelled();
    if (output.denoise) {
        denoise(film, progress);
    }
    return film;
}

} // namespace inbetween
