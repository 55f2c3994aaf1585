#include "core/base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <ctime>

namespace inbetween {

void parallelRanges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    if (count <= grain) {
        work(0, count);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, count, grain), [&work](const Range& range) { work(range.begin(), range.end()); });
}

void parallelShares(std::size_t count, std::size_t least, const std::function<void(std::size_t, std::size_t)>& work) {
    const auto cores = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    parallelRanges(count, std::max(least, (count + cores - 1) / cores),
                   [&work](std::size_t begin, std::size_t end) { isolated([&] { work(begin, end); }); });
}

void isolated(const std::function<void()>& work) {
    tbb::this_task_arena::isolate(work);
}

double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

} // namespace inbetween
