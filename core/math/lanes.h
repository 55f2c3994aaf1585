#pragma once

#include <cstddef>

// Numbers that are worked on as one, in GCC's and Clang's vector extension, which serves x86-64 and Arm alike. Eight
// are kept within one function, since the way to pass them differs between processors.

/// Compiles a function for AVX2 as well, and chooses when the program starts. Only what is `always_inline` joins it.
#ifdef __x86_64__
#define INBETWEEN_WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define INBETWEEN_WIDE
#endif

namespace inbetween {

constexpr std::size_t laneCount = 8;
using Lanes = float __attribute__((vector_size(laneCount * sizeof(float))));
using WholeLanes = int __attribute__((vector_size(laneCount * sizeof(int))));

/// A point or a direction in one register. The last number is spare.
using Four = float __attribute__((vector_size(4 * sizeof(float))));

[[gnu::always_inline]] inline Four loadThree(const float* from) {
    return Four{from[0], from[1], from[2], 0};
}

[[gnu::always_inline]] inline void storeThree(Four numbers, float* to) {
    __builtin_memcpy(to, &numbers, 3 * sizeof(float));
}

[[gnu::always_inline]] inline Four crossOf(Four a, Four b) {
    const Four turned = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) - b * __builtin_shufflevector(a, a, 1, 2, 0, 3);
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

} // namespace inbetween
