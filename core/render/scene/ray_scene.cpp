#include "core/render/scene/ray_scene.h"

#include "core/base/error.h"

#if INBETWEEN_EMBREE == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

#include <algorithm>
#include <map>
#include <utility>

namespace inbetween {
namespace {

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

/// Entering an instance costs as much as testing a few triangles, so small meshes go straight into the top tree.
constexpr std::size_t smallMesh = 256;
constexpr std::size_t mostLooseTriangles = 8192;
/// A refitted tree grows looser as the mesh strays from the pose that it was built for.
constexpr int mostRefits = 48;

EmbreeScene newScene(RTCDevice device, bool refits = false) {
    EmbreeScene scene(rtcNewScene(device), rtcReleaseScene);
    rtcSetSceneFlags(scene.get(), refits ? RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene.get(), refits ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM);
    return scene;
}

void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

template <class T>
T* newBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count, unsigned slot = 0) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, slot, format, sizeof(T), count);
    return buffer ? static_cast<T*>(buffer) : throw Error("There is not enough memory to render the scene.");
}

RTCGeometry triangleGeometry(RTCDevice device, const ShotMesh& shotMesh, const Affine& placement) {
    using Corners = std::array<std::uint32_t, 3>;
    const Mesh& mesh = shotMesh.mesh();
    const auto steps = static_cast<unsigned>(shotMesh.deforms ? shotMesh.moments.size() : 1);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryTimeStepCount(geometry, steps);
    for (unsigned step = 0; step < steps; ++step) {
        std::ranges::transform(
            shotMesh.moments[step].mesh()->points,
            newBuffer<Vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.points.size(), step),
            [&](const Vec3& point) -> Vec3 { return placement * point; });
    }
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

/// Balls or streaks, in the world.
RTCGeometry particleGeometry(RTCDevice device, const ShotMesh& shotMesh) {
    const std::size_t count = shotMesh.mesh().points.size();
    const std::size_t ends = shotMesh.particles()->tails.empty() ? 1 : 2;
    const auto steps = static_cast<unsigned>(shotMesh.deforms ? shotMesh.moments.size() : 1);
    RTCGeometry geometry =
        rtcNewGeometry(device, ends == 1 ? RTC_GEOMETRY_TYPE_SPHERE_POINT : RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    rtcSetGeometryTimeStepCount(geometry, steps);
    for (unsigned step = 0; step < steps; ++step) {
        Vec4* vertices = newBuffer<Vec4>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, ends * count, step);
        for (std::size_t point = 0; point < count; ++point) {
            const std::array<Vec3, 2> places = shotMesh.particleEndsAt(point, step);
            for (std::size_t end = 0; end < ends; ++end) {
                vertices[ends * point + end] << places[end], shotMesh.particles(step)->radii[point];
            }
        }
    }
    if (ends == 2) {
        std::generate_n(newBuffer<std::uint32_t>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, count), count,
                        [next = 0U]() mutable { return 2 * next++; });
    }
    return geometry;
}

/// In the world. Each primitive is a segment.
RTCGeometry strandGeometry(RTCDevice device, const ShotMesh& shotMesh) {
    const Strands& strands = *shotMesh.strands();
    const auto steps = static_cast<unsigned>(shotMesh.deforms ? shotMesh.moments.size() : 1);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    rtcSetGeometryTimeStepCount(geometry, steps);
    for (unsigned step = 0; step < steps; ++step) {
        Vec4* vertices =
            newBuffer<Vec4>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, strands.points.size(), step);
        for (std::size_t point = 0; point < strands.points.size(); ++point) {
            vertices[point] << shotMesh.strandPointAt(point, step), strands.radiusAt(point);
        }
    }
    const std::size_t count = strands.points.size() - strands.count();
    std::generate_n(newBuffer<std::uint32_t>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, count), count,
                    [&, segment = 0U]() mutable { return strands.startOf(segment++); });
    return geometry;
}

/// One mesh in its own space.
struct Tree {
    EmbreeScene scene;
    Revision triangles; ///< None if it cannot be refitted.
    int refitsLeft;
};

