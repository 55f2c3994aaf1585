#include "core/render/scene/shot_meshes.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

/// Whether each point of one is the same point of the other, moved.
bool corresponds(const Geometry& one, const Geometry& other) {
    if (one.pointCount() != other.pointCount()) {
        return false;
    }
    if (one.as<Strands>()) {
        return other.as<Strands>() != nullptr;
    }
    if (const auto* cloud = one.as<ParticleCloud>()) {
        return other.as<ParticleCloud>() && cloud->cohort == other.as<ParticleCloud>()->cohort;
    }
    const Buffer<Index>& corners = one.mesh()->cornerPoints;
    return !one.mesh()->triangles.empty() &&
           (corners == other.mesh()->cornerPoints || std::ranges::equal(corners, other.mesh()->cornerPoints));
}

void addShotMesh(std::vector<ShotMesh>& shotMeshes, std::vector<PlacedObject> moments) {
    const PlacedObject& first = moments.front();
    if (!first.world.inverse().matrix().allFinite()) {
        return;
    }
    const bool moves = std::ranges::any_of(
        moments, [&](const PlacedObject& own) { return own.world.matrix() != first.world.matrix(); });
    const bool deforms =
        std::ranges::any_of(moments, [&](const PlacedObject& own) { return own.geometry != first.geometry; }) &&
        std::ranges::all_of(moments,
                            [&](const PlacedObject& own) { return corresponds(first.geometry, own.geometry); });
    moments.resize(moves || deforms ? moments.size() : 1);
    shotMeshes.push_back({std::move(moments), deforms});
}

/// If their number changes while the shutter is open, instances keep their first places in their object.
void addEachInstance(std::vector<ShotMesh>& shotMeshes, std::span<const PlacedObject> moments,
                     const InstancedMesh& first) {
    const bool keepsCount = std::ranges::all_of(moments, [&](const PlacedObject& own) {
        const auto* later = own.geometry.as<InstancedMesh>();
        return later && later->placings.size() == first.placings.size();
    });
    for (std::size_t index = 0; index < first.placings.size(); ++index) {
        std::vector<PlacedObject> instance;
        std::ranges::transform(moments, std::back_inserter(instance), [&](const PlacedObject& own) {
            return instanceOf(own, keepsCount ? *own.geometry.as<InstancedMesh>() : first, index);
        });
        addShotMesh(shotMeshes, std::move(instance));
    }
}

} // namespace

Affine ShotMesh::worldAt(float time) const {
    if (isStill()) {
        return object().world;
    }
    return Affine(Between(time, moments.size()).blend([this](std::size_t own) -> const Mat4& {
        return moments[own].world.matrix();
    }));
}

Vec3 ShotMesh::pointAt(std::size_t corner, float time) const {
    const auto at = [&](std::size_t own) -> const Vec3& { return moments[own].mesh()->pointAt(corner); };
    return deforms ? Between(time, moments.size()).blend(at) : at(0);
}

Vec3 ShotMesh::normalAt(std::size_t corner, float time) const {
    const auto at = [&](std::size_t own) -> const Vec3& { return moments[own].mesh()->normals.at(corner); };
    return deforms ? Between(time, moments.size()).blend(at) : at(0);
}

std::array<Vec3, 2> ShotMesh::particleEndsAt(std::size_t point, std::size_t moment) const {
    const ParticleCloud& cloud = *particles(deforms ? moment : 0);
    const Vec3 head = moments[deforms ? moment : 0].world * cloud.points[point];
    return {head, cloud.tails.empty() ? head : Vec3(head + cloud.tails[point])};
}

Vec3 ShotMesh::strandPointAt(std::size_t point, std::size_t moment) const {
    const PlacedObject& own = moments[deforms ? moment : 0];
    return own.world * own.geometry.as<Strands>()->points[point];
}

Fingerprint fingerprintOf(const ShotMesh& shotMesh) {
    Fingerprint print;
    for (const PlacedObject& moment : shotMesh.moments) {
        print.add(moment.world).add((shotMesh.deforms ? moment : shotMesh.object()).mesh().revision());
    }
    return print;
}

std::vector<ShotMesh> shotMeshesOf(const Shot& shot) {
    std::vector<ShotMesh> shotMeshes;
    for (const auto list : {&Frame::objects, &Frame::copies}) {
        const std::vector<PlacedObject>& objects = shot.frame().*list;
        const bool keepsCount = std::ranges::all_of(
            shot.moments, [&](const Frame& frame) { return (frame.*list).size() == objects.size(); });
        for (std::size_t index = 0; index < objects.size(); ++index) {
            if (!objects[index].visible || objects[index].geometry.pointCount() == 0) {
                continue;
            }
            std::vector<PlacedObject> moments;
            for (const Frame& frame : std::span(shot.moments).first(keepsCount ? shot.moments.size() : 1)) {
                moments.push_back((frame.*list)[index]);
            }
            objects[index].geometry.match(
                [&](const Shared<Mesh>&) { addShotMesh(shotMeshes, std::move(moments)); },
                [&](const Shared<ParticleCloud>& cloud) {
                    if (cloud->turns.empty()) { // Otherwise the frame's copies stand for it.
                        addShotMesh(shotMeshes, std::move(moments));
                    }
                },
                [&](const Shared<Strands>&) { addShotMesh(shotMeshes, std::move(moments)); },
                [](const Shared<Volume>&) {},
                [&](const Shared<InstancedMesh>& instances) { addEachInstance(shotMeshes, moments, *instances); });
        }
    }
    for (ShotMesh& shotMesh : shotMeshes) {
        const auto found = shot.frame().standIns.find(shotMesh.object().id);
        shotMesh.standIn =
            found == shot.frame().standIns.end() || shotMesh.mesh().triangles.empty() ? nullptr : &found->second;
    }
    return shotMeshes;
}

} // namespace inbetween
