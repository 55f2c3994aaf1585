#pragma once

#include "core/document/settings.h"
#include "core/features/framework/presentation.h"

namespace inbetween {

/// Sets one number of its object from any other number, through a curve. No number drives itself, however indirectly.
/// The components of a quaternion are its XYZ angles.
struct Driver {
    static constexpr Presentation presentation{
        .removable = true, .title = translatable("Driver of %1"), .titledBy = "target"};

    Component target{};
    Component source{}; ///< While it names nothing, the driver does nothing.
    /// In place of times its keys have values of the source, as the inspector shows them: angles are in degrees.
    Shared<Curve> curve{};
    Component factor{}; ///< If it names a number, that multiplies the source, as it does for a combination of shapes.

    bool reads(const Channel& channel) const { return source.channel == channel || factor.channel == channel; }

    static Schema describe() {
        return schema<Driver>(
            "driver", "Driver",
            {property<&Driver::target>("target", "Drives", "The number that it sets").unlisted(),
             property<&Driver::source>("source", "Driven by", "The number that it follows"),
             property<&Driver::curve>("curve", "Curve", "From the driving number, across, to the driven one, upward")
                 .editedBy("driverCurve"),
             property<&Driver::factor>("factor", "Times", "A second number, which multiplies the first").unlisted()});
    }
};

} // namespace inbetween
