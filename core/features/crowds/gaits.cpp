#include "core/features/crowds/gaits.h"

#include "core/geometry/primitives.h"
#include "core/math/rotation.h"
#include "core/procedural/assembly.h"

namespace inbetween {
namespace {

Affine blobBetween(const Vec3& from, const Vec3& to, float width, float depth) {
    return Eigen::Translation3f((from + to) / 2) * turnBetween(Vec3::UnitY(), (from - to).normalized()) *
           Eigen::Scaling(width, 0.6F * (from - to).norm(), depth);
}

/// Each foot is down for `duty` of the cycle, and then moves back at the speed of the walk.
std::vector<Affine> mannequinPose(float phase, float stride, float duty) {
    const float bob = 0.02F * stride * std::cos(4 * pi * (phase - duty / 2));
    const auto at = [bob](float x, float y, float z = 0) { return Vec3(x, y + bob, z); };
    std::vector<Affine> blobs{blobBetween(at(0, 1.72F), at(0, 1.5F), 0.1F, 0.11F),
                              blobBetween(at(0, 1.42F), at(0, 0.95F), 0.19F, 0.12F),
                              blobBetween(at(0, 1), at(0, 0.8F), 0.17F, 0.12F)};
    for (const float side : {1.0F, -1.0F}) {
        const float own = std::fmod(phase + (side < 0 ? 0.5F : 0), 1.0F);
        const float swing = std::max(own - duty, 0.0F) / (1 - duty);
        const float ahead = stride * (duty / 2 - own + 1 - fadeOut(swing));
        const Vec3 foot(0.09F * side, 0.05F + 0.1F * stride * std::sin(pi * swing), ahead);
        const Vec3 hip = at(0.09F * side, 0.87F);
        const float slack = std::sqrt(std::max(0.44F * 0.44F - (hip - foot).squaredNorm() / 4, 0.0F));
        const Vec3 knee = (hip + foot) / 2 + slack * Vec3::UnitX().cross(hip - foot).normalized();
        const Vec3 elbow = at(0.24F * side, 1.12F, -0.3F * ahead);
        blobs.insert(blobs.end(),
                     {blobBetween(hip, knee, 0.08F, 0.085F),
                      blobBetween(knee, foot + 0.04F * Vec3::UnitY(), 0.055F, 0.06F),
                      Eigen::Translation3f(foot + 0.05F * Vec3::UnitZ()) * Eigen::Scaling(0.05F, 0.05F, 0.12F),
                      blobBetween(at(0.2F * side, 1.4F), elbow, 0.05F, 0.055F),
                      blobBetween(elbow, at(0.24F * side, 0.85F, 0.08F - 0.55F * ahead), 0.04F, 0.04F)});
    }
    return blobs;
}

} // namespace

void Gaits::addStanding() {
    strides.insert(strides.begin(), Stride());
    sources.insert(sources.begin(), {.toGround = sources.front().toGround});
    for (Part& part : parts) {
        std::vector<Vec3> mean(part.mesh.points.size(), Vec3::Zero());
        for (const Pose& pose : part.poses.front()) {
            std::ranges::transform(mean, pose.points, mean.begin(),
                                   [](const Vec3& sum, const Vec3& point) -> Vec3 { return sum + point / samples; });
        }
        const Mesh standing = withPoints(part.mesh, std::move(mean));
        part.poses.insert(part.poses.begin(), {{standing.points.copy(), standing.normals.values.copy()}});
    }
}

Mesh Gaits::poseOf(const Part& part, const GaitMix& mix, float phase) {
    Pose sum{std::vector<Vec3>(part.mesh.points.size(), Vec3::Zero()),
             std::vector<Vec3>(part.mesh.normals.values.size(), Vec3::Zero())};
    const auto flat = [](auto& list) { return Eigen::VectorXf::Map(list.front().data(), 3 * std::ssize(list)); };
    const float place = phase * samples;
    for (const auto& [gait, weight] : {std::pair(mix.first, 1 - mix.share), {mix.second, mix.share}}) {
        for (const auto& [sample, share] :
             {std::pair(0U, 1 - (place - std::floor(place))), {1U, place - std::floor(place)}}) {
            if (weight * share > 0) {
                const Pose& pose =
                    part.poses[gait][(static_cast<std::size_t>(place) + sample) % part.poses[gait].size()];
                flat(sum.points) += weight * share * flat(pose.points);
                flat(sum.normals) += weight * share * flat(pose.normals);
            }
        }
    }
    std::ranges::for_each(sum.normals, &Vec3::normalize);
    return withPoints(part.mesh, std::move(sum.points), std::move(sum.normals));
}

const Shared<Gaits>& mannequinGaits() {
    static const Shared<Gaits> made = [] {
        const Mesh blob = sphereMesh(1, 8, 5);
        Gaits gaits{{{1.2F, 1}, {2.2F, 0.7F}}, {{}, {}}, {{repeated(blob, mannequinPose(0, 0, 0.5F))}}};
        for (const Stride& stride : gaits.strides) {
            std::vector<Gaits::Pose>& poses = gaits.parts.front().poses.emplace_back();
            for (int sample = 0; sample < Gaits::samples; ++sample) {
                const Mesh mesh = repeated(blob, mannequinPose(static_cast<float>(sample) / Gaits::samples,
                                                               stride.length, 0.68F / stride.length));
                poses.push_back({mesh.points.copy(), mesh.normals.values.copy()});
            }
        }
        gaits.addStanding();
        return Shared(std::move(gaits));
    }();
    return made;
}

} // namespace inbetween
