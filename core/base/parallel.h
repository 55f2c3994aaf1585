#pragma once

#include <cstddef>
#include <functional>

namespace inbetween {

/// Calls `work(begin, end)` on all cores for ranges that cover [0, count). A range of about `grain` items should
/// take some tens of microseconds; no more than that runs on the calling thread alone.
void parallelRanges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// The same with about one range for each core, for work that is costly to set up. No range is split below `least`.
void parallelShares(std::size_t count, std::size_t least, const std::function<void(std::size_t, std::size_t)>& work);

/// TBB's task isolation: while `work` waits for its own parallel tasks, its thread runs no unrelated ones.
void isolated(const std::function<void()>& work);

/// The processor time that the calling thread has used.
double threadSeconds();

template <class Work>
void parallelFor(std::size_t count, std::size_t grain, Work&& work) {
    parallelRanges(count, grain, [&work](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            work(index);
        }
    });
}

} // namespace inbetween
