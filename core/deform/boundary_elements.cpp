#include "core/deform/boundary_elements.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/measures.h"
#include "core/procedural/assembly.h"
#include "core/procedural/distance_grid.h"

namespace inbetween {
namespace {

using Tensor = Eigen::Matrix3d;

/// The integrals over one triangle of Kelvin's two kernels, times each corner's weight.
struct KelvinIntegrals {
    KelvinIntegrals(std::array<Vec3d, 3> own, Vec3d at, double ratio)
        : corners(std::move(own)), source(std::move(at)), poisson(ratio),
          normal((corners[1] - corners[0]).cross(corners[2] - corners[0])), area(normal.norm() / 2) {
        normal.normalize();
        displacement.fill(Tensor::Zero());
        traction.fill(Tensor::Zero());
    }

    Vec3d placeAt(const Vec3d& weights) const {
        return weights[0] * corners[0] + weights[1] * corners[1] + weights[2] * corners[2];
    }

    void addPoint(const Vec3d& weights, double share) {
        const Vec3d arm = placeAt(weights) - source;
        const double distance = arm.norm() + 1e-30;
        const Vec3d way = arm / distance;
        const Tensor outer = way * way.transpose();
        const double scale = share * area / (8 * std::numbers::pi * (1 - poisson) * distance);
        const Tensor moved = scale * (1 + poisson) * ((3 - 4 * poisson) * Tensor::Identity() + outer);
        const Tensor pulled = -scale / distance *
                              (way.dot(normal) * ((1 - 2 * poisson) * Tensor::Identity() + 3 * outer) -
                               (1 - 2 * poisson) * (way * normal.transpose() - normal * way.transpose()));
        for (int corner = 0; corner < 3; ++corner) {
            displacement[corner] += weights[corner] * moved;
            traction[corner] += weights[corner] * pulled;
        }
    }

    /// Over a part, whose corners are given as weights. Parts that are near the source for their size are quartered.
    void addRegular(const std::array<Vec3d, 3>& part, double share, int depth) {
        const auto& [a, b, c] = part;
        const double size = std::max({placeAt(a - b).norm(), placeAt(b - c).norm(), placeAt(c - a).norm()});
        if (depth < 4 && (placeAt((a + b + c) / 3) - source).norm() < 2 * size) {
            const std::array<Vec3d, 3> middles{(b + c) / 2, (c + a) / 2, (a + b) / 2};
            for (const std::array<Vec3d, 3>& quarter :
                 {middles, {a, middles[2], middles[1]}, {b, middles[0], middles[2]}, {c, middles[1], middles[0]}}) {
                addRegular(quarter, share / 4, depth + 1);
            }
            return;
        }
        for (const Vec3d& corner : part) {
            addPoint((a + b + c) / 6 + corner / 2, share / 3);
        }
    }

    /// With the source at a corner. Duffy's map from a square cancels the 1/r, which leaves a line to integrate along
    /// each ray: two Gauss points do that exactly.
    void addSingular(int corner) {
        constexpr int rays = 24;
        for (int ray = 0; ray < rays; ++ray) {
            const double across = (ray + 0.5) / rays;
            const Vec3d end = (1 - across) * Vec3d::Unit((corner + 1) % 3) + across * Vec3d::Unit((corner + 2) % 3);
            for (const double along : {0.5 - 0.5 / std::numbers::sqrt3, 0.5 + 0.5 / std::numbers::sqrt3}) {
                addPoint((1 - along) * Vec3d::Unit(corner) + along * end, along / rays);
            }
        }
    }

