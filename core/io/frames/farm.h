#pragma once

#include "core/io/frames/export_frames.h"

namespace inbetween {

struct FarmOptions {
    std::vector<std::string> sbatch{}; ///< More options for it, such as "--partition=render".
    std::filesystem::path program{};   ///< Inbetween, where the nodes find it. Empty for this one.
};

struct Submission {
    std::size_t frames = 0; ///< How many are to be rendered.
    /// Slurm's ids. Each is empty if there was nothing for the job to do.
    std::string arrayJob{};
    std::string videoJob{};
    std::filesystem::path folder{}; ///< It holds the frozen project, and the jobs' scripts and logs.
    Warnings notes{};               ///< Ignored solos and overrides.

    std::string summary() const;
};

/// Packs a copy of the project, with all that it links, beside the frames, and hands those that are needed to Slurm as
/// a job array. A video gets a job that waits for that one. Throws an Error with the cause.
Submission submitToFarm(const Document& document, const FrameExport& job, const FarmOptions& options,
                        const Progress& progress);

} // namespace inbetween
