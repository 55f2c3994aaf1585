#include "core/reflectance/measured_brdf.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <cstring>
#include <numeric>

namespace inbetween {
namespace {

constexpr int viewerAngles = 24;
constexpr int halfRings = 90;
constexpr int halfSectors = 16; ///< Over half a turn. The other half mirrors it.

/// The rings, like the table's cells, are finer near the normal, where highlights are.
float ringAngle(float ring) {
    return ring * ring * (pi / 2 / (halfRings * halfRings));
}

/// One minus the cosine, without the rounding of that.
float versine(float angle) {
    return 2 * std::sin(angle / 2) * std::sin(angle / 2);
}

float solidAngleOfSector(int ring) {
    return (versine(ringAngle(static_cast<float>(ring + 1))) - versine(ringAngle(static_cast<float>(ring)))) * pi /
           halfSectors;
}

Vec3 directionOf(float angle, float azimuth) {
    return {std::sin(angle) * std::cos(azimuth), std::sin(angle) * std::sin(azimuth), std::cos(angle)};
}

float angleOf(const Vec3& way) {
    return std::atan2(way.head<2>().norm(), way.z());
}

/// Chooses by running sums, and leaves the random number even again.
int drawFrom(std::span<const float> sums, float& random) {
    const float wanted = random * sums.back();
    const auto chosen = std::min(std::ranges::upper_bound(sums, wanted), sums.end() - 1);
    const float before = chosen == sums.begin() ? 0 : *(chosen - 1);
    random = std::clamp((wanted - before) / (*chosen - before), 0.0F, 0.9999F);
    return static_cast<int>(chosen - sums.begin());
}

} // namespace

struct MeasuredBrdf::Distribution {
    Distribution(const MeasuredBrdf& brdf, const Vec3& toViewer) {
        for (int ring = 0; ring < halfRings; ++ring) {
            for (int sector = 0; sector < halfSectors; ++sector) {
                const Vec3 half = directionOf(ringAngle(static_cast<float>(ring) + 0.5F),
                                              (static_cast<float>(sector) + 0.5F) * pi / halfSectors);
                const float cosine = half.dot(toViewer);
                const Vec3 toLight = 2 * cosine * half - toViewer;
                const float light = toLight.z() > 0 ? brdf.at(toViewer, toLight).mean() * toLight.z() * 4 * cosine : 0;
                shares[ring][sector] = light * solidAngleOfSector(ring);
            }
        }
        // A share is spread evenly, since other viewers in the same bin see light where this one sees none.
        const float even = 0.06F * total() + 1e-9F;
        for (int ring = 0; ring < halfRings; ++ring) {
            std::ranges::for_each(shares[ring], [&](float& share) { share += even * solidAngleOfSector(ring) / pi; });
            std::partial_sum(shares[ring].begin(), shares[ring].end(), sectorSums[ring].begin());
            ringSums[ring] = sectorSums[ring].back() + (ring > 0 ? ringSums[ring - 1] : 0);
        }
    }

    float total() const {
        float sum = 0;
        std::ranges::for_each(shares, [&](const auto& ring) { sum = std::accumulate(ring.begin(), ring.end(), sum); });
        return sum;
    }

    std::array<std::array<float, halfSectors>, halfRings> shares{};
    std::array<std::array<float, halfSectors>, halfRings> sectorSums{};
    std::array<float, halfRings> ringSums{};
};

MeasuredBrdf::MeasuredBrdf(std::string ownName, const Buffer<Cell>& ownCells, BrdfFit ownFit)
    : name(std::move(ownName)), cells(ownCells), fit(std::move(ownFit)) {
    const auto isFinite = [](const Cell& cell) {
        return std::isfinite(float{cell[0]} + float{cell[1]} + float{cell[2]});
    };
    if (cells.size() != cellCount || !std::ranges::all_of(cells, isFinite)) {
        throw Error("%1 is damaged.", inQuotes(name));
    }
}

Vec3 MeasuredBrdf::at(const Vec3& toViewer, const Vec3& toLight) const {
    const Vec3 half = (toViewer + toLight).normalized();
    const Vec2 heading = half.head<2>().isZero(1e-7F) ? Vec2::UnitX() : Vec2(half.head<2>().normalized());
    const Vec3 sideways(-heading.y(), heading.x(), 0);
    const Vec3 difference(toLight.dot(sideways.cross(half)), toLight.dot(sideways), toLight.dot(half));
    // Light and viewer may be swapped, which is half a turn of the azimuth.
    const Eigen::Array3f place =
        Eigen::Array3f(std::sqrt(angleOf(half) * 2 / pi) * sides[0], angleOf(difference) * 2 / pi * sides[1],
                       (std::atan2(difference.y(), difference.x()) / pi + 2) * sides[2]) -
        0.5F;
    if (!place.allFinite()) {
        return Vec3::Zero();
    }
    const Eigen::Array3i low = place.floor().cast<int>();
    const Eigen::Array3f share = place - place.floor();
    Vec3 sum = Vec3::Zero();
    float total = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Eigen::Array3i step(corner % 2, corner / 2 % 2, corner / 4);
        const Eigen::Array3i own = low + step;
        const Cell& cell =
            cells[(std::clamp(own[0], 0, sides[0] - 1) * sides[1] + std::clamp(own[1], 0, sides[1] - 1)) * sides[2] +
                  own[2] % sides[2]];
        const Vec3 value(cell[0], cell[1], cell[2]);
        const float weight = value.minCoeff() < 0 ? 0 : (step == 1).select(share, 1 - share).prod();
        sum += weight * value;
        total += weight;
    }
    return total > 0 ? Vec3(sum / total) : Vec3::Zero();
}

