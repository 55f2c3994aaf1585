#include "core/evaluate/queries/framing.h"

#include "core/evaluate/evaluator.h"
#include "core/math/affine.h"

#include <limits>

namespace inbetween {
namespace {

/// The points of a frame that matter to its outline: a few thousand of each mesh, or else the joints.
void addOutline(const Frame& frame, std::vector<Vec3>& points) {
    const auto drawn = [](const PlacedObject& object) { return object.visible && object.geometry; };
    const bool anyMesh = std::ranges::any_of(frame.objects, drawn);
    for (const PlacedObject& object : frame.objects) {
        if (drawn(object)) {
            const Buffer<Vec3>& own = object.mesh()->points;
            for (std::size_t index = 0; index < own.size(); index += 1 + own.size() / 4096) {
                points.push_back(object.world * own[index]);
            }
        } else if (!anyMesh && object.kind == ObjectKind::Joint) {
            points.emplace_back(object.world.translation());
        }
    }
}

} // namespace

// In the camera's axes, a point is inside the right edge when x + slope z is at most the camera's own x + slope z, and
// likewise for the other three edges. The tightest point on each edge fixes the camera.
PlacedCamera framed(PlacedCamera camera, std::span<const Vec3> points, float aspect) {
    constexpr float margin = 1.15F;
    const Mat3 axes = camera.world.linear();
    const Vec2 slope =
        camera.lens.isPerspective() ? Vec2(Vec2(aspect, 1) * camera.lens.halfHeightAt(1) / margin) : Vec2(Vec2::Zero());
    Vec2 high = Vec2::Constant(-std::numeric_limits<float>::infinity());
    Vec2 low = -high;
    Box box;
    for (const Vec3& point : points) {
        const Vec3 local = axes.transpose() * point;
        high = high.cwiseMax(local.head<2>() + slope * local.z());
        low = low.cwiseMin(local.head<2>() - slope * local.z());
        box.extend(local);
    }
    const float size = box.diagonal().norm() > 0 ? box.diagonal().norm() : 1;
    const Vec2 half = (high - low) / 2;
    float depth = box.max().z() + size;
    if (camera.lens.isPerspective()) {
        depth = std::max(half.cwiseQuotient(slope).maxCoeff(), box.max().z() + size / 10);
    } else {
        camera.lens.height = std::max(2 * margin * std::max(half.x() / aspect, half.y()), size / 100);
    }
    camera.world.translation() = axes * Vec3((high.x() + low.x()) / 2, (high.y() + low.y()) / 2, depth);
    camera.lens.near = size / 1000;
    camera.lens.far = size * 1000;
    return camera;
}

PlacedCamera cameraForWholeClip(const Document& document, ClipId clip, float aspect) {
    const FrameRange range = document.clip(clip).range;
    const int steps = std::min(range.count() - 1, 48);
    Evaluator evaluator;
    std::vector<Vec3> points;
    for (int step = 0; step <= steps; ++step) {
        const double frame = range.first + (range.count() - 1.0) * step / std::max(steps, 1);
        addOutline(evaluator.evaluate(document, {clip, document.rate.timeOf(frame), Quality::Render}), points);
    }
    if (points.empty()) {
        points = {-Vec3::Ones(), Vec3::Ones()};
    }
    // Look across the longer side, where there is most to see.
    const Vec3 size = boundsOf(points).sizes();
    const Vec3 toEye = size.z() > 1.5F * size.x() ? Vec3(1, 0.3F, 0.55F) : Vec3(0.55F, 0.3F, 1);
    return framed({.world = compose({.rotation = lookRotation(-toEye)}), .lens = {.focalLength = 50}}, points, aspect);
}

} // namespace inbetween
