#include "core/animation/skinning.h"

#include "core/base/parallel.h"
#include "core/math/affine.h"
#include "core/math/lanes.h"

namespace inbetween {

namespace {

/// A matrix fills two registers: its first two columns, and its last two.
[[gnu::always_inline]] inline void blendMatrices(std::size_t count, float* point, const Index* starts,
                                                 const Influence* influences, const Affine* joints) {
    for (std::size_t index = 0; index < count; ++index, point += 3) {
        if (starts[index] == starts[index + 1]) {
            continue;
        }
        Lanes first{};
        Lanes last{};
        for (const Influence *own = influences + starts[index], *end = influences + starts[index + 1]; own != end;
             ++own) {
            const auto* matrix = reinterpret_cast<const float*>(joints + own->joint);
            Lanes columns;
            __builtin_memcpy(&columns, matrix, sizeof columns);
            first += own->weight * columns;
            __builtin_memcpy(&columns, matrix + laneCount, sizeof columns);
            last += own->weight * columns;
        }
        storeThree(__builtin_shufflevector(first, first, 0, 1, 2, 3) * point[0] +
                       __builtin_shufflevector(first, first, 4, 5, 6, 7) * point[1] +
                       (__builtin_shufflevector(last, last, 0, 1, 2, 3) * point[2] +
                        __builtin_shufflevector(last, last, 4, 5, 6, 7)),
                   point);
    }
}

} // namespace

void skinPoints(std::span<Vec3> points, const SkinWeights& weights, std::span<const Affine> joints) {
    parallelRanges(points.size(), 8192, [&](std::size_t begin, std::size_t end) {
        if (begin < end) {
            vectorised<blendMatrices>(end - begin, points[begin].data(), &weights.starts[begin],
                                      weights.influences.data(), joints.data());
        }
    });
}

void skinByDualQuaternions(std::span<Vec3> points, const SkinWeights& weights, std::span<const Affine> joints,
                           std::span<const Vec3> centres) {
    struct Parts {
        Affine stretch;
        Quat real;
        Quat dual;
    };
    std::vector<Parts> parts;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const Quat real = decompose(joints[joint]).rotation;
        const Vec3 shift = joints[joint] * centres[joint] - real * centres[joint];
        parts.push_back({real.conjugate() * (Eigen::Translation3f(-shift) * joints[joint]), real,
                         Quat(0, shift.x() / 2, shift.y() / 2, shift.z() / 2) * real});
    }
    parallelFor(points.size(), 4096, [&](std::size_t index) {
        const std::span<const Influence> influences = weights.of(index);
        if (influences.empty()) {
            return;
        }
        const Quat& lead = parts[std::ranges::max(influences, {}, &Influence::weight).joint].real;
        Vec3 stretched = Vec3::Zero();
        Vec4 real = Vec4::Zero();
        Vec4 dual = Vec4::Zero();
        for (const auto& [joint, weight] : influences) {
            const float aligned = std::copysign(weight, lead.dot(parts[joint].real));
            stretched += weight * (parts[joint].stretch * points[index]);
            real += aligned * parts[joint].real.coeffs();
            dual += aligned * parts[joint].dual.coeffs();
        }
        const Quat turn = unitQuat(real);
        points[index] = turn * stretched + 2 / std::max(real.norm(), 1e-9F) * (Quat(dual) * turn.conjugate()).vec();
    });
}

void addShape(std::span<Vec3> points, std::span<const Vec3> offsets, float weight) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        points[index] += weight * offsets[index];
    }
}

void addShape(std::span<Vec3> points, const Shape& shape, float weight) {
    if (shape.inBetweens.empty()) {
        addShape(points, shape.offsets.span(), weight);
        return;
    }
    std::vector<InBetween> stops = shape.inBetweens;
    stops.insert(stops.end(), {{0, {}}, {1, shape.offsets}});
    std::ranges::sort(stops, {}, &InBetween::weight);
    const auto to = std::ranges::lower_bound(stops.begin() + 1, stops.end() - 1, weight, {}, &InBetween::weight);
    const auto from = to - 1;
    const float share = (weight - from->weight) / (to->weight - from->weight);
    for (const auto& [stop, own] : {std::pair(from, 1 - share), std::pair(to, share)}) {
        if (!stop->offsets.empty()) {
            addShape(points, stop->offsets.span(), own);
        }
    }
}

} // namespace inbetween
