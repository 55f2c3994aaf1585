#pragma once

#include "core/dynamics/obstacles.h"

#include <cstdint>
#include <memory>
#include <vector>

class btCollisionShape;           // NOLINT(readability-identifier-naming)
class btTriangleIndexVertexArray; // NOLINT(readability-identifier-naming)
namespace inbetween {

enum class BodyShape : std::uint8_t { Automatic, Cuboid, Sphere, Convex, Mesh };

/// A mesh at a scale, as Bullet collides it.
class RigidShape {
public:
    static constexpr std::size_t mostMovingTriangles = 20'000;

    /// Automatic finds boxes and spheres. Any other mesh is then convex if it `falls`, and exact if not.
    /// Throws an Error for a mesh that cannot have that shape.
    RigidShape(Shared<Mesh> mesh, const Vec3& scale, BodyShape wanted, bool falls);
    ~RigidShape();
    RigidShape(const RigidShape&) = delete;
    RigidShape& operator=(const RigidShape&) = delete;

    bool isOf(const Mesh& mesh, const Vec3& scale, BodyShape wanted, bool falls) const;
    /// Whether Bullet only reads it, so that worlds on several threads may share it.
    bool isShareable() const { return kind_ != BodyShape::Mesh || !falls_; }
    /// For an exact shape that does not fall: moves its points part of the way from one pose to another.
    void deform(const Mesh& from, const Mesh& to, float share);

    /// Bullet collides each triangle of an exact shape by itself, and so finds edges in the middle of a flat floor.
    /// This gives the face's normal in place of one that would push a body along the surface. All are in the shape's
    /// space, and `body` is the middle of the other one.
    Vec3 contactNormal(std::size_t triangle, const Vec3& point, const Vec3& normal, const Vec3& body) const;

    btCollisionShape& bullet() const { return *shape_; }
    /// Of its mass, in the object's scaled space.
    const Vec3& centre() const { return centre_; }
    const Vec3& size() const { return size_; }
    /// Its mesh about that centre, as other solvers meet it.
    const Obstacles& surface() const {
        return surface_.get(
            [this] { return Obstacles({mesh_, Eigen::Translation3f(-centre_) * Eigen::Scaling(scale_)}); });
    }

private:
    void buildConvex();
    void buildExact();

    Shared<Mesh> mesh_;
    Vec3 scale_;
    BodyShape wanted_;
    BodyShape kind_;
    bool falls_;
    Vec3 centre_;
    Vec3 size_;
    std::vector<Vec3> points_;
    std::vector<int> corners_;
    Groups cornersAtPoints_;
    std::unique_ptr<btTriangleIndexVertexArray> triangles_;
    std::unique_ptr<btCollisionShape> shape_;
    Lazy<Obstacles> surface_;
};

} // namespace inbetween
