#include "core/dynamics/rigid/rigid_shape.h"

#include "core/base/error.h"
#include "core/geometry/measures.h"

#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace inbetween {
namespace {

BodyShape apparentShape(const Mesh& mesh, std::span<const Vec3> points, bool falls) {
    const Box box = boundsOf(points);
    const Vec3 size = box.sizes();
    const float slack = 1e-4F * size.maxCoeff();
    const bool isFlat = size.minCoeff() < slack;
    const float boxArea = (isFlat ? 1.0F : 2.0F) * size.dot(Vec3(size.y(), size.z(), size.x()));
    const auto isOnBox = [&](const Vec3& point) {
        return (point - box.min()).cwiseMin(box.max() - point).minCoeff() < slack;
    };
    if (std::abs(surfaceArea(mesh, points) - boxArea) < 1e-3F * boxArea && std::ranges::all_of(points, isOnBox)) {
        return BodyShape::Cuboid;
    }
    const auto isOnBall = [&](const Vec3& point) {
        return std::abs(2 * (point - box.center()).norm() - size.maxCoeff()) < 100 * slack;
    };
    if (points.size() > 40 && size.minCoeff() > 0.95F * size.maxCoeff() && std::ranges::all_of(points, isOnBall)) {
        return BodyShape::Sphere;
    }
    return falls ? BodyShape::Convex : BodyShape::Mesh;
}

} // namespace

RigidShape::RigidShape(Shared<Mesh> mesh, const Vec3& scale, BodyShape wanted, bool falls)
    : mesh_(std::move(mesh)), scale_(scale), wanted_(wanted), falls_(falls),
      points_(PlacedMesh{mesh_, Affine(Eigen::Scaling(scale))}.points()) {
    const Box box = boundsOf(points_);
    if (mesh_->triangles.empty() || !(box.sizes().maxCoeff() > 1e-4F)) {
        throw Error("It has no faces, or no size.");
    }
    kind_ = wanted == BodyShape::Automatic ? apparentShape(*mesh_, points_, falls) : wanted;
    size_ = box.sizes().cwiseMax(box.sizes().maxCoeff() / 200);
    centre_ = box.center();
    if (kind_ == BodyShape::Cuboid) {
        if (!falls && box.sizes().y() == 0) { // A floor is solid for a way beneath, so that nothing falls through it.
            centre_.y() -= (size_.y() = std::min(size_.maxCoeff() / 20, 0.25F)) / 2;
        }
        shape_ = std::make_unique<btBoxShape>(btVector3(size_.x(), size_.y(), size_.z()) / 2);
        shape_->setMargin(std::min(size_.minCoeff() / 20, 0.01F));
    } else if (kind_ == BodyShape::Sphere) {
        shape_ = std::make_unique<btSphereShape>(size_.maxCoeff() / 2);
    } else {
        centre_ = falls ? Vec3(scale.cwiseProduct(centreOfVolume(*mesh_))) : Vec3::Zero();
        std::ranges::for_each(points_, [this](Vec3& point) { point -= centre_; });
        kind_ == BodyShape::Convex ? buildConvex() : buildExact();
    }
}

RigidShape::~RigidShape() = default;

void RigidShape::buildConvex() {
    // Bullet rounds a hull off by its margin, so it is first shrunk by as much.
    btConvexHullComputer hull;
    const float margin = hull.compute(points_.front().data(), sizeof(Vec3), static_cast<int>(points_.size()),
                                      size_.minCoeff() / 40, 0.25F);
    if (margin < 0) {
        hull.compute(points_.front().data(), sizeof(Vec3), static_cast<int>(points_.size()), 0, 0);
    }
    auto shape = std::make_unique<btConvexHullShape>();
    shape->setMargin(std::max(margin, 1e-3F));
    for (int point = 0; point < hull.vertices.size(); ++point) {
        shape->addPoint(hull.vertices[point], false);
    }
    shape->recalcLocalAabb();
    shape_ = std::move(shape);
}

