#include "core/render/preview/previewer.h"

#include "core/base/error.h"
#include "core/render/renderer.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

namespace inbetween {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Whether every frame would be the same in both.
bool isSameScene(const PreviewJob& one, const PreviewJob& other) {
    return one.document == other.document && one.request.at(0) == other.request.at(0) && one.view == other.view &&
           one.size == other.size && one.region.isApprox(other.region, 0);
}

Grade gradeAfter(Grade grade) {
    return static_cast<Grade>(static_cast<int>(grade) + 1);
}

} // namespace

/// What the thread works with.
class Previewer::Darkroom {
public:
    /// Gives the shot's digest.
    std::uint64_t load(const PreviewJob& job, double time) {
        started_ = Clock::now();
        Output output = outputOf(job.document);
        output.camera = {};
        output.width = job.size.x();
        output.height = job.size.y();
        shot_ = takeShot(evaluator_, job.document, job.request.at(time), output, job.view);
        region_ = job.region;
        digest_ =
            digestOf(shot_) ^ std::hash<std::string_view>()({reinterpret_cast<const char*>(&region_), sizeof region_});
        return digest_;
    }
    Look look() const { return shot_.output.look(); }

    /// A final print is worked up to, and those on the way are given to `onPrint` too if `showsSteps`.
    void print(Grade grade, bool showsSteps, const std::shared_ptr<Progress>& progress,
               const std::function<void(Print)>& onPrint) {
        if (shown_ != digest_) {
            shown_.reset();
            film_.reset();
            spent_ = 0;
            renderer_.show(shot_);
            shown_ = digest_;
        }
        if (grade <= Grade::Draft) {
            onPrint(sketch(grade, progress));
            return;
        }
        Film& film = film_ ? *film_ : film_.emplace(filmShrunkBy(1));
        const int whole = shot_.output.samples;
        const int wanted = grade == Grade::Fair ? std::min(whole, showsSteps ? 1 : 4) : whole;
        for (int samples = showsSteps ? std::min(4, wanted) : wanted;; samples = std::min(4 * samples, wanted)) {
            if (samples >= film.tiles.back().samples() || samples == wanted) {
                renderer_.expose(film, samples, 0, *progress);
                onPrint(develop(film, samples == whole ? Grade::Final : Grade::Fair, samples, progress));
            }
            if (samples == wanted) {
                break;
            }
        }
    }

private:
    static constexpr double coarseSeconds = 0.01;

    Film filmShrunkBy(float shrink) const {
        const Eigen::Array2f whole =
            (Eigen::Array2i(shot_.output.width, shot_.output.height).cast<float>() / shrink).ceil();
        const Eigen::Array2i first = (region_.min().array() * whole).floor().min(whole - 1).cast<int>();
        const Eigen::Array2i last = (region_.max().array() * whole).ceil().cast<int>().max(first + 1);
        return {whole.cast<int>(), {first.matrix(), last.matrix()}};
    }

    /// A coarse print is as large as there is time for. It is never cancelled, so that a drag shows all the way.
    Print sketch(Grade grade, const std::shared_ptr<Progress>& progress) {
        const double pixels = region_.volume() * static_cast<double>(shot_.output.width) * shot_.output.height;
        Film film =
            filmShrunkBy(grade == Grade::Draft
                             ? 2
                             : static_cast<float>(std::clamp(std::sqrt(pixels / (pace_ * coarseSeconds)), 2.0, 32.0)));
        const Clock::time_point start = Clock::now();
        const Progress steady;
        renderer_.expose(film, 1, 0, grade == Grade::Coarse ? steady : *progress);
        pace_ = std::sqrt(pace_ * film.region.volume() / std::max(secondsSince(start), 1e-4));
        return develop(film, grade, 1, progress);
    }

