#pragma once

#include "core/document/settings.h"
#include "core/features/framework/presentation.h"

namespace inbetween {

/// A number of the artist's own, for driving other properties.
struct Slider {
    static constexpr Presentation presentation{.removable = true, .title = "%1", .titledBy = "name"};

    float value = 0;
    std::string name = "Slider";
    float minimum = 0;
    float maximum = 1;

    static Schema describe() {
        return schema<Slider>(
            "slider", "Slider",
            {property<&Slider::value>("value", "Value", "It does nothing until a driver reads it").editedBy("slider"),
             property<&Slider::name>("name", "Called", "What the timeline and drivers call it"),
             property<&Slider::minimum>("minimum", "From", "The left end of the slider").unkeyed(),
             property<&Slider::maximum>("maximum", "To", "The right end of the slider").unkeyed()});
    }
};

} // namespace inbetween
