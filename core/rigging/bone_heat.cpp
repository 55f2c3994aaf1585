#include "core/rigging/bone_heat.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/bvh.h"
#include "core/geometry/normals.h"
#include "core/math/nearest.h"

#include <Eigen/SparseCholesky>

#include <numeric>

namespace inbetween {
namespace {

/// Labels each point with its connected component.
std::vector<Index> piecesOf(const Mesh& mesh) {
    std::vector<Index> leaders(mesh.points.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](Index point) {
        while (leaders[point] != point) {
            point = leaders[point] = leaders[leaders[point]];
        }
        return point;
    };
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        for (const Index point : mesh.pointsOf(face)) {
            leaders[leaderOf(point)] = leaderOf(mesh.pointsOf(face).front());
        }
    }
    for (Index point = 0; point < leaders.size(); ++point) {
        leaders[point] = leaderOf(point);
    }
    return leaders;
}

struct HeatSource {
    std::vector<Index> joints; ///< More than one if bones are equally near, as beside a joint.
    double rate = 0;           ///< For each unit of area.
};

class SourceFinder {
public:
    SourceFinder(const Mesh& mesh, std::span<const Bone> bones)
        : mesh_(&mesh), bones_(bones), tree_(mesh), pieces_(piecesOf(mesh)),
          normals_(averageNormals(mesh, groupsOf(mesh.cornerPoints, mesh.points.size(), facesOfCorners(mesh)))),
          least_(1e-4F * boundsOf(mesh.points).diagonal().norm() + 1e-12F) {}

    HeatSource at(Index point) const {
        constexpr std::size_t tried = 4;
        std::vector<std::pair<Vec3, Index>> ways;
        const Vec3d place = mesh_->points[point].cast<double>();
        for (const auto& [from, to, joint] : bones_) {
            ways.emplace_back(from + shareNearest(from.cast<double>(), to.cast<double>(), place) * (to - from) -
                                  mesh_->points[point],
                              joint);
        }
        std::ranges::stable_sort(ways, {}, [](const auto& way) { return way.first.squaredNorm(); });
        const auto rateAt = [this](const Vec3& way) { return 1 / std::pow(std::max(way.norm(), least_), 2.0); };
        const auto jointsAt = [&](const Vec3& nearest) {
            std::vector<Index> joints;
            for (const auto& [way, joint] : ways) {
                if ((way - nearest).norm() <= 1e-3F * nearest.norm()) {
                    joints.push_back(joint);
                }
            }
            return joints;
        };
        for (const auto& [way, joint] : std::span(ways).first(std::min(tried, ways.size()))) {
            if (way.norm() < 3 * ways.front().first.norm() && sees(point, way)) {
                return {jointsAt(way), 2 * rateAt(way)};
            }
        }
        // Weak, so that it matters only where no bone is visible.
        return {jointsAt(ways.front().first), rateAt(ways.front().first) / 20};
    }

private:
    bool sees(Index point, const Vec3& way) const {
        if (normals_[point].dot(way.normalized()) > 0.2F) {
            return false;
        }
        for (float along = 0.02F; along < 1;) {
            const std::optional<RayHit> hit = tree_.cast(mesh_->points[point] + along * way, way);
            if (!hit || along + hit->along >= 1) {
                return true;
            }
            if (pieces_[mesh_->pointsOf(hit->face).front()] == pieces_[point]) {
                return false;
            }
            along += hit->along + 0.02F;
        }
        return true;
    }

    const Mesh* mesh_;
    std::span<const Bone> bones_;
    Bvh tree_;
    std::vector<Index> pieces_;
    std::vector<Vec3> normals_;
    float least_;
};

/// Adds the cotangent Laplacian and each point's area. Cotangents are kept positive, so that weights stay within 0 to 1
/// on any triangles.
void addLaplacian(const Mesh& mesh, std::vector<Eigen::Triplet<double>>& terms, Eigen::VectorXd& areas) {
    for (const auto& [corners, face] : mesh.triangles) {
        for (std::size_t side = 0; side < 3; ++side) {
            const Index apex = mesh.cornerPoints[corners[side]];
            const auto one = static_cast<int>(mesh.cornerPoints[corners[(side + 1) % 3]]);
            const auto other = static_cast<int>(mesh.cornerPoints[corners[(side + 2) % 3]]);
            const Vec3d a = (mesh.points[one] - mesh.points[apex]).cast<double>();
            const Vec3d b = (mesh.points[other] - mesh.points[apex]).cast<double>();
            const double weight = std::clamp(a.dot(b) / std::max(a.cross(b).norm(), 1e-30), 1e-3, 1e3) / 2;
            terms.insert(terms.end(),
                         {{one, one, weight}, {other, other, weight}, {one, other, -weight}, {other, one, -weight}});
            areas[apex] += a.cross(b).norm() / 6;
        }
    }
}

} // namespace

SkinWeights boneHeatWeights(const Mesh& mesh, std::span<const Bone> bones, Progress& progress) {
    const auto count = static_cast<int>(mesh.points.size());
    std::vector<HeatSource> sources(count);
    const SourceFinder finder(mesh, bones);
    parallelFor(count, 64, [&](std::size_t point) {
        progress.throwIfCancelled();
        sources[point] = finder.at(point);
    });

    std::vector<Eigen::Triplet<double>> terms;
    Eigen::VectorXd heating = Eigen::VectorXd::Zero(count);
    addLaplacian(mesh, terms, heating);
    for (int point = 0; point < count; ++point) {
        heating[point] = std::max(heating[point] * sources[point].rate, 1e-9);
        terms.emplace_back(point, point, heating[point]);
    }
    Eigen::SparseMatrix<double> matrix(count, count);
    matrix.setFromTriplets(terms.begin(), terms.end());
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver(matrix);
    if (solver.info() != Eigen::Success) {
        throw Error("The weights cannot be worked out for this mesh.");
    }

    constexpr double faintest = 0.01; // Subtracted from all weights, so that pruning leaves no step.
    std::vector<std::vector<Influence>> influences(count);
    for (Index joint = 0, last = std::ranges::max(bones, {}, &Bone::joint).joint; joint <= last; ++joint) {
        progress.throwIfCancelled();
        progress.report((last + 1.0 + joint) / (2.0 * (last + 1)));
        Eigen::VectorXd given(count);
        for (int point = 0; point < count; ++point) {
            const std::vector<Index>& joints = sources[point].joints;
            given[point] = heating[point] * static_cast<double>(std::ranges::count(joints, joint)) /
                           static_cast<double>(joints.size());
        }
        const Eigen::VectorXd heat = solver.solve(given);
        for (int point = 0; point < count; ++point) {
            if (heat[point] > faintest) {
                influences[point].push_back({joint, static_cast<float>(heat[point] - faintest)});
            }
        }
    }
    SkinBuilder builder;
    for (const std::vector<Influence>& own : influences) {
        std::ranges::for_each(own, [&](Influence influence) { builder.add(influence.joint, influence.weight); });
        builder.endPoint();
    }
    return builder.take();
}

} // namespace inbetween