    std::array<Vec3d, 3> corners;
    Vec3d source;
    double poisson;
    Vec3d normal;
    double area;
    std::array<Tensor, 3> displacement;
    std::array<Tensor, 3> traction;
};

/// For each corner of each triangle, whether that point's traction acts there. It acts where all three are held, so
/// that a grip ends sharply; or, for a point that has no such triangle, all round it.
std::vector<std::array<bool, 3>> loadedCorners(const Mesh& mesh, std::span<const int> grips) {
    const auto isHeld = [&](Index point) { return grips[point] != ElasticResponse::free; };
    std::vector<bool> isOnPatch(grips.size());
    for (const Triangle& triangle : mesh.triangles) {
        if (const auto points = pointsOfTriangle(mesh, triangle); std::ranges::all_of(points, isHeld)) {
            std::ranges::for_each(points, [&](Index point) { isOnPatch[point] = true; });
        }
    }
    std::vector<std::array<bool, 3>> loaded(mesh.triangles.size());
    for (std::size_t triangle = 0; triangle < loaded.size(); ++triangle) {
        const auto points = pointsOfTriangle(mesh, mesh.triangles[triangle]);
        std::ranges::transform(points, loaded[triangle].begin(), [&](Index point) {
            return isHeld(point) && (!isOnPatch[point] || std::ranges::all_of(points, isHeld));
        });
    }
    return loaded;
}

using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Gaussian elimination with partial pivoting, of a square matrix that has its right-hand sides beside it. Eigen's
/// would use one core, and add half a minute to the build.
Eigen::MatrixXf solvedInPlace(Rows& rows) {
    const Eigen::Index count = rows.rows();
    for (Eigen::Index pivot = 0; pivot < count; ++pivot) {
        Eigen::Index largest = 0;
        rows.col(pivot).tail(count - pivot).cwiseAbs().maxCoeff(&largest);
        rows.row(pivot).swap(rows.row(pivot + largest));
        auto leading = rows.row(pivot).tail(rows.cols() - pivot);
        leading *= 1 / leading[0];
        parallelFor(count - pivot - 1, 128, [&](std::size_t below) {
            auto own = rows.row(pivot + 1 + static_cast<Eigen::Index>(below)).tail(leading.size());
            own -= own[0] * leading;
        });
    }
    auto unknowns = rows.rightCols(rows.cols() - count);
    for (Eigen::Index row = count - 1; row >= 0; --row) {
        for (Eigen::Index later = row + 1; later < count; ++later) {
            unknowns.row(row) -= rows(row, later) * unknowns.row(later);
        }
    }
    return unknowns;
}

} // namespace

// With H and G the integrals of the two kernels, H u = G t. A free point's unknown is its displacement, and a held
// point's is its traction.
ElasticResponse::ElasticResponse(const Mesh& boundary, std::span<const int> grips, int gripCount, double poisson) {
    const auto count = std::ssize(grips);
    const double size = boundsOf(boundary.points).diagonal().norm();
    const auto cornersOf = [&](const std::array<Index, 3>& points) {
        const auto at = [&](std::size_t corner) -> Vec3d {
            return boundary.points[points[corner]].cast<double>() / size;
        };
        return std::array{at(0), at(1), at(2)};
    };
    const std::vector<std::array<bool, 3>> loaded = loadedCorners(boundary, grips);
    Rows system = Rows::Zero(3 * count, 3 * (count + gripCount));
    parallelFor(grips.size(), 4, [&](std::size_t source) {
        const auto row = 3 * static_cast<Eigen::Index>(source);
        const auto addToH = [&](Index point, const Tensor& block) {
            grips[point] == free ? system.block<3, 3>(row, 3L * point) += block.cast<float>()
                                 : system.block<3, 3>(row, 3 * (count + grips[point])) -= block.cast<float>();
        };
        // A rigid move takes no traction, so each row of H adds up to zero. That gives its strongly singular block.
        Tensor others = Tensor::Zero();
        for (std::size_t triangle = 0; triangle < loaded.size(); ++triangle) {
            const auto points = pointsOfTriangle(boundary, boundary.triangles[triangle]);
            KelvinIntegrals sums(cornersOf(points), boundary.points[source].cast<double>() / size, poisson);
            const auto own = static_cast<int>(std::ranges::find(points, source) - points.begin());
            own < 3 ? sums.addSingular(own) : sums.addRegular({Vec3d::UnitX(), Vec3d::UnitY(), Vec3d::UnitZ()}, 1, 0);
            for (int corner = 0; corner < 3; ++corner) {
                if (corner != own) {
                    addToH(points[corner], sums.traction[corner]);
                    others += sums.traction[corner];
                }
                if (loaded[triangle][corner]) {
                    system.block<3, 3>(row, 3L * points[corner]) -= sums.displacement[corner].cast<float>();
                }
            }
        }
        addToH(source, -others);
    });
    moves = solvedInPlace(system);
    if (!moves.allFinite()) {
        throw Error("The mesh is too small or too flat to be a solid.");
    }
    forces = Eigen::MatrixXf::Zero(3L * gripCount, 3L * gripCount);
    for (std::size_t triangle = 0; triangle < loaded.size(); ++triangle) {
        const auto points = pointsOfTriangle(boundary, boundary.triangles[triangle]);
        const double share = size * KelvinIntegrals(cornersOf(points), Vec3d::Zero(), poisson).area / 3;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (loaded[triangle][corner]) {
                forces.middleRows<3>(3L * grips[points[corner]]) += share * moves.middleRows<3>(3L * points[corner]);
            }
        }
    }
    for (Eigen::Index point = 0; point < count; ++point) {
        if (grips[point] != free) {
            moves.middleRows<3>(3 * point).setZero();
            moves.block<3, 3>(3 * point, 3L * grips[point]).setIdentity();
        }
    }
}

