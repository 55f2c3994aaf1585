#include "app/render_job.h"
#include "core/io/frames/farm.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace inbetween {

void runSubmit(const SubmitOptions& options) {
    auto [document, job] = renderJobFor(options.render);
    job.skipExisting = true;
    const Submission made = submitToFarm(document, job, {options.sbatch, options.program}, Progress());
    printWarnings(made.notes);
    std::cerr << made.summary() << '\n';
    const auto orNull = [](const std::string& text) { return text.empty() ? nlohmann::json() : nlohmann::json(text); };
    const nlohmann::json result{{"frames", made.frames},
                                {"array_job", orNull(made.arrayJob)},
                                {"video_job", orNull(made.videoJob)},
                                {"folder", orNull(made.folder)}};
    std::cout << result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

} // namespace inbetween
