#include "core/document/sequence.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace inbetween {

int Sequence::startOf(std::size_t shot) const {
    const std::span<const SequenceShot> earlier = std::span(shots).first(shot);
    return std::accumulate(earlier.begin(), earlier.end(), 1,
                           [](int start, const SequenceShot& own) { return start + own.range.count(); });
}

SequencePlace Sequence::placeOf(int frame) const {
    int into = std::max(frame - 1, 0);
    std::size_t shot = 0;
    for (; shot + 1 < shots.size() && into >= shots[shot].range.count(); ++shot) {
        into -= shots[shot].range.count();
    }
    return {shot, std::min(shots[shot].range.first + into, shots[shot].range.last)};
}

} // namespace inbetween
