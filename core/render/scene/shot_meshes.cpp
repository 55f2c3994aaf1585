#include "core/render/scene/shot_meshes.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

bool showsInRender(const PlacedObject& object) {
    return object.visible && object.mesh && !object.mesh->points.empty() &&
           (!object.mesh->particleAttributes || object.mesh->particleAttributes->turns.empty()) &&
           object.world.inverse().matrix().allFinite();
}

/// Whether each point of one is the same point of the other, moved.
bool corresponds(const Mesh& one, const Mesh& other) {
    if (one.points.size() != other.points.size()) {
        return false;
    }
    if (one.particleAttributes) {
        return other.particleAttributes && one.particleAttributes->cohort == other.particleAttributes->cohort;
    }
    return !one.triangles.empty() &&
           (one.cornerPoints == other.cornerPoints || std::ranges::equal(one.cornerPoints, other.cornerPoints));
}

ShotMesh withoutNeedlessMoments(ShotMesh shotMesh) {
    const PlacedObject& first = shotMesh.object();
    const bool moves = std::ranges::any_of(
        shotMesh.moments, [&](const PlacedObject* own) { return own->world.matrix() != first.world.matrix(); });
    shotMesh.deforms =
        std::ranges::any_of(shotMesh.moments, [&](const PlacedObject* own) { return own->mesh != first.mesh; }) &&
        std::ranges::all_of(shotMesh.moments,
                            [&](const PlacedObject* own) { return own->mesh && corresponds(*first.mesh, *own->mesh); });
    shotMesh.moments.resize(moves || shotMesh.deforms ? shotMesh.moments.size() : 1);
    return shotMesh;
}

} // namespace

Affine ShotMesh::worldAt(float time) const {
    if (isStill()) {
        return object().world;
    }
    return Affine(Between(time, moments.size()).blend([this](std::size_t own) -> const Mat4& {
        return moments[own]->world.matrix();
    }));
}

Vec3 ShotMesh::pointAt(std::size_t corner, float time) const {
    const auto at = [&](std::size_t own) -> const Vec3& { return moments[own]->mesh->pointAt(corner); };
    return deforms ? Between(time, moments.size()).blend(at) : at(0);
}

Vec3 ShotMesh::normalAt(std::size_t corner, float time) const {
    const auto at = [&](std::size_t own) -> const Vec3& { return moments[own]->mesh->normals.at(corner); };
    return deforms ? Between(time, moments.size()).blend(at) : at(0);
}

std::array<Vec3, 2> ShotMesh::grainAt(std::size_t point, std::size_t moment) const {
    const Mesh& cloud = *moments[deforms ? moment : 0]->mesh;
    const Vec3 head = moments[deforms ? moment : 0]->world * cloud.points[point];
    return {head, cloud.particleAttributes->tails.empty() ? head : Vec3(head + cloud.particleAttributes->tails[point])};
}

std::vector<ShotMesh> propsOf(const Shot& shot) {
    std::vector<ShotMesh> shotMeshes;
    for (const auto list : {&Frame::objects, &Frame::copies}) {
        const std::vector<PlacedObject>& objects = shot.frame().*list;
        const bool keepsCount = std::ranges::all_of(
            shot.moments, [&](const Frame& frame) { return (frame.*list).size() == objects.size(); });
        for (std::size_t index = 0; index < objects.size(); ++index) {
            if (!showsInRender(objects[index])) {
                continue;
            }
            ShotMesh shotMesh;
            for (const Frame& frame : std::span(shot.moments).first(keepsCount ? shot.moments.size() : 1)) {
                shotMesh.moments.push_back(&(frame.*list)[index]);
            }
            shotMeshes.push_back(withoutNeedlessMoments(std::move(shotMesh)));
        }
    }
    return shotMeshes;
}

} // namespace inbetween
