#include "core/dynamics/elastic/groom.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/measures.h"
#include "core/geometry/normals.h"
#include "core/math/hashed_random.h"

namespace inbetween {
namespace {

/// Later dabs comb over earlier ones.
Vec3 combingAt(const Vec3& root, std::span<const Vec4> dabs) {
    Vec3 way = Vec3::Zero();
    for (std::size_t dab = 0; dab + 1 < dabs.size(); dab += 2) {
        const float nearness = fadeOut((root - dabs[dab].head<3>()).norm() / std::max(dabs[dab].w(), 1e-9F));
        way += std::clamp(dabs[dab + 1].w(), 0.0F, 1.0F) * nearness * (dabs[dab + 1].head<3>().normalized() - way);
    }
    return way;
}

} // namespace

Quat Follicle::frameOn(std::span<const Vec3> scalp) const {
    Mat3 axes;
    axes.col(0) = (scalp[points[1]] - scalp[points[0]]).normalized();
    axes.col(2) = axes.col(0).cross(scalp[points[2]] - scalp[points[0]]).normalized();
    axes.col(1) = axes.col(2).cross(axes.col(0));
    return Quat(axes).normalized();
}

std::vector<Follicle> folliclesOn(const Mesh& scalp, std::span<const float> mask, int count, int seed) {
    const auto coverOf = [&](const std::array<Index, 3>& points) {
        return mask.empty() ? Vec3(1, 1, 1) : Vec3(mask[points[0]], mask[points[1]], mask[points[2]]);
    };
    std::vector<double> sums;
    sums.reserve(scalp.triangles.size());
    double total = 0;
    for (const Triangle& triangle : scalp.triangles) {
        const auto points = pointsOfTriangle(scalp, triangle);
        const Vec3& corner = scalp.points[points[0]];
        sums.push_back(total += coverOf(points).sum() *
                                (scalp.points[points[1]] - corner).cross(scalp.points[points[2]] - corner).norm());
    }
    if (!(total > 0)) {
        throw Error("No area is painted for it to grow on.");
    }
    std::vector<Follicle> follicles(count);
    for (Index number = 0; Follicle & follicle : follicles) {
        HashedRandom chance(seed, number);
        // Steps of the golden ratio spread them far more evenly than chance would.
        const double share = std::fmod((++number + 0.37 * seed) * std::numbers::phi, 1.0);
        follicle.points = pointsOfTriangle(
            scalp,
            scalp.triangles[std::ranges::upper_bound(sums.begin(), sums.end() - 1, share * total) - sums.begin()]);
        const Vec3 cover = coverOf(follicle.points);
        do {
            const float root = std::sqrt(chance.share());
            const float across = chance.share();
            follicle.weights = {1 - root, root * across, root * (1 - across)};
        } while (chance.share() * cover.maxCoeff() > follicle.weights.dot(cover));
    }
    return follicles;
}

Groom::Groom(Mesh rest, const Buffer<float>& painted, float scale, GroomSettings given)
    : scalp(std::move(rest)), mask(painted), settings(std::move(given)),
      roots(folliclesOn(scalp, mask, settings.guides, settings.seed)),
      shapes(roots.size() * GroomSettings::guidePoints) {
    constexpr int each = GroomSettings::guidePoints;
    const Bvh skin(scalp);
    parallelFor(roots.size(), 16, [&](std::size_t guide) {
        const Vec3 root = roots[guide].placeOn(scalp.points);
        const Quat frame = roots[guide].frameOn(scalp.points);
        const float segment = settings.length * HashedRandom(settings.seed + 1, guide).nearOne(settings.lengthSpread) /
                              (scale * (each - 1));
        const Vec3 combed = combingAt(root, settings.combing);
        const Vec3 pull = 2 * combed - 2 * settings.droop * (1 - 0.8F * combed.norm()) * Vec3::UnitY();
        Vec3 way = frame * Vec3::UnitZ();
        Vec3 place = root;
        for (int point = 0; point < each; ++point) {
            shapes[guide * each + point] = frame.conjugate() * (scale * (place - root));
            way = (way + pull).normalized();
            // It lies over the scalp, a little higher as it goes, so that hairs from above pass over those below.
            if (const std::optional<NearestPoint> on = skin.nearest(place + segment * way)) {
                const Vec3 normal = areaNormal(scalp, on->face).normalized();
                const float depth = segment * (0.25F + 0.06F * static_cast<float>(point)) -
                                    normal.dot(place + segment * way - on->point);
                const bool isNear = (place + segment * way - on->point).norm() < 2 * segment;
                way = (way + (isNear ? std::max(depth, 0.0F) : 0) / segment * normal).normalized();
            }
            place += segment * way;
        }
    });
}

Coat::Coat(const Groom& groom, int count) : hairs(count) {
    const Mesh& scalp = groom.scalp;
    std::vector<Vec3> guides;
    std::ranges::transform(groom.roots, std::back_inserter(guides),
                           [&](const Follicle& own) { return own.placeOn(scalp.points); });
    const std::vector<Follicle> roots = folliclesOn(scalp, groom.mask, count, groom.settings.seed);
    parallelFor(hairs.size(), 64, [&](std::size_t index) {
        const Vec3 place = roots[index].placeOn(scalp.points);
        std::array<std::pair<float, Index>, 4> nearest;
        nearest.fill({HUGE_VALF, 0});
        for (Index guide = 0; guide < guides.size(); ++guide) {
            if (const float squared = (guides[guide] - place).squaredNorm(); squared < nearest[2].first) {
                nearest[3] = {squared, guide};
                std::ranges::sort(nearest);
            }
        }
        const Eigen::Array3f weights =
            (Eigen::Array3f(nearest[0].first, nearest[1].first, nearest[2].first) + 1e-12F).inverse();
        hairs[index] = {
            roots[index], {nearest[0].second, nearest[1].second, nearest[2].second}, weights / weights.sum()};
    });
}

} // namespace inbetween
