#include "core/math/rail.h"

#include "core/base/error.h"
#include "core/math/nearest.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Turns `up` by the least rotation that takes one tangent to another. Where the curve doubles back, `up` stays.
Vec3d carried(const Vec3d& up, const Vec3d& from, const Vec3d& to) {
    const double agreement = 1 + from.dot(to);
    const Vec3d turned = agreement > 1e-9 ? Vec3d(up - (from + to) * up.dot(to) / agreement) : up;
    return (turned - to * turned.dot(to)).normalized();
}

Vec3d rolled(const Vec3d& up, const Vec3d& tangent, double angle) {
    return up * std::cos(angle) + tangent.cross(up) * std::sin(angle);
}

double rollBetween(const Vec3d& from, const Vec3d& to, const Vec3d& tangent) {
    return std::atan2(from.cross(to).dot(tangent), from.dot(to));
}

} // namespace

Rail::Rail(Spline spline) : spline_(std::move(spline)), table_(spline_) {
    if (!std::isfinite(length())) {
        throw Error("The path is too large to measure.");
    }
    if (length() < 1e-9) {
        throw Error("The path has no length. Move its points apart.");
    }
    for (std::size_t span = 0; span < spline_.spanCount(); ++span) {
        const Station first = stationAt(static_cast<double>(span));
        const Station last = stationAt(first.parameter + 1 - justBefore);
        if (!first.tangent.isZero() && !last.tangent.isZero()) {
            stations_.push_back(first);
            addStations(first, last, 0);
        }
    }
    carryUps();
    findRolls();
}

Rail::Station Rail::stationAt(double parameter) const {
    return {parameter, distanceAt(parameter), spline_.point(parameter), spline_.tangent(parameter)};
}

void Rail::addStations(const Station& from, const Station& to, int depth) {
    const Station middle = stationAt((from.parameter + to.parameter) / 2);
    const double turn = (middle.tangent - from.tangent).norm() + (to.tangent - middle.tangent).norm();
    const bool straight = turn < 1e-6 && depth == 0;
    if (!straight && (depth < 3 || (turn > 0.06 && depth < 16))) {
        addStations(from, middle, depth + 1);
        addStations(middle, to, depth + 1);
    } else {
        stations_.push_back(to);
    }
}

void Rail::carryUps() {
    Station& first = stations_.front();
    const Vec3d side = first.tangent.cross(Vec3d::UnitY());
    first.up = (side.norm() > 1e-6 ? side : Vec3d::UnitX()).cross(first.tangent).normalized();
    for (std::size_t index = 1; index < stations_.size(); ++index) {
        const Station& before = stations_[index - 1];
        stations_[index].up = carried(before.up, before.tangent, stations_[index].tangent);
    }
    if (spline_.closed()) {
        const Vec3d arrived = carried(stations_.back().up, stations_.back().tangent, first.tangent);
        twist_ = rollBetween(arrived, first.up, first.tangent) / length();
    }
}

void Rail::findRolls() {
    std::optional<std::size_t> known;
    for (std::size_t index = 0; index < stations_.size(); ++index) {
        Station& station = stations_[index];
        const double roll = known ? stations_[*known].roll : 0;
        const Vec3d binormal = station.tangent.cross(spline_.derivative(station.parameter, 2));
        station.roll = roll;
        // The curve counts as straight where its curvature would turn it by less than 0.01 radians over its whole
        // length. Straight stations are interpolated, and so are those near a joint, where the binormal may jump.
        const bool straight =
            binormal.norm() * length() <= 0.01 * spline_.derivative(station.parameter, 1).squaredNorm();
        const bool atJoint = std::abs(std::remainder(station.parameter, 1)) < 0.1 && station.distance > 0 &&
                             index + 1 < stations_.size();
        if (straight || atJoint) {
            continue;
        }
        const Vec3d steady = rolled(station.up, station.tangent, twist_ * station.distance);
        station.roll += std::remainder(rollBetween(steady, binormal, station.tangent) - roll, std::numbers::pi);
        for (std::size_t skipped = known ? *known + 1 : 0; skipped < index; ++skipped) {
            const double from = known ? stations_[*known].distance : 0;
            const double share =
                known ? (stations_[skipped].distance - from) / std::max(station.distance - from, 1e-12) : 1;
            stations_[skipped].roll = std::lerp(roll, station.roll, share);
        }
        known = index;
    }
    const double leftOver = std::remainder(stations_.back().roll - stations_.front().roll, 2 * std::numbers::pi);
    for (Station& station : stations_) {
        station.roll -= spline_.closed() ? leftOver * station.distance / length() : 0;
    }
}

double Rail::within(double distance) const {
    return spline_.closed() ? distance - length() * std::floor(distance / length())
                            : std::clamp(distance, 0.0, length());
}

Vec3d Rail::bendAt(double distance, double reach) const {
    return (tangentAt(distance + reach) - tangentAt(distance - reach)) / (2 * reach);
}

double Rail::distanceNearest(const Vec3d& point) const {
    double least = HUGE_VAL;
    double found = 0;
    for (std::size_t index = 1; index < stations_.size(); ++index) {
        const Station& from = stations_[index - 1];
        const Station& to = stations_[index];
        const double share = shareNearest(from.point, to.point, point);
        if (const double gap = (from.point + share * (to.point - from.point) - point).squaredNorm(); gap < least) {
            least = gap;
            found = std::lerp(from.distance, to.distance, share);
        }
    }
    // From the nearest chord, slide along the curve itself.
    for (int step = 0; step < 4; ++step) {
        const Vec3d offset = point - pointAt(found);
        const double next = std::clamp(found + offset.dot(tangentAt(found)), 0.0, length());
        found = (point - pointAt(next)).norm() < offset.norm() ? next : found;
    }
    return found;
}

const Rail::Station& Rail::stationBefore(double distance) const {
    return *std::prev(
        std::ranges::upper_bound(stations_.begin() + 1, stations_.end() - 1, distance, {}, &Station::distance));
}

Vec3d Rail::steadyUpAt(double distance) const {
    const Station& station = stationBefore(within(distance));
    const Vec3d tangent = tangentAt(distance);
    return rolled(carried(station.up, station.tangent, tangent), tangent, twist_ * within(distance));
}

Vec3d Rail::frenetUpAt(double distance) const {
    const Station& from = stationBefore(within(distance));
    const Station& to = *std::next(&from);
    const double share = (within(distance) - from.distance) / std::max(to.distance - from.distance, 1e-12);
    return rolled(steadyUpAt(distance), tangentAt(distance),
                  std::lerp(from.roll, to.roll, std::clamp(share, 0.0, 1.0)));
}

} // namespace inbetween
