#pragma once

#include "core/commands/framework/table_builder.h"
#include "core/commands/motion/motion_tool.h"

namespace inbetween {

// The properties of a MotionTool, for a command `T` that is one.

template <class T>
std::vector<Property> withRange(std::vector<Property> own) {
    constexpr float most = FrameRange::limit;
    own.insert(own.end(),
               {property<&MotionTool::from, T>(
                    "from", "From", "The first frame. With both at 0, it takes the selected keys or else the clip")
                    .between(-most, most),
                property<&MotionTool::to, T>("to", "To", "The last frame").between(-most, most)});
    return own;
}

template <class T>
Property layerProperty() {
    return property<&MotionTool::toLayer, T>("newLayer", "On a new layer",
                                             "Whether the keys that it had stay underneath");
}

template <class T>
std::vector<Property> withStrength(std::vector<Property> own) {
    own.insert(
        own.end(),
        {property<&MotionTool::strength, T>("strength", "Strength", "How much of the change is made").between(0, 1),
         layerProperty<T>()});
    return own;
}

} // namespace inbetween
