#include "core/animation/skinning.h"

#include "core/base/parallel.h"
#include "core/math/affine.h"

namespace inbetween {

void skinPoints(std::span<Vec3> points, const SkinWeights& weights, std::span<const Affine> joints) {
    parallelFor(points.size(), 8192, [&](std::size_t index) {
        const std::span<const Influence> influences = weights.of(index);
        if (influences.empty()) {
            return;
        }
        const Vec3& point = points[index];
        Vec4 sum = Vec4::Zero();
        for (const Influence& influence : influences) {

            const Mat4& joint = joints[influence.joint].matrix();
            sum += influence.weight *
                   (joint.col(0) * point.x() + joint.col(1) * point.y() + joint.col(2) * point.z() + joint.col(3));
        }
        points[index] = sum.head<3>();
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

} // namespace inbetween
