#include "core/animation/colour_track.h"

namespace inbetween {

Colour blendColours(const Colour& from, const Colour& to, float share, ColourBlend blend) {
    if (blend == ColourBlend::Rgb) {
        return {from.rgb + share * (to.rgb - from.rgb)};
    }
    if (blend == ColourBlend::Lab) {
        return {fromLab(toLab(from) + share * (toLab(to) - toLab(from))).rgb.cwiseMax(0)};
    }
    Vec3 start = toHsv(from);
    Vec3 end = toHsv(to);
    start.x() = start.y() < 1e-4F ? end.x() : start.x();
    end.x() = end.y() < 1e-4F ? start.x() : start.x() + std::remainder(end.x() - start.x(), 1.0F);
    const Vec3 mixed = start + share * (end - start);
    return fromHsv({mixed.x() - std::floor(mixed.x()), std::clamp(mixed.y(), 0.0F, 1.0F), std::max(mixed.z(), 0.0F)});
}

Colour sampleColour(const Track& track, double time, const Colour& below) {
    const auto at = [&](double when) -> Vec3 { return sampleNumbers(track, when, below.rgb.homogeneous()).head<3>(); };
    const Vec3 straight = at(time);
    if (track.blend == ColourBlend::Rgb) {
        return {straight};
    }
    const double inCycle = fold(track.firstKeyed(), time).time;
    const std::optional<double> before = keyBeside(track, inCycle + 2 * sameTime, false);
    const std::optional<double> after = keyBeside(track, inCycle, true);
    if (!before || !after) {
        return {straight};
    }
    const Vec3 from = at(*before);
    const Vec3 to = at(*after);
    int leader = 0;
    if ((to - from).cwiseAbs().maxCoeff(&leader) == 0) {
        return {straight};
    }
    return blendColours({from}, {to}, (at(inCycle) - from)[leader] / (to - from)[leader], track.blend);
}

} // namespace inbetween