Mesh elasticBoundaryOf(const Mesh& mesh) {
    constexpr float wantedPoints = 350;
    const float area = surfaceArea(mesh, mesh.points);
    if (!(area > 1e-10F)) {
        throw Error("The mesh is too small or too flat to be a solid.");
    }
    if (mesh.points.size() <= ElasticResponse::mostPoints && openEdgesOf(mesh) == 0 && signedVolumeOf(mesh) > 0) {
        return mesh;
    }
    // Marching cubes gives about three points for each two square cells.
    float spacing = std::sqrt(1.5F * area / wantedPoints);
    for (int tries = 0; tries < 8; ++tries) {
        DistanceGrid grid(mesh, boundsOf(mesh.points), spacing);
        // It is swollen a little, so that thin parts stay joined.
        std::ranges::for_each(grid.distances, [spacing](float& distance) { distance -= 0.4F * spacing; });
        if (Mesh coarse = grid.surface(4);
            coarse.points.size() <= ElasticResponse::mostPoints && !coarse.points.empty()) {
            return coarse;
        }
        spacing *= 1.25F;
    }
    throw Error("The mesh is too small or too flat to be a solid.");
}

Eigen::MatrixXf carriedOver(const Eigen::MatrixXf& moves, std::span<const Vec3> boundary,
                            std::span<const Vec3> places) {
    // Without this much blur, the surface would show a dimple at each of the boundary's points.
    const float blur = boundsOf(boundary).diagonal().squaredNorm() / static_cast<float>(boundary.size());
    Eigen::MatrixXf carried = Eigen::MatrixXf::Zero(3 * std::ssize(places), moves.cols());
    parallelFor(places.size(), 16, [&](std::size_t place) {
        Eigen::VectorXf weights(boundary.size());
        std::ranges::transform(boundary, weights.begin(), [&](const Vec3& point) {
            return blur / ((point - places[place]).squaredNorm() + blur);
        });
        weights = weights.array().square().square().square();
        for (Eigen::Index column = 0; column < moves.cols(); ++column) {
            carried.block<3, 1>(3 * static_cast<Eigen::Index>(place), column) =
                Eigen::Matrix3Xf::Map(moves.col(column).data(), 3, weights.size()).lazyProduct(weights) / weights.sum();
        }
    });
    return carried;
}

} // namespace inbetween
