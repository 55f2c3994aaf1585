#pragma once

#include "core/base/error.h"
#include "core/geometry/mesh.h"

#include <string>

namespace inbetween {

constexpr double mostMadeFaces = 2'000'000;

class TooLarge : public Error {
public:
    using Error::Error;
};

/// Throws TooLarge if `needed` is more than `most`. They are %1 and %2 of the sentence.
void refuseSize(const char* english, double needed, double most);
void refuseFaces(double needed, double most = mostMadeFaces);

/// Collects a mesh one point and one face at a time.
class Assembly {
public:
    Index addPoint(const Vec3& point);
    /// Either every face has UVs, one for each corner, or none has. A corner that repeats the one before it is left
    /// out, and so is a face that then has fewer than three.
    void addFace(std::span<const Index> corners, std::span<const Vec2> uvs = {}, std::uint16_t material = 0);
    void addFace(std::initializer_list<Index> corners, std::initializer_list<Vec2> uvs = {},
                 std::uint16_t material = 0) {
        addFace(std::span(corners), std::span(uvs), material);
    }

    /// Without normals or triangles.
    Mesh rough();
    /// Smooth where faces differ by less than an angle.
    Mesh take(float creaseAngle);

private:
    std::vector<Vec3> points_;
    std::vector<Index> starts_{0};
    std::vector<Index> corners_;
    std::vector<Vec2> uvs_;
    std::vector<std::uint16_t> materials_;
};

/// A mesh, and where it is.
struct Piece {
    Shared<Mesh> mesh;
    Affine placing = Affine::Identity();
};

/// One mesh that holds a copy of another at each of some places, none of which mirrors it.
Mesh repeated(const Mesh& mesh, std::span<const Affine> placings);

/// With its faces still turned outward, and without its weights and shapes.
Mesh placed(const Piece& piece);

/// The number of edges that have a face on one side and none on the other.
std::size_t openEdgesOf(const Mesh& mesh);

/// Negative for a mesh that is inside out.
double signedVolumeOf(const Mesh& mesh);

} // namespace inbetween
