#pragma once

#include "core/features/framework/building.h"
#include "core/procedural/fractals.h"

namespace inbetween {

struct Sierpinski {
    static constexpr Presentation presentation{.icon = "fractal"};

    int form = 1;
    float size = 2;
    float depth = 3;

    /// It stands on the origin.
    std::vector<Vec3> corners() const {
        const float radius = size / std::numbers::sqrt3_v<float>;
        if (form == 0) {
            return {{-size / 2, 0, 0}, {size / 2, 0, 0}, {0, 1.5F * radius, 0}};
        }
        return {{size / 2, 0, radius / 2},
                {-size / 2, 0, radius / 2},
                {0, 0, -radius},
                {0, radius * std::numbers::sqrt2_v<float>, 0}};
    }

    void check() const { refuseFaces(std::pow(3.0 + form, std::ceil(depth) + static_cast<float>(form))); }

    Built build(const BuildContext&) const { return {sierpinski(corners(), depth)}; }

    Handles handles() const {
        Handles handles;
        addRuler(handles, "size", {Vec3::Zero(), Sierpinski{form, 1}.corners().back()}, size);
        return handles;
    }

    static Schema describe() {
        using S = Sierpinski;
        return schema<S>("sierpinski", "Sierpinski",
                         {property<&S::form>("form", "Form", "Flat or solid")
                              .oneOf({{"triangle", "Triangle"}, {"tetrahedron", "Tetrahedron"}})
                              .unkeyed(),
                          sizeProperty<&S::size>("size", "Size", "Of each edge"),
                          property<&S::depth>("depth", "Depth",
                                              "Levels of holes. The last opens as this passes between whole numbers")
                              .between(0, 24)});
    }
};

} // namespace inbetween
