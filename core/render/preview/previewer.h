#pragma once

#include "core/base/progress.h"
#include "core/render/preview/preview_job.h"
#include "core/render/preview/preview_store.h"

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace inbetween {

/// Renders on a thread of its own: first the job's frame, ever finer, and then the others of its clip, outward from
/// there and coarse first. No call waits for it.
class Previewer {
public:
    /// `onNews` is called from that thread, whenever there may be something new to show.
    explicit Previewer(std::function<void()> onNews);
    ~Previewer();
    Previewer(const Previewer&) = delete;
    Previewer& operator=(const Previewer&) = delete;

    void show(PreviewJob job);
    /// Stops work until the next `show`, and keeps what was made.
    void pause();

    /// The best image of the job's frame; or, until there is one, the last that there was.
    Shared<PreviewImage> latest() const;
    PreviewQuality qualityAt(double time) const;
    /// Why work has stopped, or empty.
    std::string failure() const;
    bool isBusy() const;
    std::size_t bytes() const;

private:
    struct Task {
        double time;
        PreviewQuality quality; ///< With none, the task only verifies the digest of a stored image.
    };

    std::optional<Task> nextTask() const;
    void work(const std::stop_token& stop);
    /// Makes a change unless the scene has been edited since `edition`, and tells of it.
    void report(std::size_t edition, const std::function<void()>& change);

    std::function<void()> onNews_;
    mutable std::mutex mutex_;
    std::condition_variable_any woken_;
    std::shared_ptr<const PreviewJob> job_;
    std::size_t edition_ = 0;
    bool paused_ = false;
    std::shared_ptr<Progress> running_;
    PreviewStore store_;
    Shared<PreviewImage> latest_;
    std::string failure_;
    std::jthread thread_;
};

} // namespace inbetween
