#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

namespace inbetween {

/// Thrown by work that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled"; }
};

/// Shared by long work and whoever waits for it, on any threads.
class Progress {
public:
    void report(double fraction) { fraction_ = fraction; }
    double fraction() const { return fraction_; }

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }
    void throwIfCancelled() const {
        if (cancelled_) {
            throw Cancelled();
        }
    }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

/// The sub-range of a Progress that one step of the work reports into. A default one discards reports.
class ProgressSpan {
public:
    ProgressSpan() = default;
    explicit ProgressSpan(Progress& progress) : progress_(&progress) {}

    /// `from` and `to` are fractions of this span.
    ProgressSpan part(double from, double to) const {
        ProgressSpan inner = *this;
        inner.start_ = start_ + from * length_;
        inner.length_ = (to - from) * length_;
        return inner;
    }
    /// One of `count` equal parts.
    ProgressSpan step(std::size_t index, std::size_t count) const {
        const auto whole = static_cast<double>(count);
        return part(static_cast<double>(index) / whole, static_cast<double>(index + 1) / whole);
    }
    /// Reports that `done` of `count` items are finished. Throws Cancelled if the work was asked to stop.
    void reach(std::size_t done, std::size_t count) const {
        if (progress_) {
            progress_->throwIfCancelled();
            progress_->report(start_ + length_ * static_cast<double>(done) / static_cast<double>(count));
        }
    }
    /// The underlying Progress, for work that only checks for cancellation, or that is the whole job.
    Progress& whole() const {
        static Progress unwatched;
        return progress_ ? *progress_ : unwatched;
    }

private:
    Progress* progress_ = nullptr;
    double start_ = 0;
    double length_ = 1;
};

} // namespace inbetween
