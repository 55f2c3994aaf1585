#pragma once

#include <functional>
#include <vector>

namespace inbetween {

/// The fewest of `count` frames, the first and the last among them, such that `spans` accepts each two in a row: the
/// shortest path of Roberts et al. (2018). It must accept any two neighbours.
///
/// A test is costly, so the search is breadth first, and tries only the spans that would get further than any before.
std::vector<std::size_t> chooseKeyPoses(std::size_t count, const std::function<bool(std::size_t, std::size_t)>& spans);

} // namespace inbetween
