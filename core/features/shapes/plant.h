#pragma once

#include "core/features/framework/building.h"
#include "core/procedural/plant.h"

namespace inbetween {

/// What an L-system draws.
struct Plant : PlantForm {
    static constexpr Presentation presentation{.icon = "plant"};

    struct Species {
        int generations;
        float degrees;
        float droop;
        std::string_view rules;
    };
    static constexpr std::array<Species, 5> presets{
        {{9, 36, -0.08F,
          "start: F(1.2, 0.3) A(1, 0.24)\n"
          "A(l,w) -> F(l,w) B(l,w) /(137) B(l,w) /(137) B(l,w) @ 1\n"
          "A(l,w) -> F(l,w) /(90) B(l,w) /(170) B(l,w) @ 2\n"
          "B(l,w) -> [&(angle*(0.6+0.8*random)) F(l*0.5, w*0.7) C(l) A(l*0.74, w*0.56)]\n"
          "C(l) : l < 0.8 -> [&(70) L(0.6)] [^(70) L(0.6)] [+(70) L(0.6)] [-(70) L(0.6)]"},
         {12, 78, 0.06F,
          "start: F(0.9, 0.26) A(1)\n"
          "A(s) -> F(0.55, 0.22*s) B(s) /(70) B(s) /(75) B(s) /(70) B(s) /(75) B(s) /(110) A(s-0.085)\n"
          "B(s) -> [&(angle+20*random) N(s) N(s*0.8) N(s*0.6) L(0.7)]\n"
          "N(s) -> F(0.1+0.6*s, 0.05*s) [+(50) L(0.3+0.6*s)] [-(50) L(0.3+0.6*s)]"},
         {5, 26, -0.05F,
          "start: [&(40) A] /(120) [&(30) A] /(120) [&(45) A]\n"
          "A -> F(0.6, 0.05) [&(60) L(0.7)] [+ A] /(100) [- A] @ 2\n"
          "A -> F(0.8, 0.05) [^(60) L(0.7)] /(140) A @ 1"},
         {16, 70, 0.13F,
          "start: C /(52) C /(52) C /(52) C /(52) C /(52) C /(52) C\n"
          "C -> [&(15+25*random) F(1.5, 0.07) A(1)]\n"
          "A(s) -> F(0.45*s, 0.06*s) [+ L(1.3*s)] [- L(1.3*s)] A(s*0.9)"},
         {4, 25, 0,
          "start: X\n"
          "X -> F(1, 0.12) [+ X] /(60) F(1, 0.1) [- X] + X L(1.2)\n"
          "F(l,w) -> F(l*1.9, w*1.3)"}}};

    int preset = 0; ///< One past the last, once the rules have been edited.
    std::string rules{presets[0].rules};
    int generations = presets[0].generations;
    int seed = 1;
    float growth = 1;
    float size = 3;

    Plant() : PlantForm{radians(presets[0].degrees), presets[0].droop} {}

    void adapt(const Plant& before) {
        if (preset != before.preset && preset < std::ssize(presets)) {
            const Species& own = presets.at(preset);
            rules = own.rules;
            generations = own.generations;
            angle = radians(own.degrees);
            droop = own.droop;
        } else if (rules != before.rules) {
            preset = presets.size();
        }
    }

    std::shared_ptr<const TurtleGeometry> sapling(TopologyCache& cache) const {
        return cache.get(
            Fingerprint().add('p').addAll<char>(rules).add(generations).add(seed).add<PlantForm>(*this),
            [this] { return TurtleGeometry(Grammar(rules).derived(generations, seed, degrees(angle)), *this); });
    }

    void check(const BuildContext& context) const { sapling(context.cache); }

    Built build(const BuildContext& context) const { return {sapling(context.cache)->mesh(growth, size)}; }

    Handles handles() const {
        Handles handles;
        addRuler(handles, "size", {Vec3::Zero(), Vec3::UnitY()}, size);
        addRuler(handles, "growth", {Vec3(size / 2, 0, 0), (size + 1e-6F) * Vec3::UnitY()}, growth);
        return handles;
    }

    static Schema describe() {
        using P = Plant;
        return schema<P>(
            "plant", "Plant",
            {property<&P::preset>("preset", "Preset", "Replaces the rules")
                 .oneOf({{"tree", "Tree"},
                         {"pine", "Pine"},
                         {"bush", "Bush"},
                         {"fern", "Fern"},
                         {"weed", "Weed"},
                         {"ownRules", "Own rules"}})
                 .unkeyed(),
             property<&P::growth>("growth", "Growth", "From a seed at 0 to fully grown at 1").between(0, 1),
             sizeProperty<&P::size>("size", "Size", "Its height when grown, or its width if that is more"),
             seedProperty<&P::seed>(),
             property<&P::angle, P>("angle", "Angle", "Of each turn that has no number, and what the rules call angle")
                 .in(Unit::Radians)
                 .between(-pi, pi),
             property<&P::droop, P>("droop", "Droop", "How far each stem bends down, or up if negative").between(-1, 1),
             property<&P::thickness, P>("thickness", "Stems", "Multiplies their thickness").between(0, 100),
             property<&P::leafSize, P>("leafSize", "Leaves", "Multiplies their size").between(0, 100),
             property<&P::sides, P>("sides", "Sides", "Faces round each stem").between(3, 32),
             property<&P::generations>("generations", "Generations", "How many times the rules are applied")
                 .between(0, 60),
             property<&P::rules>("rules", "Rules", "One on each line. The manual's page on live shapes explains them")
                 .asWhole()});
    }
};

} // namespace inbetween
