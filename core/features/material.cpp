#include "core/features/material.h"

namespace inbetween {

Schema Material::describe() {
    using M = Material;
    return schema<M>(
        "material", "Material",
        {property<&M::colour>("colour", "Colour", "The share of each colour that it reflects").between(0, 1),
         property<&M::colourMap>("colourMap", "Colour map", "A picture that multiplies the colour and opacity"),
         property<&M::metallic>("metallic", "Metallic", "0 for paint, wood or skin; 1 for metal").between(0, 1),
         property<&M::roughness>("roughness", "Roughness", "0 is a mirror finish and 1 is matt").between(0, 1),
         property<&M::roughnessMap>("roughnessMap", "Rough map", "Roughness in green, metallic in blue"),
         property<&M::normalMap>("normalMap", "Normal map", "Fine bumps, seen in renders"),
         property<&M::emission>("emission", "Glow", "The colour of the light that it gives off"),
         property<&M::emissionStrength>("emissionStrength", "Glow strength", "Multiplies the glow").atLeast(0),
         property<&M::emissionMap>("emissionMap", "Glow map", "A picture that multiplies the glow"),
         property<&M::alphaMode>("alphaMode", "See-through", "How opacity is used")
             .oneOf({"Opaque", "Cutout", "Blend"}),
         property<&M::opacity>("opacity", "Opacity", "0 is invisible").between(0, 1).when<&M::usesAlpha>(),
         property<&M::cutoff>("cutoff", "Cutoff", "Lower opacity is cut away").between(0, 1).when<&M::usesCutoff>()});
}

} // namespace inbetween
