#include "core/procedural/assembly.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/geometry/measures.h"
#include "core/geometry/normals.h"
#include "core/math/affine.h"

#include <numeric>

namespace inbetween {
namespace {

/// `change` is given an item and the number of the copy.
template <class T, class Change>
Buffer<T> copiesOf(std::span<const T> items, std::size_t count, Change&& change) {
    std::vector<T> all(items.size() * count);
    parallelFor(count, 1 + 8192 / (items.size() + 1), [&](std::size_t copy) {
        std::ranges::transform(items, all.begin() + copy * items.size(),
                               [&](const T& item) -> T { return change(item, copy); });
    });
    return Buffer(std::move(all));
}

} // namespace

void refuseSize(const char* english, double needed, double most) {
    if (!(needed <= most)) {
        throw TooLarge(english, withCommas(std::isnan(needed) ? 1e18 : needed), withCommas(most));
    }
}

void refuseFaces(double needed, double most) {
    refuseSize("That would need %1 faces, and the limit is %2.", needed, most);
}

Index Assembly::addPoint(const Vec3& point) {
    if (!(point.norm() < 1e12F)) {
        throw Error("Its points would be too far away.");
    }
    points_.push_back(point);
    return points_.size() - 1;
}

void Assembly::addFace(std::span<const Index> corners, std::span<const Vec2> uvs, std::uint16_t material) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        if (corners[corner] != corners[(corner + 1) % corners.size()]) {
            corners_.push_back(corners[corner]);
            if (!uvs.empty()) {
                uvs_.push_back(uvs[corner]);
            }
        }
    }
    if (corners_.size() < starts_.back() + 3) {
        corners_.resize(starts_.back());
        uvs_.resize(std::min(uvs_.size(), corners_.size()));
        return;
    }
    starts_.push_back(corners_.size());
    materials_.push_back(material);
}

Mesh Assembly::rough() {
    std::vector<Index> order(uvs_.size());
    std::iota(order.begin(), order.end(), 0);
    return {.points = Buffer(std::move(points_)),
            .faceStarts = Buffer(std::move(starts_)),
            .cornerPoints = Buffer(std::move(corners_)),
            .faceMaterials = Buffer(std::move(materials_)),
            .uvs = {Buffer(std::move(uvs_)), Buffer(std::move(order))}};
}

Mesh Assembly::take(float creaseAngle) {
    Mesh mesh = rough();
    mesh.normals = creasedNormals(mesh, creaseAngle);
    return finished(std::move(mesh));
}

Mesh repeated(const Mesh& mesh, std::span<const Affine> placings) {
    const std::size_t count = placings.size();
    refuseFaces(static_cast<double>(count * mesh.faceCount()));
    if (count == 0 || mesh.faceCount() == 0) {
        return {};
    }
    const auto same = [](const auto& item, std::size_t) { return item; };
    const auto numbered = [count](std::span<const Index> numbers, std::size_t stride) {
        return copiesOf(numbers, count, [stride](Index number, std::size_t copy) { return number + copy * stride; });
    };
    std::vector<Mat3> turns(count);
    std::ranges::transform(placings, turns.begin(),
                           [](const Affine& placing) { return normalMatrix(placing.linear()); });
    const std::size_t corners = mesh.cornerPoints.size();
    std::vector<Index> starts = numbered(mesh.faceStarts.span().first(mesh.faceCount()), corners).copy();
    starts.push_back(count * corners);
    return {.points = copiesOf(mesh.points.span(), count,
                               [&](const Vec3& point, std::size_t copy) -> Vec3 { return placings[copy] * point; }),
            .faceStarts = Buffer(std::move(starts)),
            .cornerPoints = numbered(mesh.cornerPoints.span(), mesh.points.size()),
            .faceMaterials = copiesOf(mesh.faceMaterials.span(), count, same),
            .normals = {copiesOf(mesh.normals.values.span(), count,
                                 [&](const Vec3& normal, std::size_t copy) -> Vec3 {
                                     return (turns[copy] * normal).normalized();
                                 }),
                        numbered(mesh.normals.indices.span(), mesh.normals.values.size())},
            .uvs = {mesh.uvs.values, numbered(mesh.uvs.indices.span(), 0)},
            .secondUvs = {mesh.secondUvs.values, numbered(mesh.secondUvs.indices.span(), 0)},
            .colours = copiesOf(mesh.colours.span(), count, same),
            .alphas = copiesOf(mesh.alphas.span(), count, same),
            .triangles = copiesOf(mesh.triangles.span(), count, [&](Triangle triangle, std::size_t copy) {
                for (Index& corner : triangle.corners) {
                    corner += copy * corners;
                }
                triangle.face += copy * mesh.faceCount();
                return triangle;
            })};
}

Mesh placed(const Piece& piece) {
    Mesh mesh = repeated(*piece.mesh, {&piece.placing, 1});
    if (!std::ranges::all_of(mesh.points, [](const Vec3& point) { return point.norm() < 1e12F; })) {
        throw Error("Its points would be too far away.");
    }
    if (piece.placing.linear().determinant() >= 0) {
        return mesh;
    }
    for (Buffer<Index>* numbers : {&mesh.cornerPoints, &mesh.normals.indices, &mesh.uvs.indices}) {
        std::vector<Index> turned = numbers->copy();
        for (std::size_t face = 0; face < mesh.faceCount() && !turned.empty(); ++face) {
            std::ranges::reverse(turned.begin() + mesh.faceStarts[face], turned.begin() + mesh.faceStarts[face + 1]);
        }
        *numbers = Buffer(std::move(turned));
    }
    return finished(std::move(mesh));
}

std::size_t openEdgesOf(const Mesh& mesh) {
    std::array<std::vector<Edge>, 2> ways;
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        Index from = mesh.pointsOf(face).back();
        for (const Index to : mesh.pointsOf(face)) {
            if (from != to) {
                ways[from < to ? 0 : 1].emplace_back(from, to);
            }
            from = to;
        }
    }
    std::ranges::for_each(ways, std::ranges::sort);
    std::vector<Edge> unmatched;
    std::ranges::set_symmetric_difference(ways[0], ways[1], std::back_inserter(unmatched));
    return unmatched.size();
}

double signedVolumeOf(const Mesh& mesh) {
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto arm = [&](int corner) -> Vec3d {
            return (mesh.pointAt(triangle.corners[corner]) - mesh.points[0]).cast<double>();
        };
        sum += arm(0).dot(arm(1).cross(arm(2)));
    }
    return sum / 6;
}

} // namespace inbetween
