#include "core/document/property.h"

namespace inbetween {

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

Property Property::oneOf(std::vector<std::string_view> names) && {
    choices = std::move(names);
    return std::move(*this).between(0, static_cast<float>(choices.size() - 1));
}

Property Property::naming(ObjectKind kind) && {
    refersTo = kind;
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
