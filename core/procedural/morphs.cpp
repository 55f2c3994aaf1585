#include "core/procedural/morphs.h"

#include "core/base/parallel.h"
#include "core/procedural/assembly.h"

#include <numbers>
#include <ranges>

namespace inbetween {
namespace {

using Flat = Eigen::Vector2d;

double crossOf(const Flat& a, const Flat& b) {
    return a.x() * b.y() - a.y() * b.x();
}

/// The pieces of a section, which run anticlockwise about the axis.
std::vector<std::array<Flat, 2>> sectionAcross(const Mesh& mesh, int axis, double level, bool isInsideOut) {
    std::vector<std::array<Flat, 2>> pieces;
    for (const Triangle& triangle : mesh.triangles) {
        std::optional<std::array<Flat, 2>> piece;
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3& from = mesh.pointAt(triangle.corners[corner]);
            const Vec3& to = mesh.pointAt(triangle.corners[(corner + 1) % 3]);
            if ((from[axis] < level) != (to[axis] < level)) {
                const Vec3d point = from.cast<double>() + (level - from[axis]) / (double{to[axis]} - from[axis]) *
                                                              (to.cast<double>() - from.cast<double>());
                piece = piece.value_or(std::array<Flat, 2>{Flat::Zero(), Flat::Zero()});
                (*piece)[(from[axis] < level) == isInsideOut ? 0 : 1] = {point[(axis + 1) % 3], point[(axis + 2) % 3]};
            }
        }
        if (piece) {
            pieces.push_back(*piece);
        }
    }
    return pieces;
}

/// Nothing unless it goes once round the middle of its area, and never turns back.
std::optional<std::vector<Flat>> ringOf(std::span<const std::array<Flat, 2>> pieces, int directions) {
    Vec3d moments = Vec3d::Zero();
    for (const auto& [from, to] : pieces) {
        moments += crossOf(from - pieces[0][0], to - pieces[0][0]) * ((from + to + pieces[0][0]) / 3).homogeneous();
    }
    if (!(moments.z() > 0)) {
        return std::nullopt;
    }
    const Flat middle = moments.hnormalized();
    const double step = 2 * std::numbers::pi / directions;
    std::vector<Flat> ring(directions, middle);
    double swept = 0;
    for (const auto& piece : pieces) {
        const Flat from = piece[0] - middle;
        const Flat to = piece[1] - middle;
        const double start = std::atan2(from.y(), from.x());
        const double turn = std::atan2(crossOf(from, to), from.dot(to));
        swept += std::abs(turn);
        for (auto ray = static_cast<int>(std::ceil(start / step - 1e-6));
             turn > 1e-9 && ray * step <= start + turn + 1e-6; ++ray) {
            const Flat way(std::cos(ray * step), std::sin(ray * step));
            ring[(ray + 2 * directions) % directions] =
                piece[0] + std::clamp(crossOf(way, from) / crossOf(way, from - to), 0.0, 1.0) * (to - from);
        }
    }
    return swept < 2 * std::numbers::pi + 0.02 ? std::optional(std::move(ring)) : std::nullopt;
}

/// A closed line whose places are named by the share of the way round.
class Circuit {
public:
    explicit Circuit(Polyline points) : points_(std::move(points)) {
        points_.push_back(points_.front());
        shares = distancesAlong(points_);
        std::ranges::transform(shares, shares.begin(),
                               [whole = shares.back()](double distance) { return distance / whole; });
    }

    Vec3d at(double share) const {
        share -= std::floor(share);
        const auto next = std::upper_bound(shares.begin() + 1, shares.end() - 1, share) - shares.begin();
        return points_[next - 1] + (share - shares[next - 1]) / (shares[next] - shares[next - 1] + 1e-300) *
                                       (points_[next] - points_[next - 1]);
    }

    std::vector<double> shares;

private:
    Polyline points_;
};

} // namespace

Slices::Slices(const Mesh& mesh, int across, int slices, int rays)
    : axis(across), directions(rays), points(static_cast<std::size_t>(slices) * rays) {
    const Box box = boundsOf(mesh.points);
    const bool isInsideOut = signedVolumeOf(mesh) < 0;
    // Cosine spacing puts more slices near the ends, where round shapes change fastest.
    const auto shareOf = [slices](std::size_t slice) {
        return std::clamp(0.5 - 0.5 * std::cos(std::numbers::pi * static_cast<double>(slice) / (slices - 1)), 1e-5,
                          1 - 1e-5);
    };
    std::vector<std::uint8_t> failed(slices);
    parallelFor(slices, 1, [&](std::size_t slice) {
        const double level = std::lerp(double{box.min()[axis]}, double{box.max()[axis]}, shareOf(slice));
        const std::optional<std::vector<Flat>> ring = ringOf(sectionAcross(mesh, axis, level, isInsideOut), directions);
        failed[slice] = ring ? 0 : 1;
        for (int ray = 0; ring && ray < directions; ++ray) {
            Vec3& point = points[slice * directions + ray];
            point[axis] = static_cast<float>(level);
            point[(axis + 1) % 3] = static_cast<float>((*ring)[ray].x());
            point[(axis + 2) % 3] = static_cast<float>((*ring)[ray].y());
        }
    });
    if (const auto first = std::ranges::find(failed, 1); first != failed.end()) {
        throw NotStarShaped(static_cast<float>(shareOf(first - failed.begin())));
    }
}

Mesh blendedSlices(const Slices& first, const Slices& second, float amount, const Vec3& shift) {
    const Loft loft{first.directions, static_cast<int>(first.points.size()) / first.directions, true, false, true,
                    radians(35)};
    return loft.mesh([&](int ray, int slice) -> Vec3 {
        const int own = slice * first.directions + ray;
        return shift + (1 - amount) * first.points[own] + amount * second.points[own];
    });
}

Polyline blendedOutlines(const Outline& first, Outline second, double amount) {
    if (first.areaNormal().dot(second.areaNormal()) < 0) {
        std::ranges::reverse(second.points);
    }
    const Circuit from(first.points);
    const Circuit to(second.points);
    constexpr int tries = 120;
    Eigen::Matrix<double, 3, tries> froms;
    Eigen::Matrix<double, 3, 2 * tries> tos;
    for (int step = 0; step < tries; ++step) {
        froms.col(step) = from.at(static_cast<double>(step) / tries);
        tos.col(step) = tos.col(step + tries) = to.at(static_cast<double>(step) / tries);
    }
    const double lead = static_cast<double>(std::ranges::min(
                            std::views::iota(0, tries), {},
                            [&](int step) { return (tos.middleCols<tries>(step) - froms).squaredNorm(); })) /
                        tries;
    std::vector<double> shares(from.shares.begin(), from.shares.end() - 1);
    std::ranges::transform(to.shares, std::back_inserter(shares),
                           [lead](double share) { return std::fmod(share - lead + 1, 1.0); });
    std::ranges::sort(shares);
    shares.erase(std::ranges::unique(shares, [](double a, double b) { return b - a < 1e-9; }).begin(), shares.end());
    Polyline line(shares.size());
    std::ranges::transform(shares, line.begin(), [&](double share) -> Vec3d {
        return (1 - amount) * from.at(share) + amount * to.at(share + lead);
    });
    return line;
}

} // namespace inbetween
