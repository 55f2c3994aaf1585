#include "core/document/property.h"

#include "core/math/rotation.h"

namespace inbetween {

Vec4 Property::readable(const Vec4& numbers, const Vec4& near) const {
    return is<Quat>() ? Numbers<Vec3>::read(toEuler(unitQuat(numbers), EulerOrder::XYZ, near.head<3>()), 0) : numbers;
}

Vec4 Property::fromReadable(const Vec4& shown) const {
    return is<Quat>() ? Vec4(fromEuler(shown.head<3>(), EulerOrder::XYZ).coeffs()) : shown;
}

double Property::displayFactor() const {
    return unit == Unit::Radians || unit == Unit::RadiansPerSecond || is<Quat>() ? 180 / std::numbers::pi : 1;
}

Property&& Property::oneOf(std::vector<Choice> offered) && {
    choices = std::move(offered);
    return std::move(*this).between(0, static_cast<float>(choices.size() - 1));
}

bool Property::mayName(ObjectKind kind) const {
    return refersTo.empty() ? isSpatial(kind) : std::ranges::find(refersTo, kind) != refersTo.end();
}

} // namespace inbetween
