#include "core/features/scene/material.h"

#include "core/features/scene/pattern_presets.h"
#include "core/features/scene/scenery.h"
#include "core/procedural/pattern.h"

namespace inbetween {

std::shared_ptr<const Pattern> Material::pattern() const {
    if (!hasPattern()) {
        return nullptr;
    }
    std::shared_ptr<const Pattern> own = Pattern::of(expression);
    return own ? own : Pattern::of(lastGood);
}

void Material::take(const BrdfFit& fit) {
    colour = fit.colour;
    metallic = fit.metallic;
    roughness = fit.roughness;
    specular = fit.specular;
    coat = fit.coat;
    coatRoughness = fit.coatRoughness;
    specularTint = Colour::grey(1);
    sheen = {};
    transmission = scatter = 0;
}

void Material::adapt(const Material& before) {
    if (measured && measured != before.measured) {
        take(measured->fit);
    }
    if (patternKind != before.patternKind && hasPattern() && patternKind != PatternKind::Own) {
        const PatternPreset& preset = patternPresets.at(static_cast<std::size_t>(patternKind) - 1);
        expression = preset.expression;
        colour = {Vec3(preset.colour.data())};
        colour2 = {Vec3(preset.colour2.data())};
        scale = preset.scale;
        amount = preset.amount;
        speed = preset.speed;
        depth = preset.depth;
    } else if (expression != before.expression) {
        patternKind = PatternKind::Own;
    }
    if (expression != before.expression) {
        const std::string& working = Pattern::of(before.expression) ? before.expression : before.lastGood;
        lastGood = Pattern::of(expression) ? "" : working;
    }
}

void Material::addTo(Scenery& scenery, const Staging& object) const {
    scenery.materials[object.id] = *this;
}

Schema Material::describe() {
    using M = Material;
    return schema<M>(
        "material", "Material",
        {property<&M::model>("model", "Model",
                             "Physical covers real materials. Lambert is purely matt, Phong adds a highlight, and Toon "
                             "has flat bands and an outline")
             .oneOf({{"physical", "Physical"}, {"lambert", "Lambert"}, {"phong", "Phong"}, {"toon", "Toon"}}),
         property<&M::measured>(
             "measured", "Measured",
             "A MERL table, which renders use. The values below are fitted to it, for the viewport and for export")
             .editedBy("measuredTable")
             .when<&M::isPhysical>(),
         property<&M::colour>("colour", "Colour", "The share of each colour that it reflects").between(0, 1),
         property<&M::colourMap>("colourMap", "Colour map", "A picture that multiplies the colour and opacity"),
         property<&M::patternKind>("pattern", "Pattern",
                                   "Colour, roughness and bump from an expression. A preset replaces it")
             .oneOf({{"none", "None"},
                     {"cloud", "Cloud"},
                     {"water", "Water"},
                     {"marble", "Marble"},
                     {"wood", "Wood"},
                     {"checker", "Checker"},
                     {"own", "Own"}})
             .unkeyed(),
         property<&M::expression>("expression", "Expression",
                                  "Lines such as colour = noise(position). The manual's page on patterns explains them")
             .editedBy("pattern")
             .asWhole()
             .when<&M::hasPattern>(),
         property<&M::lastGood>("lastGood", "Last good expression", "It is used while the expression has an error")
             .unlisted(),
         property<&M::colour2>("colour2", "Colour 2", "What the expression calls colour2")
             .between(0, 1)
             .when<&M::hasPattern>(),
         property<&M::scale>("scale", "Pattern scale", "What the expression calls scale. In the presets, more is finer")
             .when<&M::hasPattern>(),
         property<&M::amount>("amount", "Amount", "What the expression calls amount").when<&M::hasPattern>(),
         property<&M::speed>("speed", "Speed", "What the expression calls speed").when<&M::hasPattern>(),
         property<&M::depth>("depth", "Depth", "What the expression calls depth").when<&M::hasPattern>(),
         property<&M::metallic>("metallic", "Metallic", "0 for paint, wood or skin; 1 for metal")
             .between(0, 1)
             .when<&M::isPhysical>(),
         property<&M::metallicMap>("metallicMap", "Metal map", "A picture that multiplies Metallic")
             .when<&M::isMetal>(),
         property<&M::roughness>("roughness", "Roughness", "0 is a mirror finish and 1 is matt")
             .between(0, 1)
             .when<&M::isPhysical>(),
         property<&M::roughnessMap>("roughnessMap", "Rough map", "Roughness in green, metallic in blue")
             .when<&M::isPhysical>(),
         property<&M::gloss>("gloss", "Gloss", "The share of light that goes to the highlight")
             .between(0, 1)
             .when<&M::isPhong>(),
         property<&M::shininess>("shininess", "Shininess", "More is a tighter highlight")
             .between(1, 5000)
             .when<&M::isPhong>(),
         property<&M::normalMap>("normalMap", "Normal map", "Fine bumps, from a normal map or a picture of heights"),
         property<&M::bump>("bump", "Bump", "How deep the bumps are").between(-10, 10).when<&M::hasBumps>(),
         property<&M::specular>("specular", "Specular", "How much shine it has where it is not metal")
             .between(0, 1)
             .when<&M::isPhysical>(),
         property<&M::specularTint>("specularTint", "Specular tint", "The colour of that shine").when<&M::isPhysical>(),
         property<&M::specularMap>("specularMap", "Specular map", "A picture that multiplies Specular")
             .when<&M::isPhysical>(),
         property<&M::specularTintMap>("specularTintMap", "Tint map", "A picture that multiplies the tint")
             .when<&M::isPhysical>(),
         property<&M::transmission>("transmission", "Glass",
                                    "The share of light that goes through, tinted by the colour")
             .between(0, 1)
             .when<&M::isPhysical>(),
         property<&M::transmissionMap>("transmissionMap", "Glass map", "Its red multiplies the glass")
             .when<&M::isGlass>(),
         property<&M::index>("index", "Refraction", "1.33 for water, 1.5 for glass and 2.4 for diamond")
             .between(1.01F, 3)
             .when<&M::isGlass>(),
         property<&M::thin>("thin", "Thin", "A pane or a bubble, which does not bend light").when<&M::isGlass>(),
         property<&M::scatter>("subsurface", "Subsurface",
                               "The share of light that spreads under the surface, as in skin or wax")
             .between(0, 1)
             .when<&M::isPhysical>(),
         property<&M::scatterDepth>("subsurfaceDepth", "Spread", "How far light goes under the surface between turns")
             .in(Unit::Metres)
             .atLeast(1e-5F)
             .when<&M::scatters>(),
         property<&M::scatterTint>("subsurfaceTint", "Spread tint", "The colours that go furthest")
             .between(0, 1)
             .when<&M::scatters>(),
         property<&M::coat>("coat", "Clear coat", "Varnish over the rest").between(0, 1).when<&M::isPhysical>(),
         property<&M::coatRoughness>("coatRoughness", "Coat rough", "0 is polished").between(0, 1).when<&M::hasCoat>(),
         property<&M::coatMap>("coatMap", "Coat map", "Its red multiplies the coat").when<&M::hasCoat>(),
         property<&M::coatRoughnessMap>("coatRoughnessMap", "Coat rough map",
                                        "Its green multiplies the coat's roughness")
             .when<&M::hasCoat>(),
         property<&M::sheen>("sheen", "Sheen", "The soft rim of cloth; black for none")
             .between(0, 1)
             .when<&M::isPhysical>(),
         property<&M::sheenRoughness>("sheenRoughness", "Sheen spread", "How far in from the rim it reaches")
             .between(0, 1)
             .when<&M::hasSheen>(),
         property<&M::sheenMap>("sheenMap", "Sheen map", "A picture that multiplies the sheen").when<&M::hasSheen>(),
         property<&M::sheenRoughnessMap>("sheenRoughnessMap", "Spread map",
                                         "A picture that multiplies the sheen's spread")
             .when<&M::hasSheen>(),
         property<&M::emission>("emission", "Glow", "The colour of the light that it gives off"),
         property<&M::emissionStrength>("emissionStrength", "Glow strength", "Multiplies the glow").atLeast(0),
         property<&M::emissionMap>("emissionMap", "Glow map", "A picture that multiplies the glow"),
         property<&M::alphaMode>("alphaMode", "See-through", "How opacity is used")
             .oneOf({{"opaque", "Opaque"}, {"cutout", "Cutout"}, {"blend", "Blend"}}),
         property<&M::opacity>("opacity", "Opacity", "0 is invisible").between(0, 1).when<&M::usesAlpha>(),
         property<&M::opacityMap>("opacityMap", "Opacity map", "A picture that multiplies the opacity")
             .when<&M::usesAlpha>(),
         property<&M::cutoff>("cutoff", "Cutoff", "Lower opacity is cut away").between(0, 1).when<&M::usesCutoff>(),
         property<&M::oneSided>("oneSided", "One-sided",
                                "A camera sees through the backs of its faces, as in a game")});
}

} // namespace inbetween
