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
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        std::cerr << translate("Frame %1 (%2 of %3), %4", frame, frame - job.range.first + 1, job.range.count(),
                               timeLeft(spent.count(), progress.fraction()))
                  << '\n';
    });
    if (job.skipExisting || job.keepsPictures()) {
        std::cerr << translate("Frames that were up to date: %1. Rendered: %2.", report.kept, report.rendered) << '\n';
    }
    printWarnings(report.notes);
}

} // namespace inbetween
