#include "core/math/colour_models.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// From linear sRGB to CIE XYZ, with each row divided by white's.
const Mat3& toRelativeXyz() {
    static const Mat3 matrix = [] {
        const Mat3 xyz{{0.4124564F, 0.3575761F, 0.1804375F},
                       {0.2126729F, 0.7151522F, 0.0721750F},
                       {0.0193339F, 0.1191920F, 0.9503041F}};
        return Mat3(xyz.rowwise().sum().cwiseInverse().asDiagonal() * xyz);
    }();
    return matrix;
}

constexpr float labKnee = 6.0F / 29; ///< Below it, the cube root gives way to its tangent.

} // namespace

Vec3 toHsv(const Colour& colour) {
    const Vec3 shown = colour.rgb.unaryExpr(&encodeSrgb);
    int top = 0;
    const float value = shown.maxCoeff(&top);
    const float chroma = value - shown.minCoeff();
    if (chroma <= 0) {
        return {0, 0, value};
    }
    const float hue = (static_cast<float>(2 * top) + (shown[(top + 1) % 3] - shown[(top + 2) % 3]) / chroma) / 6;
    return {hue - std::floor(hue), chroma / value, value};
}

Colour fromHsv(const Vec3& hsv) {
    const auto primary = [&](float own) {
        const float sixthsAway = 6 * std::abs(std::remainder(hsv.x() - own, 1.0F));
        return decodeSrgb(hsv.z() * (1 - hsv.y() * std::clamp(sixthsAway - 1, 0.0F, 1.0F)));
    };
    return {{primary(0), primary(1.0F / 3), primary(2.0F / 3)}};
}

Vec4 toCmyk(const Colour& colour) {
    const Vec3 shown = colour.rgb.cwiseMin(1).unaryExpr(&encodeSrgb);
    const float top = shown.maxCoeff();
    const Vec3 inks = top > 0 ? Vec3(Vec3::Ones() - shown / top) : Vec3::Zero();
    return {inks.x(), inks.y(), inks.z(), 1 - top};
}

Colour fromCmyk(const Vec4& inks) {
    return {((Vec3::Ones() - inks.head<3>()) * (1 - inks.w())).unaryExpr(&decodeSrgb)};
}

Vec3 toLab(const Colour& colour) {
    const Vec3 root = (toRelativeXyz() * colour.rgb).unaryExpr([](float share) {
        return share > labKnee * labKnee * labKnee ? std::cbrt(share) : share / (3 * labKnee * labKnee) + 4.0F / 29;
    });
    return {116 * root.y() - 16, 500 * (root.x() - root.y()), 200 * (root.y() - root.z())};
}

Colour fromLab(const Vec3& lab) {
    const float middle = (lab.x() + 16) / 116;
    const Vec3 xyz = Vec3(middle + lab.y() / 500, middle, middle - lab.z() / 200).unaryExpr([](float root) {
        return root > labKnee ? root * root * root : 3 * labKnee * labKnee * (root - 4.0F / 29);
    });
    return {toRelativeXyz().inverse() * xyz};
}

} // namespace inbetween
