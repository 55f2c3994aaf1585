#pragma once

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace inbetween {

inline double millisecondsFor(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Milliseconds.
inline double medianOf(int runs, const std::function<void(int)>& work) {
    std::vector<double> times(runs);
    for (int run = 0; run < runs; ++run) {
        times[run] = millisecondsFor([&] { work(run); });
    }
    return median(times);
}

/// `field` is VmRSS for what is resident now, or VmHWM for the most that has been.
inline double megabytesOf(const std::string& process = "self", const std::string& field = "VmRSS") {
    std::ifstream status("/proc/" + process + "/status");
    for (std::string word; status >> word && word != field + ":";) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

/// Starts VmHWM again from what is resident now.
inline void forgetPeakMemory() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
}

inline void report(const std::string& what, double figure, const char* unit) {
    std::printf("%-64s %9.2f %s\n", what.c_str(), figure, unit);
}

} // namespace inbetween
