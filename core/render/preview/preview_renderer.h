#pragma once

#include "core/render/preview/preview_image.h"
#include "core/render/preview/preview_job.h"
#include "core/render/renderer.h"

#include <chrono>
#include <future>
#include <memory>

namespace inbetween {

/// Makes the images of one frame after another. One thread uses it.
class PreviewRenderer {
public:
    /// Gives the shot's digest.
    std::uint64_t load(const PreviewJob& job, double time, const Progress& progress);
    Look look() const { return shot_.look(); }

    /// A final image is refined progressively. With `showsSteps`, `onImage` gets the intermediate ones too.
    void render(PreviewQuality quality, bool showsSteps, const std::shared_ptr<Progress>& progress,
                const std::function<void(PreviewImage)>& onImage);

private:
    static constexpr double coarseSeconds = 0.01;

    Film filmShrunkBy(float shrink) const;

    /// A coarse image is as large as there is time for. It is never cancelled, so that a drag shows all the way.
    PreviewImage sketch(PreviewQuality quality, const std::shared_ptr<Progress>& progress);

    PreviewImage develop(const Film& film, PreviewQuality quality, int samples,
                         const std::shared_ptr<Progress>& progress);

    void await(const Progress& progress);

    Evaluator evaluator_;
    Shot shot_;
    Eigen::AlignedBox2f region_;
    std::uint64_t digest_ = 0;
    Renderer renderer_;
    std::optional<std::uint64_t> shown_; ///< The digest of what the renderer and the film hold.
    std::optional<Film> film_;
    double pace_ = 5e5; ///< Paths for each second, of late.
    double spent_ = 0;
    std::chrono::steady_clock::time_point started_;
    Denoiser denoiser_;
    std::future<void> denoising_;
};

} // namespace inbetween
