#include "core/render/preview/preview_renderer.h"

#include "core/render/noise_filter.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

} // namespace

std::uint64_t PreviewRenderer::load(const PreviewJob& job, double time, const Progress& progress) {
    started_ = Clock::now();
    Output output = outputOf(job.document);
    output.camera = {};
    output.width = job.size.x();
    output.height = job.size.y();
    shot_ = takeShot(evaluator_, job.document, job.request.at(time), output, job.view, progress);
    region_ = job.region;
    digest_ =
        digestOf(shot_) ^ std::hash<std::string_view>()({reinterpret_cast<const char*>(&region_), sizeof region_});
    return digest_;
}

void PreviewRenderer::render(PreviewQuality quality, bool showsSteps, const std::shared_ptr<Progress>& progress,
                             const std::function<void(PreviewImage)>& onImage) {
    if (shown_ != digest_) {
        shown_.reset();
        film_.reset();
        spent_ = 0;
        renderer_.show(shot_);
        shown_ = digest_;
    }
    if (quality <= PreviewQuality::Draft) {
        onImage(sketch(quality, progress));
        return;
    }
    Film& film = film_ ? *film_ : film_.emplace(filmShrunkBy(1));
    const int whole = shot_.output.samples;
    const int wanted = quality == PreviewQuality::Fair ? std::min(whole, showsSteps ? 1 : 4) : whole;
    for (int samples = showsSteps ? std::min(4, wanted) : wanted;; samples = std::min(4 * samples, wanted)) {
        if (samples >= film.leastSamples() || samples == wanted) {
            renderer_.expose(film, samples, 0, *progress);
            onImage(develop(film, samples == whole ? PreviewQuality::Final : PreviewQuality::Fair, samples, progress));
        }
        if (samples == wanted) {
            break;
        }
    }
}

Film PreviewRenderer::filmShrunkBy(float shrink) const {
    const Eigen::Array2f whole =
        (Eigen::Array2i(shot_.output.width, shot_.output.height).cast<float>() / shrink).ceil();
    const Eigen::Array2i first = (region_.min().array() * whole).floor().min(whole - 1).cast<int>();
    const Eigen::Array2i last = (region_.max().array() * whole).ceil().cast<int>().max(first + 1);
    return {whole.cast<int>(), {first.matrix(), last.matrix()}};
}

PreviewImage PreviewRenderer::sketch(PreviewQuality quality, const std::shared_ptr<Progress>& progress) {
    const double pixels = region_.volume() * static_cast<double>(shot_.output.width) * shot_.output.height;
    Film film =
        filmShrunkBy(quality == PreviewQuality::Draft
                         ? 2
                         : static_cast<float>(std::clamp(std::sqrt(pixels / (pace_ * coarseSeconds)), 2.0, 32.0)));
    const Clock::time_point start = Clock::now();
    const Progress steady;
    renderer_.expose(film, 1, 0, quality == PreviewQuality::Coarse ? steady : *progress);
    pace_ = std::sqrt(pace_ * film.region.volume() / std::max(secondsSince(start), 1e-4));
    return develop(film, quality, 1, progress);
}

PreviewImage PreviewRenderer::develop(const Film& film, PreviewQuality quality, int samples,
                                      const std::shared_ptr<Progress>& progress) {
    const auto passes = std::make_shared<RenderPasses>(film.develop());
    const bool denoised = shot_.output.denoise;
    if (denoised && quality == PreviewQuality::Coarse) {
        filterNoise(*passes);
    } else if (denoised) {
        // The denoiser is slow to notice a cancel, so it runs on its own thread, which is not waited for.
        await(*progress);
        const auto effort =
            quality == PreviewQuality::Final ? Denoiser::effortFor(shot_.output) : Denoiser::Effort::Quick;
        denoising_ = std::async(std::launch::async,
                                [this, passes, effort, progress] { denoiser_.clean(*passes, effort, *progress); });
        await(*progress);
        denoising_.get();
    }
    renderer_.finish(*passes, film, 0);
    spent_ += secondsSince(std::exchange(started_, Clock::now()));
    const auto share = [&](const Eigen::Vector2i& corner) -> Vec2 {
        return corner.cast<float>().cwiseQuotient(film.size.cast<float>());
    };
    return {lightImageOf(passes->light, passes->opacity),
            {share(film.region.min()), share(film.region.max())},
            look(),
            quality,
            samples,
            spent_,
            denoised,
            shot_.frame().time};
}

void PreviewRenderer::await(const Progress& progress) {
    while (denoising_.valid() && denoising_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
        progress.throwIfCancelled();
    }
}

} // namespace inbetween
