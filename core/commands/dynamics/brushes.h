#pragma once

#include "core/commands/framework/table_builder.h"

namespace inbetween {

/// A drag over surfaces, for the active object.
struct WorldStroke {
    Vectors points{{0, Vec3::Zero()}, {1, Vec3::UnitX()}};
    float radius = 0.1F;

    std::vector<Vec3> places() const {
        std::vector<Vec3> all(points.size());
        std::ranges::transform(points, all.begin(), &Element::value);
        return all;
    }
    template <class T>
    static std::vector<Property> propertiesWith(Property own) {
        return {
            property<&WorldStroke::points, T>("stroke", "Stroke", "Places in the world").unlisted(),
            property<&WorldStroke::radius, T>("radius", "Radius", "Of the brush").in(Unit::Metres).between(1e-4F, 100),
            std::move(own)};
    }
};

struct CombHair : WorldStroke {
    float strength = 0.7F;

    void run(Draft& draft) const;
};

struct PaintPeople : WorldStroke {
    enum class Action : std::uint8_t { Add, Erase };

    Action action = Action::Add;
    float spacing = 1;

    void run(Draft& draft) const;
};

struct ReleasePerson {
    int person = 0; ///< Among those that show.

    void run(Draft& draft) const;
};

/// Whether the active object has a feature.
template <class T>
bool activeHas(const Draft& draft, const SceneIndex& /*index*/) {
    return draft.active() && draft.activeObject()->find<T>();
}

} // namespace inbetween
