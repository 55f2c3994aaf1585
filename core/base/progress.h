#pragma once

#include <atomic>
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

} // namespace inbetween
