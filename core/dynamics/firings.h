#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace inbetween {

/// Each firing of a trigger, by its id: the time, from the start, of the first frame that it acts on. They are in
/// order.
using Firings = std::map<std::uint32_t, std::vector<double>>;

} // namespace inbetween
