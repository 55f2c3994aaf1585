#include "core/render/compositing_passes.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace inbetween {
namespace {

void addShare(std::vector<Coverage::Part>& parts, ObjectId id, float share) {
    const auto found = std::ranges::find(parts, id, &Coverage::Part::id);
    (found == parts.end() ? parts.emplace_back(id) : *found).share += share;
}

Coverage ranked(std::vector<Coverage::Part>& parts) {
    std::ranges::stable_sort(parts, std::greater(), &Coverage::Part::share);
    Coverage coverage;
    std::copy_n(parts.begin(), std::min(parts.size(), coverage.parts.size()), coverage.parts.begin());
    parts.clear();
    return coverage;
}

ObjectId materialAt(const ShotMesh& shotMesh, const Hit& hit) {
    const Mesh& mesh = shotMesh.mesh();
    const std::size_t slot = mesh.triangles.empty() ? 0 : mesh.materialOf(mesh.triangles[hit.primitive].face);
    const ObjectList& materials = shotMesh.object().materials;
    return slot < materials.size() ? materials[slot] : ObjectId();
}

/// In the world, at one of the mesh's moments.
Vec3 placeOf(const ShotMesh& shotMesh, const Hit& hit, std::size_t moment) {
    const Mesh& mesh = *shotMesh.moments[shotMesh.deforms ? moment : 0].mesh();
    const Affine& world = shotMesh.moments[moment].world;
    if (mesh.triangles.empty()) {
        return world * mesh.points[hit.primitive];
    }
    const auto& [a, b, c] = mesh.triangles[hit.primitive].corners;
    return world * Vec3((1 - hit.weights.sum()) * mesh.pointAt(a) + hit.weights.x() * mesh.pointAt(b) +
                        hit.weights.y() * mesh.pointAt(c));
}

/// In pixels from the middle of the picture. `place` has a last number of 0 if it is a direction.
Vec2 projected(const PlacedCamera& camera, const Vec4& place, int height) {
    const Vec3 own = camera.world.linear().transpose() * (place.head<3>() - place.w() * camera.world.translation());
    return camera.lens.placeOf(own) * static_cast<float>(height);
}

Vec2 motionAt(const LitScene& scene, const Shot& motion, std::span<const ShotMesh> moving,
              const Eigen::Vector2i& pixel) {
    const Output& output = scene.output();
    const CameraRay cameraRay =
        cameraRayThrough(*scene.shot, {output.width, output.height}, pixel.cast<float>().array() + 0.5F);
    Sampler sampler = Sampler::forPixel(0, pixel, 0, 1);
    Vec3 weight = Vec3::Ones();
    const std::optional<Intersection> met = scene.meet(cameraRay, weight, sampler);
    if (!met && !scene.camera().lens.isPerspective()) {
        return Vec2::Zero();
    }
    Vec4 now = Vec4::Zero();
    now.head<3>() = cameraRay.probe.ray.direction;
    Vec4 next = now;
    if (met) {
        const ShotMesh& own = moving[met->hit.shotMesh];
        now = next = met->point.position.homogeneous();
        next.head<3>() += placeOf(own, met->hit, own.moments.size() - 1) - placeOf(own, met->hit, 0);
    }
    return (projected(motion.cameras.back(), next, output.height) -
            projected(motion.cameras.front(), now, output.height)) /
           longestShutter;
}

} // namespace

CompositingPasses compositingPassesOf(const LitScene& scene, const Shot& motion, const Progress& progress) {
    const Output& output = scene.output();
    const int samples = std::min(output.samples, 64);
    const std::vector<ShotMesh> moving = shotMeshesOf(motion);
    CompositingPasses passes{{output.width, output.height, Vec2::Zero()},
                             {output.width, output.height, {}},
                             {output.width, output.height, {}}};
    parallelFor(output.height, 1, [&](std::size_t row) {
        std::vector<Coverage::Part> objects;
        std::vector<Coverage::Part> materials;
        for (Eigen::Vector2i pixel(0, row); pixel.x() < output.width && !progress.cancelled(); ++pixel.x()) {
            for (int sample = 0; sample < samples; ++sample) {
                Sampler sampler = Sampler::forPixel(0, pixel, sample, output.samples);
                const CameraRay cameraRay = sampleCameraRay(*scene.shot, {output.width, output.height}, pixel, sampler);
                Vec3 weight = Vec3::Ones();
                if (const std::optional<Intersection> met = scene.meet(cameraRay, weight, sampler)) {
                    const ShotMesh& shotMesh = scene.shotMeshes[met->hit.shotMesh];
                    addShare(objects, shotMesh.object().id, 1 / static_cast<float>(samples));
                    addShare(materials, materialAt(shotMesh, met->hit), 1 / static_cast<float>(samples));
                }
            }
            passes.objects.at(pixel.x(), pixel.y()) = ranked(objects);
            passes.materials.at(pixel.x(), pixel.y()) = ranked(materials);
            passes.motion.at(pixel.x(), pixel.y()) = motionAt(scene, motion, moving, pixel);
        }
    });
    progress.throwIfCancelled();
    return passes;
}

} // namespace inbetween
