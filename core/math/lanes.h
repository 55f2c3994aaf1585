#pragma once

#include <cstddef>

// Eight numbers that are worked on as one, in GCC's and Clang's vector extension. They are kept within one function,
// since the way to pass them differs between processors.

/// Compiles a function for AVX2 as well, and chooses when the program starts.
#ifdef __x86_64__
#define INBETWEEN_WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define INBETWEEN_WIDE
#endif

namespace inbetween {

constexpr std::size_t laneCount = 8;
using Lanes = float __attribute__((vector_size(laneCount * sizeof(float))));
using WholeLanes = int __attribute__((vector_size(laneCount * sizeof(int))));

} // namespace inbetween