void RigidShape::buildExact() {
    if (falls_ && mesh_->triangles.size() > mostMovingTriangles) {
        throw Error("It has more than %1 triangles, which is too many for a mesh shape. Choose Convex.",
                    mostMovingTriangles);
    }
    for (const Triangle& triangle : mesh_->triangles) {
        std::ranges::copy(pointsOfTriangle(*mesh_, triangle), std::back_inserter(corners_));
    }
    triangles_ = std::make_unique<btTriangleIndexVertexArray>(
        static_cast<int>(mesh_->triangles.size()), corners_.data(), 3 * sizeof(int), static_cast<int>(points_.size()),
        points_.front().data(), sizeof(Vec3));
    if (falls_) {
        auto shape = std::make_unique<btGImpactMeshShape>(triangles_.get());
        shape->setMargin(std::min(size_.maxCoeff() / 100, 0.01F));
        shape->updateBound();
        shape_ = std::move(shape);
    } else {
        shape_ = std::make_unique<btBvhTriangleMeshShape>(triangles_.get(), mesh_->triangles.size() < (1U << 21U));
        shape_->setUserPointer(this);
        cornersAtPoints_ = groupsOf(std::vector<Index>(corners_.begin(), corners_.end()), points_.size());
    }
}

bool RigidShape::isOf(const Mesh& mesh, const Vec3& scale, BodyShape wanted, bool falls) const {
    const auto same = [](const auto& one, const auto& other) { return one == other || std::ranges::equal(one, other); };
    return wanted == wanted_ && falls == falls_ && scale.isApprox(scale_, 1e-4F) && same(mesh.points, mesh_->points) &&
           same(mesh.cornerPoints, mesh_->cornerPoints);
}

void RigidShape::deform(const Mesh& from, const Mesh& to, float share) {
    for (std::size_t point = 0; point < points_.size(); ++point) {
        points_[point] = scale_.cwiseProduct(from.points[point] + share * (to.points[point] - from.points[point]));
    }
    const Box box = boundsOf(points_);
    static_cast<btBvhTriangleMeshShape&>(*shape_).refitTree({box.min().x(), box.min().y(), box.min().z()},
                                                            {box.max().x(), box.max().y(), box.max().z()});
}

Vec3 RigidShape::contactNormal(std::size_t triangle, const Vec3& point, const Vec3& normal, const Vec3& body) const {
    const auto cornersOf = [this](std::size_t own) { return std::span(corners_).subspan(3 * own, 3); };
    const std::span<const int> own = cornersOf(triangle);
    const Vec3 area = (points_[own[1]] - points_[own[0]]).cross(points_[own[2]] - points_[own[0]]);
    const Vec3 face = area.normalized();
    if (area.isZero(0) || std::abs(face.dot(normal)) > 0.99999F) {
        return normal;
    }
    // The corners that weigh anything in the point are those of the edge or the vertex that was met.
    std::vector<int> met;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 part = (points_[own[(corner + 1) % 3]] - point).cross(points_[own[(corner + 2) % 3]] - point);
        if (part.dot(face) > 1e-3F * area.norm()) {
            met.push_back(own[corner]);
        }
    }
    // A true contact has all the surface around it behind its normal.
    const auto risesAlongNormal = [&](Index corner) {
        const std::span<const int> other = cornersOf(corner / 3);
        return std::ranges::all_of(met, [&](int at) { return std::ranges::count(other, at) > 0; }) &&
               std::ranges::any_of(other, [&](int at) {
                   return (points_[at] - points_[met.front()]).normalized().dot(normal) > 2e-3F;
               });
    };
    if (met.empty() || std::ranges::none_of(cornersAtPoints_.of(met.front()), risesAlongNormal)) {
        return normal;
    }
    const float side = std::abs(face.dot(normal)) > 0.5F ? face.dot(normal) : face.dot(body - point);
    return side < 0 ? Vec3(-face) : face;
}

} // namespace inbetween