Tree builtTree(RTCDevice device, const ShotMesh& shotMesh, bool refits) {
    const Mesh& mesh = shotMesh.mesh();
    Tree tree{newScene(device, refits), shotMesh.deforms ? Revision::None : mesh.triangles.revision(),
              refits ? mostRefits : 0};
    RTCGeometry geometry =
        mesh.triangles.empty() ? cloudGeometry(device, mesh) : triangleGeometry(device, shotMesh, Affine::Identity());
    rtcSetGeometryBuildQuality(geometry, refits ? RTC_BUILD_QUALITY_REFIT : RTC_BUILD_QUALITY_MEDIUM);
    attach(tree.scene.get(), geometry, 0);
    rtcCommitScene(tree.scene.get());
    return tree;
}

Tree refitted(Tree tree, const Mesh& mesh) {
    RTCGeometry geometry = rtcGetGeometry(tree.scene.get(), 0);
    std::ranges::copy(mesh.points, static_cast<Vec3*>(rtcGetGeometryBufferData(geometry, RTC_BUFFER_TYPE_VERTEX, 0)));
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(tree.scene.get());
    --tree.refitsLeft;
    return tree;
}

RTCGeometry instanceOf(RTCDevice device, const ShotMesh& shotMesh, const Tree& tree) {
    RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, tree.scene.get());
    rtcSetGeometryTimeStepCount(instance, shotMesh.moments.size());
    for (unsigned step = 0; step < shotMesh.moments.size(); ++step) {
        rtcSetGeometryTransform(instance, step, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, shotMesh.moments[step].world.data());
    }
    return instance;
}

RTCRay embreeRay(const RaySegment& probe) {
    const auto& [origin, direction] = probe.ray;
    return {origin.x(),    origin.y(),    origin.z(), probe.from, direction.x(),
            direction.y(), direction.z(), probe.time, probe.to,   ~0U};
}

std::optional<Hit> hitOf(const RTCHit& hit, float distance) {
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    return Hit{
        hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0], hit.primID, {hit.u, hit.v}, distance};
}

} // namespace

struct RayScene::Embree {
    /// A mesh at the shutter's opening and at its closing.
    using Shapes = std::pair<Revision, Revision>;

    static Shapes shapesOf(const ShotMesh& shotMesh) {
        return {shotMesh.object().mesh().revision(),
                shotMesh.deforms ? shotMesh.moments.back().mesh().revision() : Revision::None};
    }

    /// Keeps the trees that are still wanted, and gives the others by their triangles.
    std::multimap<Revision, Tree> takeSpares(std::span<const ShotMesh> shotMeshes) {
        std::map<Shapes, Tree> old = std::exchange(trees, {});
        std::ranges::for_each(shotMeshes,
                              [&](const ShotMesh& shotMesh) { trees.insert(old.extract(shapesOf(shotMesh))); });
        std::multimap<Revision, Tree> spares;
        for (auto& [shapes, tree] : old) {
            if (const Revision triangles = tree.triangles; triangles != Revision::None) {
                spares.emplace(triangles, std::move(tree));
            }
        }
        return spares;
    }

    const Tree& treeFor(const ShotMesh& shotMesh, std::multimap<Revision, Tree>& spares) {
        if (const auto found = trees.find(shapesOf(shotMesh)); found != trees.end()) {
            return found->second;
        }
        auto spare = spares.extract(shotMesh.deforms ? Revision::None : shotMesh.mesh().triangles.revision());
        const bool refits = spare && spare.mapped().refitsLeft > 0;
        treesBuilt += refits ? 0 : 1;
        return trees
            .emplace(shapesOf(shotMesh), refits ? refitted(std::move(spare.mapped()), shotMesh.mesh())
                                                : builtTree(device.get(), shotMesh, !spare.empty()))
            .first->second;
    }

    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::map<Shapes, Tree> trees;
    EmbreeScene scene{nullptr, rtcReleaseScene};
    std::vector<std::string> attached; ///< The fingerprint of each of its geometries.
    std::size_t meshesPlaced = 0;
    std::size_t treesBuilt = 0;
};

RayScene::RayScene() : embree_(std::make_unique<Embree>()) {
    if (!embree_->device) {
        throw Error("The ray tracer cannot start on this processor.");
    }
    embree_->scene = newScene(embree_->device.get());
}

