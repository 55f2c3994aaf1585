#include "core/deform/along_curve.h"

#include "core/base/parallel.h"
#include "core/math/rotation.h"

namespace inbetween {
namespace {

struct Section {
    Vec3 centre;
    Vec3 tangent;
    Mat3 turn;
};

/// At even distances. Between them, sections are blended, which is far quicker than measuring for each point.
std::vector<Section> sectionsAlong(const Rail& rail, const CurveFit& fit) {
    const std::size_t steps = std::clamp<std::size_t>(2 * rail.stations().size(), 256, 4096);
    const auto frameAt = [&](double distance) {
        return lookRotation(rail.tangentAt(distance).cast<float>(), rail.steadyUpAt(distance).cast<float>());
    };
    const Vec3 firstTangent = rail.tangentAt(0).cast<float>();
    // A near-horizontal axis keeps the object's Y up. A near-vertical one is turned onto the curve by the least
    // rotation.
    const bool stands = std::abs(fit.axis.y()) > 0.7F;
    const Quat toFirst = stands || std::abs(firstTangent.y()) > 0.99F
                             ? frameAt(0).conjugate() * turnBetween(fit.axis, firstTangent)
                             : lookRotation(fit.axis).conjugate();
    std::vector<Section> sections;
    float heading = std::atan2(fit.axis.x(), fit.axis.z());
    for (std::size_t step = 0; step <= steps; ++step) {
        const double distance = rail.length() * static_cast<double>(step) / static_cast<double>(steps);
        const Vec3 tangent = rail.tangentAt(distance).cast<float>();
        heading = std::abs(tangent.y()) < 0.9999F ? std::atan2(tangent.x(), tangent.z()) : heading;
        const Quat upright =
            fromAxisAngle({Vec3::UnitY(), stands ? 0 : heading - std::atan2(fit.axis.x(), fit.axis.z())});
        sections.push_back(
            {rail.pointAt(distance).cast<float>(), tangent,
             (fit.mode == SectionMode::Column ? frameAt(distance) * toFirst : upright).toRotationMatrix()});
    }
    return sections;
}

} // namespace

void deformAlongCurve(std::span<Vec3> points, const Rail& rail, const CurveFit& fit) {
    const std::vector<Section> sections = sectionsAlong(rail, fit);
    const auto steps = static_cast<double>(sections.size() - 1);
    parallelFor(points.size(), 2048, [&](std::size_t index) {
        const float along = fit.axis.dot(points[index] - fit.start);
        const Vec3 across = points[index] - fit.start - along * fit.axis;
        const double distance = fit.slide + along * fit.scale;
        const double place = std::fmax(rail.within(distance) / rail.length() * steps, 0);
        const auto step = static_cast<std::size_t>(std::min(place, steps - 1));
        const auto share = static_cast<float>(place - static_cast<double>(step));
        const auto beyond = static_cast<float>(rail.spline().closed() ? 0 : distance - rail.within(distance));
        const auto placed = [&](const Section& section) -> Vec3 {
            return section.centre + beyond * section.tangent + section.turn * across;
        };
        points[index] = (1 - share) * placed(sections[step]) + share * placed(sections[step + 1]);
    });
}

} // namespace inbetween
