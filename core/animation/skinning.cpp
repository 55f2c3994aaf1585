#include "core/animation/skinning.h"

#include "core/base/parallel.h"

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

void addShape(std::span<Vec3> points, std::span<const Vec3> offsets, float weight) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        points[index] += weight * offsets[index];
    }
}

} // namespace inbetween