RayScene::~RayScene() = default;

std::size_t RayScene::treesBuilt() const {
    return embree_->treesBuilt;
}

std::size_t RayScene::meshesPlaced() const {
    return embree_->meshesPlaced;
}

void RayScene::show(std::span<const ShotMesh> shotMeshes) {
    RTCDevice device = embree_->device.get();
    RTCScene scene = embree_->scene.get();
    std::vector<std::string>& attached = embree_->attached;
    const auto detach = [&](unsigned index) {
        if (!std::exchange(attached[index], {}).empty()) {
            rtcDetachGeometry(scene, index);
        }
    };
    for (unsigned index = shotMeshes.size(); index < attached.size(); ++index) {
        detach(index);
    }
    attached.resize(shotMeshes.size());
    std::multimap<Revision, Tree> spares = embree_->takeSpares(shotMeshes);
    std::size_t loose = 0;
    for (unsigned index = 0; index < shotMeshes.size(); ++index) {
        const ShotMesh& shotMesh = shotMeshes[index];
        const std::size_t count = shotMesh.mesh().triangles.size();
        const bool isLoose = shotMesh.isStill() && count > 0 && count <= smallMesh && loose < mostLooseTriangles;
        loose += isLoose ? count : 0;
        const std::string print = fingerprintOf(shotMesh).add(isLoose).bytes();
        if (attached[index] == print) {
            continue;
        }
        detach(index);
        if (shotMesh.particles()) {
            attach(scene, particleGeometry(device, shotMesh), index);
        } else if (shotMesh.strands()) {
            attach(scene, strandGeometry(device, shotMesh), index);
        } else {
            attach(scene,
                   isLoose ? triangleGeometry(device, shotMesh, shotMesh.object().world)
                           : instanceOf(device, shotMesh, embree_->treeFor(shotMesh, spares)),
                   index);
        }
        attached[index] = print;
        ++embree_->meshesPlaced;
    }
    rtcCommitScene(embree_->scene.get());
    if (rtcGetDeviceError(device) == RTC_ERROR_OUT_OF_MEMORY) {
        throw Error("There is not enough memory to render the scene.");
    }
}

std::optional<Hit> RayScene::intersect(const RaySegment& probe) const {
    RTCRayHit query{embreeRay(probe), {}};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if INBETWEEN_EMBREE == 3
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(embree_->scene.get(), &context, &query);
#else
    rtcIntersect1(embree_->scene.get(), &query);
#endif
    return hitOf(query.hit, query.ray.tfar);
}

RayScene::Hits RayScene::intersect(std::span<const RaySegment> probes) const {
    alignas(64) std::array<int, packetSize> valid{};
    RTCRayHit16 query{};
    RTCRay16& rays = query.ray;
    for (std::size_t lane = 0; lane < probes.size(); ++lane) {
        const RTCRay own = embreeRay(probes[lane]);
        std::tie(rays.org_x[lane], rays.org_y[lane], rays.org_z[lane]) = std::tie(own.org_x, own.org_y, own.org_z);
        std::tie(rays.dir_x[lane], rays.dir_y[lane], rays.dir_z[lane]) = std::tie(own.dir_x, own.dir_y, own.dir_z);
        std::tie(rays.tnear[lane], rays.tfar[lane], rays.time[lane], rays.mask[lane]) =
            std::tie(own.tnear, own.tfar, own.time, own.mask);
        query.hit.geomID[lane] = query.hit.instID[0][lane] = RTC_INVALID_GEOMETRY_ID;
        valid[lane] = -1;
    }
#if INBETWEEN_EMBREE == 3
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid.data(), embree_->scene.get(), &context, &query);
#else
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid.data(), embree_->scene.get(), &query, &arguments);
#endif
    Hits hits;
    for (unsigned lane = 0; lane < probes.size(); ++lane) {
        hits[lane] =
            hitOf(rtcGetHitFromHitN(reinterpret_cast<RTCHitN*>(&query.hit), packetSize, lane), rays.tfar[lane]);
    }
    return hits;
}

bool RayScene::blocked(const RaySegment& probe) const {
    RTCRay query = embreeRay(probe);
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
