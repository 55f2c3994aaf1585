#include "core/features/scene/light.h"

#include "core/features/scene/scenery.h"

namespace inbetween {

void Light::addTo(Scenery& scenery, const Staging& object) const {
    if (object.visible) {
        scenery.lights.push_back(
            {object.id, object.position, object.facing * -Vec3::UnitZ(), *this, object.facing * Vec3::UnitX()});
    }
}

Schema Light::describe() {
    using L = Light;
    return schema<L>(
        "light", "Light",
        {property<&L::type>("type", "Type", "How the light spreads")
             .oneOf({{"point", "Point"}, {"spot", "Spot"}, {"sun", "Sun"}, {"area", "Area"}}),
         property<&L::colour>("colour", "Colour", "The tint of the light"),
         property<&L::intensity>("intensity", "Intensity", "About 3 for a sun; tens for a lamp nearby").atLeast(0),
         property<&L::radius>("radius", "Radius", "A larger lamp casts softer shadows")
             .in(Unit::Metres)
             .atLeast(0)
             .when<&L::isLamp>(),
         property<&L::width>("width", "Width", "A larger panel casts softer shadows")
             .in(Unit::Metres)
             .between(1e-3F, 1e4F)
             .when<&L::isArea>(),
         property<&L::height>("height", "Height", "A larger panel casts softer shadows")
             .in(Unit::Metres)
             .between(1e-3F, 1e4F)
             .when<&L::isArea>(),
         property<&L::sunAngle>("sunAngle", "Size", "A larger sun casts softer shadows")
             .in(Unit::Radians)
             .between(0, pi / 2)
             .when<&L::isSun>(),
         property<&L::coneAngle>("coneAngle", "Cone", "The width of the beam")
             .in(Unit::Radians)
             .between(radians(1), pi)
             .when<&L::isSpot>(),
         property<&L::softness>("softness", "Soft edge", "The share of the beam that fades")
             .between(0, 1)
             .when<&L::isSpot>()});
}

} // namespace inbetween
