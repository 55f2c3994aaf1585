#include "core/procedural/solids/exact.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace inbetween {

struct ExactPoint::Fraction {
    using Huge = boost::multiprecision::int256_t;

    std::array<Huge, 3> above;
    Huge below;
};

ExactPoint::ExactPoint(const ExactPlane& a, const ExactPlane& b, const ExactPlane& c) {
    using Huge = Fraction::Huge;
    Fraction own;
    const std::array planes{&a, &b, &c};
    for (int axis = 0; axis < 3; ++axis) {
        // Cramer's rule.
        for (int plane = 0; plane < 3; ++plane) {
            const GridPoint& one = planes[(plane + 1) % 3]->normal;
            const GridPoint& other = planes[(plane + 2) % 3]->normal;
            const Huge minor(boost::int128_type{one[(axis + 1) % 3]} * other[(axis + 2) % 3] -
                             boost::int128_type{one[(axis + 2) % 3]} * other[(axis + 1) % 3]);
            own.above[axis] -= minor * planes[plane]->offset;
            if (plane == 0) {
                own.below += minor * a.normal[axis];
            }
        }
    }
    const auto below = own.below.convert_to<long double>();
    for (int axis = 0; axis < 3; ++axis) {
        place_[axis] = static_cast<double>(own.above[axis].convert_to<long double>() / below);
    }
    fraction_ = std::make_shared<const Fraction>(std::move(own));
}

int ExactPoint::sideOf(const ExactPlane& plane) const {
    if (!fraction_) {
        const std::int64_t height = plane.normal.dot(place_.cast<std::int64_t>()) + plane.offset;
        return static_cast<int>(std::clamp<std::int64_t>(height, -1, 1));
    }
    const Vec3d normal = plane.normal.cast<double>();
    if (const double height = normal.dot(place_) + static_cast<double>(plane.offset);
        std::abs(height) > 4e-15 * gridReach * normal.lpNorm<1>()) {
        return height > 0 ? 1 : -1;
    }
    Fraction::Huge height = fraction_->below * plane.offset;
    for (int axis = 0; axis < 3; ++axis) {
        height += fraction_->above[axis] * plane.normal[axis];
    }
    return height.sign() * fraction_->below.sign();
}

} // namespace inbetween
