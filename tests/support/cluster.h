#pragma once

#include "tests/support/support.h"

#include <sys/types.h>

#include <vector>

namespace inbetween {

/// A Slurm cluster of one node on 127.0.0.1, with its own key, settings and ports. Slurm's programs find it through
/// SLURM_CONF for as long as it lives. Its daemons need root.
class Cluster {
public:
    Cluster();
    ~Cluster();
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;

    /// Until no job is left. It fails the test if that takes five minutes.
    static void finishJobs();

private:
    std::filesystem::path folder_; ///< Slurm's settings take no spaces, so it is no ScratchFolder.
    std::vector<pid_t> daemons_;
};

} // namespace inbetween
