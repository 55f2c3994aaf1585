#include "core/animation/skinning.h"

#include "core/base/parallel.h"
#include "core/math/affine.h"
#include "core/math/lanes.h"

namespace inbetween {

namespace {

/// The columns of a point's weighted sum of its joints' matrices.
[[gnu::always_inline]] inline std::array<Four, 4> blendedColumns(const Influence* own, const Influence* end,
                                                                 const Affine* joints) {
    // A matrix fills two registers: its first two columns, and its last two.
    Lanes first{};
    Lanes last{};
    for (; own != end; ++own) {
        const auto* matrix = reinterpret_cast<const float*>(joints + own->joint);
        Lanes columns;
        __builtin_memcpy(&columns, matrix, sizeof columns);
        first += own->weight * columns;
        __builtin_memcpy(&columns, matrix + laneCount, sizeof columns);
        last += own->weight * columns;
    }
    return {__builtin_shufflevector(first, first, 0, 1, 2, 3), __builtin_shufflevector(first, first, 4, 5, 6, 7),
            __builtin_shufflevector(last, last, 0, 1, 2, 3), __builtin_shufflevector(last, last, 4, 5, 6, 7)};
}

/// Turns normals by the cofactors of a matrix, which keep them upright on a surface that it squashes.
[[gnu::always_inline]] inline void turnNormals(const std::array<Four, 4>& columns, const Index* normal,
                                               const Index* end, const float* from, float* to) {
    for (; normal != end; ++normal) {
        const float* own = from + std::size_t{3} * *normal;
        const Four turned =
            crossOf(columns[1] * own[0] - columns[0] * own[1], columns[2]) + crossOf(columns[0] * own[2], columns[1]);
        const Four squares = turned * turned;
        const float scale = 1 / __builtin_sqrtf(squares[0] + squares[1] + squares[2]);
        storeThree(scale < HUGE_VALF ? turned * scale : loadThree(own), to + std::size_t{3} * *normal);
    }
}

[[gnu::always_inline]] inline void blendMatrices(std::size_t begin, std::size_t end, Vec3* points,
                                                 const SkinWeights& weights, const Affine* joints,
                                                 const SkinnedNormals* normals) {
    const Index* starts = weights.starts.data();
    const Influence* influences = weights.influences.data();
    const Index* firstNormals = normals ? normals->ofPoints->starts.data() : nullptr;
    const Index* listed = normals ? normals->ofPoints->members.data() : nullptr;
    const auto* from = reinterpret_cast<const float*>(normals ? normals->before.data() : nullptr);
    auto* to = reinterpret_cast<float*>(normals ? normals->after.data() : nullptr);
    for (std::size_t index = begin; index < end; ++index) {
        std::array columns{Four{1, 0, 0, 0}, Four{0, 1, 0, 0}, Four{0, 0, 1, 0}, Four{}};
        if (starts[index] != starts[index + 1]) {
            columns = blendedColumns(influences + starts[index], influences + starts[index + 1], joints);
        }
        auto* point = reinterpret_cast<float*>(points + index);
        storeThree(columns[0] * point[0] + columns[1] * point[1] + (columns[2] * point[2] + columns[3]), point);
        if (firstNormals) {
            turnNormals(columns, listed + firstNormals[index], listed + firstNormals[index + 1], from, to);
        }
    }
}

} // namespace

void skinPoints(std::span<Vec3> points, const SkinWeights& weights, std::span<const Affine> joints,
                const SkinnedNormals* normals) {
    parallelRanges(points.size(), 8192, [&](std::size_t begin, std::size_t end) {
        vectorised<blendMatrices>(begin, end, points.data(), weights, joints.data(), normals);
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
