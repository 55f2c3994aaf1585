#include "core/geometry/normals.h"

#include "core/base/parallel.h"

namespace inbetween {

Vec3 areaNormal(const Mesh& mesh, std::size_t face) {
    const std::span<const std::uint32_t> points = mesh.pointsOf(face);
    if (points.size() == 4) {
        return (mesh.points[points[2]] - mesh.points[points[0]]).cross(mesh.points[points[3]] - mesh.points[points[1]]);
    }
    const Vec3& origin = mesh.points[points[0]];
    Vec3 previous = mesh.points[points[1]] - origin;
    Vec3 sum = Vec3::Zero();
    for (const std::uint32_t point : points.subspan(2)) {
        const Vec3 next = mesh.points[point] - origin;
        sum += previous.cross(next);
        previous = next;
    }
    return sum;
}

namespace {

[[gnu::flatten]] void findAreaNormals(const Mesh& mesh, std::size_t firstFace, std::span<Vec3> normals) {
    for (std::size_t index = 0; index < normals.size(); ++index) {
        normals[index] = areaNormal(mesh, firstFace + index);
    }
}

} // namespace

std::vector<Vec3> averageNormals(const Mesh& mesh, const Groups& faces) {
    std::vector<Vec3> ofFaces(mesh.faceCount());
    parallelRanges(ofFaces.size(), 8192, [&](std::size_t begin, std::size_t end) {
        findAreaNormals(mesh, begin, std::span(ofFaces).subspan(begin, end - begin));
    });
    std::vector<Vec3> normals(std::max<std::size_t>(faces.starts.size(), 1) - 1);
    parallelFor(normals.size(), 8192, [&](std::size_t group) {
        Vec3 sum = Vec3::Zero();
        for (const Index face : faces.of(group)) {
            sum += ofFaces[face];
        }
        const float length = sum.norm();
        normals[group] = length > 0 ? Vec3(sum * (1 / length)) : Vec3::UnitY();
    });
    return normals;
}

CornerValues<Vec3> creasedNormals(const Mesh& mesh, float creaseAngle) {
    constexpr std::uint32_t none = UINT32_MAX;
    struct Group {
        Vec3 direction;
        std::uint32_t previousAtPoint;
    };
    std::vector<Group> groups;
    std::vector<std::uint32_t> lastAtPoint(mesh.points.size(), none);
    std::vector<std::uint32_t> cornerGroups(mesh.cornerPoints.size());
    const float limit = std::cos(creaseAngle);
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        const Vec3 direction = areaNormal(mesh, face).normalized();
        for (std::uint32_t corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; ++corner) {
            std::uint32_t& last = lastAtPoint[mesh.cornerPoints[corner]];
            std::uint32_t group = creaseAngle > 0 ? last : none;
            while (group != none && groups[group].direction.dot(direction) < limit) {
                group = groups[group].previousAtPoint;
            }
            if (group == none) {
                group = static_cast<std::uint32_t>(groups.size());
                groups.push_back({direction, last});
                last = group;
            }
            cornerGroups[corner] = group;
        }
    }
    const Buffer values(averageNormals(mesh, groupsOf(cornerGroups, groups.size(), facesOfCorners(mesh))));
    return {values, Buffer(std::move(cornerGroups))};
}

} // namespace inbetween
