#include "tests/support/lab.h"

#include "core/edit/meshes.h"
#include "core/edit/rig/skeleton.h"
#include "core/math/affine.h"

namespace inbetween {

Mesh Lab::meshAt(ObjectId object, double frame) const {
    const Frame now = solved(frame);
    Mesh mesh = *now.find(object)->mesh();
    std::vector<Vec3> points = mesh.points.copy();
    transformPoints(points, now.find(object)->world);
    mesh.points = Buffer(std::move(points));
    return mesh;
}

ObjectId Lab::emitter(const EmitterSettings& settings, const Vec3& position) {
    return addEmitter(
        document, at(1),
        {.name = "Emitter", .transform = {.position = position}, .emitter = {settings}, .needsFloor = false}, {});
}

ObjectId Lab::sheet(int points, float side, float height, bool collidesWithItself) {
    return add(Plane{side, side, points - 1}, {0, height, 0}, Cloth{{.collidesWithItself = collidesWithItself}});
}

void Lab::pin(ObjectId mesh, const std::function<bool(const Vec3&)>& holds) {
    const Shared<Mesh> rest = meshBeforeStack(document, request(1), mesh);
    std::vector<Index> points;
    for (Index point = 0; point < rest->points.size(); ++point) {
        if (holds(rest->points[point])) {
            points.push_back(point);
        }
    }
    pinPoints(document, at(1), mesh, points, 1);
}

ObjectId Lab::tail(int bones, const SpringChainSettings& settings) {
    const ObjectId top = addJoint(document, {}, {0, 2, 0});
    ObjectId end = top;
    for (int bone = 1; bone <= bones; ++bone) {
        end = addJointAt(document, at(1).request(), end, {0, 2 - 0.3F * static_cast<float>(bone), 0});
    }
    addFeature(document, top, SpringBones{settings, end});
    return top;
}

ObjectId Lab::pool(const Vec3& tank, const Vec3& block, float spacing) {
    const ObjectId water = addLiquid(document, liquidPresets().front());
    set(objectNamed(document, "Tank"), "position", {0, tank.y() / 2, 0});
    set(objectNamed(document, "Tank"), "scale", tank);
    set(water, "position", {(block.x() - tank.x()) / 2, block.y() / 2, 0});
    set(water, "scale", block);
    change<Liquid>(water, "spacing", spacing);
    return water;
}

} // namespace inbetween
