#pragma once

#include <cstddef>
#include <cstdint>

// SIMD vectors in GCC's and Clang's vector extension, for both x86-64 and Arm. Vectors of eight must not be passed
// between functions, since their calling convention depends on the instruction set.

namespace inbetween {

#ifdef __x86_64__
template <auto Kernel, class... Arguments>
[[gnu::target("avx2,fma")]] auto withAvx2(const Arguments&... arguments) {
    return Kernel(arguments...);
}

/// The same sums, with twice the registers.
template <auto Kernel, class... Arguments>
[[gnu::target("avx2,fma,avx512f,avx512vl,avx512dq")]] auto withAvx512(const Arguments&... arguments) {
    return Kernel(arguments...);
}
template <auto Kernel, class... Arguments>
[[gnu::target("avx2"), gnu::flatten]] auto withAvx2Alone(const Arguments&... arguments) {
    return Kernel(arguments...);
}
#endif

/// As `vectorised`, but with no fused multiply-add, so that every x86 processor gives the same bits. A solver needs
/// that, or the machines of a farm would each render another splash.
template <auto Kernel, class... Arguments>
auto vectorisedExactly(const Arguments&... arguments) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return withAvx2Alone<Kernel>(arguments...);
    }
#endif
    return Kernel(arguments...);
}

/// Runs a kernel with the widest vectors that the processor has. It and all that it calls must be `always_inline`, so
/// that they are compiled again for AVX2. On Arm, vectors are NEON's with no choice to make.
template <auto Kernel, class... Arguments>
auto vectorised(const Arguments&... arguments) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")) {
        return withAvx512<Kernel>(arguments...);
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return withAvx2<Kernel>(arguments...);
    }
#endif
    return Kernel(arguments...);
}

constexpr std::size_t laneCount = 8;
using Lanes = float __attribute__((vector_size(laneCount * sizeof(float))));
using WholeLanes = int __attribute__((vector_size(laneCount * sizeof(int))));

[[gnu::always_inline]] inline bool isAnySet(const WholeLanes& flags) {
    std::uint64_t words[4]; // NOLINT(modernize-avoid-c-arrays)
    __builtin_memcpy(words, &flags, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

/// Sorts eight points of three floats each into their Xs, Ys and Zs.
[[gnu::always_inline]] inline void loadAxes(const float* points, Lanes* axes) {
    Lanes a;
    Lanes b;
    Lanes c;
    __builtin_memcpy(&a, points, sizeof a);
    __builtin_memcpy(&b, points + laneCount, sizeof b);
    __builtin_memcpy(&c, points + 2 * laneCount, sizeof c);
    axes[0] =
        __builtin_shufflevector(__builtin_shufflevector(a, b, 0, 3, 6, 9, 12, 15, 0, 0), c, 0, 1, 2, 3, 4, 5, 10, 13);
    axes[1] =
        __builtin_shufflevector(__builtin_shufflevector(a, b, 1, 4, 7, 10, 13, 0, 0, 0), c, 0, 1, 2, 3, 4, 8, 11, 14);
    axes[2] =
        __builtin_shufflevector(__builtin_shufflevector(a, b, 2, 5, 8, 11, 14, 0, 0, 0), c, 0, 1, 2, 3, 4, 9, 12, 15);
}

[[gnu::always_inline]] inline void addLanes(const Lanes& more, float* to) {
    Lanes sum;
    __builtin_memcpy(&sum, to, sizeof sum);
    sum += more;
    __builtin_memcpy(to, &sum, sizeof sum);
}

/// Adds Xs, Ys and Zs to eight points of three floats each.
[[gnu::always_inline]] inline void addAxes(const Lanes* axes, float* points) {
    const Lanes x = axes[0];
    const Lanes y = axes[1];
    const Lanes z = axes[2];
    addLanes(__builtin_shufflevector(__builtin_shufflevector(x, y, 0, 8, 0, 1, 9, 0, 2, 10), z, 0, 1, 8, 3, 4, 9, 6, 7),
             points);
    addLanes(
        __builtin_shufflevector(__builtin_shufflevector(x, y, 0, 3, 11, 0, 4, 12, 0, 5), z, 10, 1, 2, 11, 4, 5, 12, 7),
        points + laneCount);
    addLanes(
        __builtin_shufflevector(__builtin_shufflevector(x, y, 13, 0, 6, 14, 0, 7, 15, 0), z, 0, 13, 2, 3, 14, 5, 6, 15),
        points + 2 * laneCount);
}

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
