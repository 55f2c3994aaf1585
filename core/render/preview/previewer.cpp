#include "core/render/preview/previewer.h"

#include "core/base/error.h"
#include "core/render/preview/preview_renderer.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

/// Whether every frame would be the same in both.
bool isSameScene(const PreviewJob& one, const PreviewJob& other) {
    return one.document == other.document && one.request.at(0) == other.request.at(0) && one.view == other.view &&
           one.size == other.size && one.region.isApprox(other.region, 0);
}

PreviewQuality gradeAfter(PreviewQuality quality) {
    return static_cast<PreviewQuality>(static_cast<int>(quality) + 1);
}

} // namespace

Previewer::Previewer(std::function<void()> onNews)
    : onNews_(std::move(onNews)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

Previewer::~Previewer() {
    pause();
}

void Previewer::show(PreviewJob job) {
    const std::scoped_lock lock(mutex_);
    const bool edited = !job_ || !isSameScene(job, *job_);
    if (edited) {
        ++edition_;
        store_.doubtAll();
        failure_.clear();
    }
    const Shared<PreviewImage> known = store_.at(job.request.time);
    const bool goesOn =
        !edited && job.playing == job_->playing && job.request.time == job_->request.time && job.ahead == job_->ahead;
    paused_ = job.paused;
    if (running_ && (!goesOn || paused_)) {
        running_->cancel();
    }
    latest_ = known ? known : latest_;
    store_.trim(job.request.time, job.mostBytes);
    job_ = std::make_shared<const PreviewJob>(std::move(job));

    woken_.notify_all();
}

void Previewer::pause() {
    const std::scoped_lock lock(mutex_);
    paused_ = true;
    if (running_) {
        running_->cancel();
    }
}

Shared<PreviewImage> Previewer::latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

PreviewQuality Previewer::qualityAt(double time) const {
    const std::scoped_lock lock(mutex_);
    return store_.qualityAt(time);
}

std::string Previewer::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

bool Previewer::isBusy() const {
    const std::scoped_lock lock(mutex_);
    return running_ || nextTask();
}

std::size_t Previewer::bytes() const {
    const std::scoped_lock lock(mutex_);
    return store_.bytes();
}

std::optional<Previewer::Task> Previewer::nextTask() const {
    if (!job_ || paused_ || !failure_.empty()) {
        return std::nullopt;
    }
    const double now = job_->request.time;
    const PreviewQuality here = store_.qualityAt(now);
    if (here < (job_->playing ? PreviewQuality::Coarse : PreviewQuality::Draft)) {
        return Task{now, gradeAfter(here)};
    }
    if (const std::vector<double> doubted = store_.doubted(); !doubted.empty()) {
        return Task{std::ranges::min(doubted, {}, [now](double time) { return std::abs(time - now); }),
                    PreviewQuality::None};
    }
    if (job_->playing) {
        return std::nullopt;
    }
    if (here < PreviewQuality::Final) {
        return Task{now, gradeAfter(here)};
    }
    // As many of the nearest frames as will fit when they are all final.
    const Rate& rate = job_->document.rate;
    const FrameRange range = job_->document.clip(job_->request.clip).range;
    const int middle = std::clamp(rate.nearestFrame(now), range.first, range.last);
    std::size_t room =
        job_->ahead ? job_->mostBytes / (sizeof(decltype(LightImage::pixels)::value_type) * job_->size.prod()) : 0;
    std::optional<Task> next;
    for (int step = 0; step < 2 * range.count() && room > 1; ++step) {
        if (const int frame = middle + (step % 2 == 1 ? step / 2 + 1 : -step / 2);
            frame >= range.first && frame <= range.last) {
            const PreviewQuality own = std::max(store_.qualityAt(rate.timeOf(frame)), PreviewQuality::Coarse);
            next = own < PreviewQuality::Final && (!next || gradeAfter(own) < next->quality)
                       ? Task{rate.timeOf(frame), gradeAfter(own)}
                       : next;
            --room;
        }
    }
    return next;
}

void Previewer::report(std::size_t edition, const std::function<void()>& change) {
    {
        const std::scoped_lock lock(mutex_);
        if (edition == edition_) {
            change();
            store_.trim(job_->request.time, job_->mostBytes);
        }
        const Shared<PreviewImage> known = store_.at(job_->request.time);
        latest_ = known ? known : latest_;
    }
    onNews_();
}

void Previewer::work(const std::stop_token& stop) {
    std::optional<PreviewRenderer> loaded;
    std::unique_lock lock(mutex_);
    for (std::optional<Task> task; woken_.wait(lock, stop, [&] { return (task = nextTask()).has_value(); }) && task;
         running_.reset()) {
        const std::shared_ptr<const PreviewJob> job = job_;
        const std::shared_ptr<Progress> progress = running_ = std::make_shared<Progress>();
        const std::size_t edition = edition_;
        lock.unlock();
        try {
            PreviewRenderer& renderer = loaded ? *loaded : loaded.emplace();
            const std::uint64_t digest = renderer.load(*job, task->time, *progress);
            report(edition, [&] { store_.confirm(task->time, digest, renderer.look()); });
            const auto keep = [&](PreviewImage made) {
                const Shared<PreviewImage> preview(std::move(made));
                if (preview->quality == PreviewQuality::Coarse) {
                    const std::scoped_lock held(mutex_);
                    latest_ = preview; // Even if it is out of date, it is newer than what shows.
                }
                report(edition, [&] { store_.put(digest, preview); });
            };
            if (qualityAt(task->time) < task->quality) {
                renderer.render(task->quality, task->time == job->request.time, progress, keep);
            }
        } catch (const Cancelled&) {
            onNews_();
        } catch (const std::exception& error) {
            report(edition, [&] { failure_ = error.what(); });
        }
        lock.lock();
    }
}

} // namespace inbetween