const MeasuredBrdf::Distribution& MeasuredBrdf::distributionFor(const Vec3& toViewer) const {
    const std::vector<Distribution>& all = distributions_.get([this] {
        std::vector<Distribution> made;
        made.reserve(viewerAngles);
        for (int bin = 0; bin < viewerAngles; ++bin) {
            made.emplace_back(*this, directionOf((static_cast<float>(bin) + 0.5F) * pi / 2 / viewerAngles, 0));
        }
        return made;
    });
    return all[std::clamp(static_cast<int>(angleOf(toViewer) * 2 / pi * viewerAngles), 0, viewerAngles - 1)];
}

std::optional<Vec3> MeasuredBrdf::sample(const Vec3& toViewer, Vec2 random) const {
    const Distribution& own = distributionFor(toViewer);
    const float side = random.y() < 0.5F ? -1 : 1;
    random.y() = std::abs(2 * random.y() - 1);
    const int ring = drawFrom(own.ringSums, random.x());
    const int sector = drawFrom(own.sectorSums[ring], random.y());
    const float rise = std::lerp(versine(ringAngle(static_cast<float>(ring))),
                                 versine(ringAngle(static_cast<float>(ring + 1))), random.x());
    const Vec3 half = directionOf(2 * std::asin(std::sqrt(rise / 2)),
                                  std::atan2(toViewer.y(), toViewer.x()) +
                                      side * (static_cast<float>(sector) + random.y()) * pi / halfSectors);
    const Vec3 toLight = 2 * half.dot(toViewer) * half - toViewer;
    return toLight.z() > 0 ? std::optional(toLight) : std::nullopt;
}

float MeasuredBrdf::density(const Vec3& toViewer, const Vec3& toLight) const {
    const Distribution& own = distributionFor(toViewer);
    const Vec3 half = (toViewer + toLight).normalized();
    const float azimuth =
        std::remainder(std::atan2(half.y(), half.x()) - std::atan2(toViewer.y(), toViewer.x()), 2 * pi);
    const int ring = std::clamp(static_cast<int>(std::sqrt(angleOf(half) * 2 / pi) * halfRings), 0, halfRings - 1);
    const int sector = std::clamp(static_cast<int>(std::abs(azimuth) / pi * halfSectors), 0, halfSectors - 1);
    return own.shares[ring][sector] / (own.ringSums.back() * 2 * solidAngleOfSector(ring) * 4 * half.dot(toViewer));
}

// Three counts, and then all the red cells, the green and the blue, as doubles that each colour's factor scales.
MeasuredBrdf parseMerl(const std::string& name, std::string_view bytes) {
    constexpr std::array factors{1.0 / 1500, 1.15 / 1500, 1.66 / 1500};
    std::array<std::int32_t, 3> counts{};
    constexpr std::size_t size = sizeof counts + factors.size() * MeasuredBrdf::cellCount * sizeof(double);
    bytes.copy(reinterpret_cast<char*>(counts.data()), sizeof counts);
    if (bytes.size() >= sizeof counts && counts != MeasuredBrdf::sides) {
        throw Error("%1 is not a MERL table of 90 by 90 by 180 cells.", inQuotes(name));
    }
    if (bytes.size() < size) {
        throw Error("%1 is cut short: it has %2 of its %3 bytes.", inQuotes(name),
                    withCommas(static_cast<double>(bytes.size())), withCommas(size));
    }
    std::vector<MeasuredBrdf::Cell> cells(MeasuredBrdf::cellCount);
    for (std::size_t index = 0; index < factors.size() * cells.size(); ++index) {
        constexpr double largestHalf = 65504;
        double value = 0;
        std::memcpy(&value, &bytes[sizeof counts + index * sizeof value], sizeof value);
        const std::size_t channel = index / cells.size();
        cells[index % cells.size()][channel] =
            Eigen::half(value < 0 ? -1 : std::min(value * factors[channel], largestHalf));
    }
    return {name, Buffer(std::move(cells))};
}

} // namespace inbetween
