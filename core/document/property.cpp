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

Property Property::in(Unit measure) && {
    unit = measure;
    return std::move(*this);
}

Property Property::between(float low, float high) && {
    minimum = low;
    maximum = high;
    return std::move(*this);
}

Property Property::atLeast(float low) && {
    minimum = low;
    return std::move(*this);
}

Property Property::oneOf(std::vector<Choice> offered) && {
    choices = std::move(offered);
    return std::move(*this).between(0, static_cast<float>(choices.size() - 1));
}

bool Property::mayName(ObjectKind kind) const {
    return refersTo.empty() ? isSpatial(kind) : std::ranges::find(refersTo, kind) != refersTo.end();
}

Property Property::inSteps() && {
    stepwise = true;
    return std::move(*this);
}

Property Property::asMeasure() && {
    measured = true;
    return std::move(*this);
}

Property Property::naming(std::vector<ObjectKind> kinds) && {
    refersTo = std::move(kinds);
    return std::move(*this);
}

Property Property::asOutput() && {
    output = true;
    return std::move(*this);
}

Property Property::inPose() && {
    posed = true;
    return std::move(*this);
}

Property Property::ofPoints() && {
    pointwise = true;
    return std::move(*this);
}

Property Property::asWhole() && {
    whole = true;
    return std::move(*this);
}

Property Property::unlisted() && {
    listed = false;
    return std::move(*this);
}

Property Property::unkeyed() && {
    components = 0;
    return std::move(*this);
}

} // namespace inbetween
