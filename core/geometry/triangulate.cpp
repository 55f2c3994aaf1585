#include "core/geometry/triangulate.h"

#include "core/geometry/normals.h"

#include <numeric>

namespace inbetween {
namespace {

/// What is left of one face as its ears are clipped.
class EarClipper {
public:
    explicit EarClipper(const Mesh& mesh) : mesh_(mesh) {}

    void clipInto(std::vector<Triangle>& triangles, std::uint32_t face) {
        normal_ = areaNormal(mesh_, face).normalized();
        corners_.resize(mesh_.pointsOf(face).size());
        std::iota(corners_.begin(), corners_.end(), mesh_.faceStarts[face]);
        dents_.clear();
        for (std::size_t place = 0; place < corners_.size(); ++place) {
            if (turn(around(place)) <= 0) {
                dents_.push_back(corners_[place]);
            }
        }
        std::size_t place = 1;
        while (corners_.size() >= 3) {
            // A face that crosses itself may have no ear; after one round any corner is taken.
            for (std::size_t tried = 0; tried < corners_.size() && !isEar(around(place)); ++tried) {
                place = (place + 1) % corners_.size();
            }
            triangles.push_back({around(place), face});
            corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(place));
            place %= corners_.size();
        }
    }

private:
    using Corners = std::array<std::uint32_t, 3>;

    Corners around(std::size_t place) const {
        const std::size_t count = corners_.size();
        return {corners_[(place + count - 1) % count], corners_[place], corners_[(place + 1) % count]};
    }

    float turn(const Corners& corners) const {
        const Vec3& first = mesh_.pointAt(corners[0]);
        return (mesh_.pointAt(corners[1]) - first).cross(mesh_.pointAt(corners[2]) - first).dot(normal_);
    }

    bool isEar(const Corners& ear) const {
        const auto isInside = [&](std::uint32_t dent) {
            const auto coincides = [&](std::uint32_t corner) { return mesh_.pointAt(corner) == mesh_.pointAt(dent); };
            return std::ranges::none_of(ear, coincides) && turn({ear[0], ear[1], dent}) >= 0 &&
                   turn({ear[1], ear[2], dent}) >= 0 && turn({ear[2], ear[0], dent}) >= 0;
        };
        return turn(ear) > 0 && std::ranges::none_of(dents_, isInside);
    }

    const Mesh& mesh_;
    Vec3 normal_ = Vec3::Zero();
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> dents_; ///< Only a corner that is not convex can lie inside an ear.
};

} // namespace

std::vector<Triangle> triangulate(const Mesh& mesh) {
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.cornerPoints.size() - 2 * mesh.faceCount());
    EarClipper clipper(mesh);
    for (std::uint32_t face = 0; face < mesh.faceCount(); ++face) {
        const std::uint32_t first = mesh.faceStarts[face];
        if (mesh.pointsOf(face).size() == 3) {
            triangles.push_back({{first, first + 1, first + 2}, face});
        } else {
            clipper.clipInto(triangles, face);
        }
    }
    return triangles;
}

} // namespace inbetween
