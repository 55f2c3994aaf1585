#pragma once

#include <cstdint>

/// The bits of a key's KeyAttrFlags. They describe the span that starts at the key.
namespace inbetween::fbxKey {

constexpr std::uint32_t constant = 0x2;
constexpr std::uint32_t linear = 0x4;
constexpr std::uint32_t cubic = 0x8;
constexpr std::uint32_t constantNext = 0x100; ///< On a cubic key, it means automatic.
constexpr std::uint32_t tcb = 0x200;
constexpr std::uint32_t user = 0x400;
constexpr std::uint32_t broken = 0x800;
constexpr std::uint32_t clamped = 0x1000;
constexpr std::uint32_t timeIndependent = 0x2000;
constexpr std::uint32_t progressive = 0x4000;
constexpr std::uint32_t weightedOut = 0x1000000;
constexpr std::uint32_t weightedNext = 0x2000000;

/// A weight of 1, in the 16 bits that hold each.
constexpr double weightUnit = 10000;

} // namespace inbetween::fbxKey
