#include "app/render_job.h"

#include <chrono>
#include <iostream>

namespace inbetween {

void runRender(const RenderOptions& options) {
    const RenderJob asked = renderJobFor(options);
    const FrameExport& job = asked.job;
    Progress progress;
    const auto start = std::chrono::steady_clock::now();
    const FrameReport report = exportFrames(asked.document, job, progress, [&](int frame, const Pixels&) {
        std::cerr << "Frame " << frame << " (" << frame - job.range.first + 1 << " of " << job.range.count() << "), "
                  << timeLeft(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                              progress.fraction())
                  << '\n';
    });
    if (job.skipExisting) {
        std::cerr << "Frames that were up to date: " << report.kept << ". Rendered: " << report.rendered << ".\n";
    }
    printWarnings(report.notes);
}

} // namespace inbetween