    Print develop(const Film& film, Grade grade, int samples, const std::shared_ptr<Progress>& progress) {
        const auto plates = std::make_shared<Plates>(film.develop());
        const bool denoised = grade > Grade::Coarse && shot_.output.denoise && canDenoise();
        if (denoised) {
            // The denoiser is slow to notice a cancel, so it runs apart and can be walked away from.
            await(*progress);
            denoising_ = std::async(std::launch::async, [this, plates, grade, progress] {
                denoiser_.clean(*plates, grade == Grade::Final ? Denoiser::Effort::Full : Denoiser::Effort::Quick,
                                *progress);
            });
            await(*progress);
            denoising_.get();
        }
        spent_ += secondsSince(std::exchange(started_, Clock::now()));
        const auto share = [&](const Eigen::Vector2i& corner) -> Vec2 {
            return corner.cast<float>().cwiseQuotient(film.size.cast<float>());
        };
        return {lightImageOf(plates->light, plates->opacity),
                {share(film.region.min()), share(film.region.max())},
                look(),
                grade,
                samples,
                spent_,
                denoised,
                shot_.frame().time};
    }

    void await(const Progress& progress) {
        while (denoising_.valid() && denoising_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
            progress.throwIfCancelled();
        }
    }

    Evaluator evaluator_;
    Shot shot_;
    Eigen::AlignedBox2f region_;
    std::uint64_t digest_ = 0;
    Renderer renderer_;
    std::optional<std::uint64_t> shown_; ///< The digest of what the renderer and the film hold.
    std::optional<Film> film_;
    double pace_ = 5e5; ///< Paths for each second, of late.
    double spent_ = 0;
    Clock::time_point started_;
    Denoiser denoiser_;
    std::future<void> denoising_;
};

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
    const Shared<Print> known = store_.at(job.request.time);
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

Shared<Print> Previewer::latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

Grade Previewer::gradeAt(double time) const {
    const std::scoped_lock lock(mutex_);
    return store_.gradeAt(time);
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
    const Grade here = store_.gradeAt(now);
    if (here < (job_->playing ? Grade::Coarse : Grade::Draft)) {
        return Task{now, gradeAfter(here)};
    }
    if (const std::vector<double> doubted = store_.doubted(); !doubted.empty()) {
        return Task{std::ranges::min(doubted, {}, [now](double time) { return std::abs(time - now); }), Grade::None};
    }
    if (job_->playing) {
        return std::nullopt;
    }
    if (here < Grade::Final) {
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
            const Grade own = std::max(store_.gradeAt(rate.timeOf(frame)), Grade::Coarse);
            next = own < Grade::Final && (!next || gradeAfter(own) < next->grade)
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
        const Shared<Print> known = store_.at(job_->request.time);
        latest_ = known ? known : latest_;
    }
    onNews_();
}

void Previewer::work(const std::stop_token& stop) {
    std::optional<Darkroom> darkroom;
    std::unique_lock lock(mutex_);
    for (std::optional<Task> task; woken_.wait(lock, stop, [&] { return (task = nextTask()).has_value(); }) && task;
         running_.reset()) {
        const std::shared_ptr<const PreviewJob> job = job_;
        const std::shared_ptr<Progress> progress = running_ = std::make_shared<Progress>();
        const std::size_t edition = edition_;
        lock.unlock();
        try {
            Darkroom& room = darkroom ? *darkroom : darkroom.emplace();
            const std::uint64_t digest = room.load(*job, task->time);
            report(edition, [&] { store_.confirm(task->time, digest, room.look()); });
            const auto keep = [&](Print made) {
                const Shared<Print> print(std::move(made));
                if (print->grade == Grade::Coarse) {
                    const std::scoped_lock held(mutex_);
                    latest_ = print; // Even if it is out of date, it is newer than what shows.
                }
                report(edition, [&] { store_.put(digest, print); });
            };
            if (gradeAt(task->time) < task->grade) {
                room.print(task->grade, task->time == job->request.time, progress, keep);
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
