#include "core/render/ray_scene.h"

#include "core/base/error.h"
#include "core/base/revision_cache.h"

#if INBETWEEN_EMBREE == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

namespace inbetween {
namespace {

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

EmbreeScene newScene(RTCDevice device) {
    EmbreeScene scene(rtcNewScene(device), rtcReleaseScene);
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    return scene;
}

void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

template <class T>
T* newBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    return static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count));
}

RTCGeometry triangleGeometry(RTCDevice device, const Mesh& mesh) {
    using Corners = std::array<std::uint32_t, 3>;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::copy(mesh.points,
                      newBuffer<Vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.points.size()));
    std::ranges::transform(mesh.triangles,
                           newBuffer<Corners>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles.size()),
                           [&](const Triangle& triangle) {
                               const auto& [a, b, c] = triangle.corners;
                               return Corners{mesh.cornerPoints[a], mesh.cornerPoints[b], mesh.cornerPoints[c]};
                           });
    return geometry;
}

RTCGeometry cloudGeometry(RTCDevice device, const Mesh& mesh) {
    // About the spacing of points that were scanned from a surface.
    const float spacing =
        boundsOf(mesh.points.span()).diagonal().norm() / std::sqrt(static_cast<float>(mesh.points.size()));
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    std::ranges::transform(mesh.points,
                           newBuffer<Vec4>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, mesh.points.size()),
                           [&](const Vec3& point) { return Vec4(point.x(), point.y(), point.z(), spacing / 3); });
    return geometry;
}

RTCRay embreeRay(const Ray& ray, float from, float to) {
    return {ray.origin.x(),
            ray.origin.y(),
            ray.origin.z(),
            from,
            ray.direction.x(),
            ray.direction.y(),
            ray.direction.z(),
            0,
            to,
            ~0U};
}

} // namespace

struct RayScene::Embree {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    RevisionCache<EmbreeScene> meshes;
    EmbreeScene scene{nullptr, rtcReleaseScene};
    const Frame* frame = nullptr;
};

RayScene::RayScene() : embree_(std::make_unique<Embree>()) {
    if (!embree_->device) {
        throw Error("The ray tracer cannot start on this processor.");
    }
}

RayScene::~RayScene() = default;

void RayScene::show(const Frame& frame) {
    RTCDevice device = embree_->device.get();
    embree_->frame = &frame;
    embree_->scene = newScene(device);
    for (unsigned index = 0; index < frame.objects.size(); ++index) {
        const PlacedObject& object = frame.objects[index];
        if (!object.visible || !object.mesh || object.mesh->points.empty() ||
            !object.world.inverse().matrix().allFinite()) {
            continue;
        }
        const EmbreeScene& tree = embree_->meshes.get(object.mesh.revision(), [&] {
            EmbreeScene made = newScene(device);
            const Mesh& mesh = *object.mesh;
            attach(made.get(), mesh.triangles.empty() ? cloudGeometry(device, mesh) : triangleGeometry(device, mesh),
                   0);
            rtcCommitScene(made.get());
            return made;
        });
        RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, tree.get());
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, object.world.data());
        attach(embree_->scene.get(), instance, index);
    }
    rtcCommitScene(embree_->scene.get());
    embree_->meshes.sweep();
    if (rtcGetDeviceError(device) == RTC_ERROR_OUT_OF_MEMORY) {
        throw Error("There is not enough memory to render the scene.");
    }
}

std::optional<Hit> RayScene::intersect(const Ray& ray, float from, float to) const {
    RTCRayHit query{embreeRay(ray, from, to), {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if INBETWEEN_EMBREE == 3
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(embree_->scene.get(), &context, &query);
#else
    rtcIntersect1(embree_->scene.get(), &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    return Hit{
        &embree_->frame->objects[query.hit.instID[0]], query.hit.primID, {query.hit.u, query.hit.v}, query.ray.tfar};
}

bool RayScene::blocked(const Ray& ray, float distance) const {
    RTCRay query = embreeRay(ray, 0, distance);
#if INBETWEEN_EMBREE == 3
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(embree_->scene.get(), &context, &query);
#else
    rtcOccluded1(embree_->scene.get(), &query);
#endif
    return query.tfar < 0;
}

} // namespace inbetween
