#include "core/geometry/face_list.h"

#include <map>

namespace inbetween {
namespace {

/// Corners at one point that have the same UV share it.
CornerValues<Vec2> sharedUvs(std::span<const Corner> corners, std::size_t pointCount, Eigen::Index set) {
    constexpr Index none = UINT32_MAX;
    std::vector<Index> lastAtPoint(pointCount, none);
    std::vector<Index> earlier;
    std::vector<Vec2> values;
    std::vector<Index> indices;
    for (const Corner& corner : corners) {
        const Vec2 uv = corner.uv.segment<2>(2 * set);
        Index found = lastAtPoint[corner.point];
        while (found != none && !(values[found] - uv).isZero(1e-6F)) {
            found = earlier[found];
        }
        if (found == none) {
            found = values.size();
            values.push_back(uv);
            earlier.push_back(std::exchange(lastAtPoint[corner.point], found));
        }
        indices.push_back(found);
    }
    return {Buffer(std::move(values)), Buffer(std::move(indices))};
}

} // namespace

Corner cornerOf(const Mesh& mesh, Index corner) {
    const auto uvIn = [corner](const CornerValues<Vec2>& set) { return set.empty() ? Vec2(0, 0) : set.at(corner); };
    return {mesh.cornerPoints[corner], (Vec4() << uvIn(mesh.uvs), uvIn(mesh.secondUvs)).finished()};
}

Corners cornersOf(const Mesh& mesh, Index face) {
    const std::span<const Index> points = mesh.pointsOf(face);
    Corners corners;
    for (Index side = 0; side < points.size(); ++side) {
        corners.push_back(cornerOf(mesh, mesh.faceStarts[face] + side));
        corners.back().sharpness = sharpnessOf(mesh, {points[side], points[(side + 1) % points.size()]});
    }
    return corners;
}

void FaceList::add(std::span<const Corner> corners, Index sourceFace) {
    if (corners.size() >= 3) {
        corners_.insert(corners_.end(), corners.begin(), corners.end());
        starts_.push_back(corners_.size());
        materials_.push_back(source_->materialOf(sourceFace));
    }
}

Mesh FaceList::mesh(std::vector<Vec3> points) const {
    std::vector<Index> cornerPoints(corners_.size());
    std::ranges::transform(corners_, cornerPoints.begin(), &Corner::point);
    std::map<Edge, float> sharp;
    for (Index face = 0; face < faceCount(); ++face) {
        for (Index corner = starts_[face]; corner < starts_[face + 1]; ++corner) {
            if (corners_[corner].sharpness > 0) {
                float& own = sharp[{cornerPoints[corner],
                                    cornerPoints[corner + 1 == starts_[face + 1] ? starts_[face] : corner + 1]}];
                own = std::max(own, corners_[corner].sharpness);
            }
        }
    }
    Mesh made{Buffer(std::move(points)), corners_.empty() ? Buffer<Index>() : Buffer(starts_),
              Buffer(std::move(cornerPoints))};
    made.faceMaterials = source_->faceMaterials.empty() ? Buffer<std::uint16_t>() : Buffer(materials_);
    made.uvs = source_->uvs.empty() ? CornerValues<Vec2>() : sharedUvs(corners_, made.points.size(), 0);
    made.secondUvs = source_->secondUvs.empty() ? CornerValues<Vec2>() : sharedUvs(corners_, made.points.size(), 1);
    made.creases = creasesFrom(sharp);
    return made;
}

} // namespace inbetween
