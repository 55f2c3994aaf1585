#pragma once

#include "core/document/value.h"

#include <string_view>

namespace inbetween {

enum class Unit : std::uint8_t {
    None,
    Metres,
    Millimetres,
    Radians,
    PixelCount,
    Seconds,
    MetresPerSecond,
    RadiansPerSecond,
    PerSecond,
    Kilograms,
    KilogramsPerSquareMetre,
    NewtonsPerMetre,
    Frames,
    KilogramsPerCubicMetre
};

/// What follows a number of each unit, as it is shown.
inline constexpr std::array<const char*, 14> unitSuffixes{"",    " m",  " mm", "°",      " px",  " s",      " m/s",
                                                          "°/s", " /s", " kg", " kg/m²", " N/m", " frames", " kg/m³"};

/// Materials, layers and the scene's settings are objects too, so that they are keyed, saved and undone like the rest.
enum class ObjectKind : std::uint8_t { Empty, Mesh, Joint, Camera, Light, Path, Lattice, Material, Layer, Scene };

/// Whether objects of a kind have a transform and a place in the hierarchy.
constexpr bool isSpatial(ObjectKind kind) {
    return kind < ObjectKind::Material;
}

struct Choice {
    std::string_view key; ///< Its name in project files and on the command line. It never changes.
    std::string_view label;
};

/// All that is known about one field of a feature. The inspector row, the animation channel, the saved form and
/// validation all come from it.
struct Property {
    /// No number may be larger, so that arithmetic on any of them stays finite.
    static constexpr float largest = 1e9F;

    std::string_view key; ///< Its name in project files. It never changes.
    std::string_view label;
    std::string_view tip;
    Value standard;     ///< What a new feature holds, and so also the type.
    int components = 0; ///< How many numbers a key holds; zero when it takes no keys.
    Unit unit = Unit::None;
    float minimum = -largest;
    float maximum = largest;
    std::vector<Choice> choices{};
    std::vector<ObjectKind> refersTo{}; ///< The kinds of object that it may name. Empty for all spatial ones.
    bool stepwise = false;              ///< Its keys hold, as a switch's do.
    bool measured = false; ///< It is worked out from the scene: drivers read it, and it is not set, keyed or saved.
    bool output = false;   ///< The object that it names is moved by the feature, and not needed by it.
    bool posed = false;    ///< Keying its object keys it.
    bool pointwise =
        false;          ///< Its list has an item for each point of its feature, and only the selected point's shows.
    bool whole = false; ///< A text that has many lines, or a picture that is not placed.
    bool listed = true; ///< Whether the inspector has a row for it.
    std::string_view editor{}; ///< The key of the inspector's widget for it, if that of its type will not do.
    bool (*applies)(const void* feature) = nullptr;
    Value (*get)(const void* feature) = nullptr;
    void (*set)(void* feature, const Value& value) = nullptr;
    Vec4 (*read)(const void* feature, int element) = nullptr;
    void (*write)(void* feature, int element, const Vec4& numbers) = nullptr;

    template <class T>
    bool is() const {
        return std::holds_alternative<T>(standard);
    }
    bool keyable() const { return components > 0 && !measured; }
    bool mayName(ObjectKind kind) const;
    Vec4 clamped(const Vec4& numbers) const { return numbers.cwiseMax(minimum).cwiseMin(maximum); }

    /// The artist sees a quaternion as three angles: of all the XYZ angles that give it, the nearest to `near`.
    int shownComponents() const { return std::min(components, 3); }
    Vec4 readable(const Vec4& numbers, const Vec4& near = Vec4::Zero()) const;
    Vec4 fromReadable(const Vec4& shown) const;
    /// What a readable number is multiplied by to show it: angles are shown in degrees.
    double displayFactor() const;

    // These return the temporary that they are called on, so a chain of them must end in a copy or a move.
    Property&& in(Unit measure) && { return with(unit, measure); }
    Property&& between(float low, float high) && { return with(minimum, low).with(maximum, high); }
    Property&& atLeast(float low) && { return with(minimum, low); }
    Property&& oneOf(std::vector<Choice> offered) &&;
    Property&& naming(std::vector<ObjectKind> kinds) && { return with(refersTo, std::move(kinds)); }
    Property&& inSteps() && { return with(stepwise, true); }
    Property&& asMeasure() && { return with(measured, true); }
    Property&& asOutput() && { return with(output, true); }
    Property&& inPose() && { return with(posed, true); }
    Property&& ofPoints() && { return with(pointwise, true); }
    Property&& asWhole() && { return with(whole, true); }
    Property&& editedBy(std::string_view widget) && { return with(editor, widget); }
    Property&& unlisted() && { return with(listed, false); }
    Property&& unkeyed() && { return with(components, 0); }
    /// Shows the row only while a member function of the feature says so.
    template <auto Test>
    Property&& when() &&;

private:
    template <class T>
    Property&& with(T& field, T value) {
        field = std::move(value);
        return std::move(*this);
    }
};

template <class>
struct MemberTraits;

template <class T, class Class>
struct MemberTraits<T Class::*> {
    using Type = T;
    using Owner = Class;
};

template <auto Test>
Property&& Property::when() && {
    using Owner = typename MemberTraits<decltype(Test)>::Owner;
    applies = [](const void* feature) { return (static_cast<const Owner*>(feature)->*Test)(); };
    return std::move(*this);
}

/// Declares a field of a feature. `Owner` is needed only for an inherited field. It runs once, and being cold keeps
/// the optimiser out of the schemas that call it.
template <auto Member, class Owner = typename MemberTraits<decltype(Member)>::Owner>
[[gnu::cold, gnu::noinline]] Property property(std::string_view key, std::string_view label, std::string_view tip) {
    using Field = typename MemberTraits<decltype(Member)>::Type;
    using Held = std::conditional_t<std::is_enum_v<Field>, int, Field>;
    const auto get = [](const void* feature) {
        return Value(std::in_place_type<Held>, static_cast<Held>(static_cast<const Owner*>(feature)->*Member));
    };
    static const Owner fresh;
    Property made{key, label, tip, get(&fresh), Numbers<Field>::count};
    made.get = get;
    made.set = [](void* feature, const Value& value) {
        static_cast<Owner*>(feature)->*Member = static_cast<Field>(std::get<Held>(value));
    };
    if constexpr (Numbers<Field>::count > 0) {
        made.read = [](const void* feature, int element) {
            return Numbers<Field>::read(static_cast<const Owner*>(feature)->*Member, element);
        };
        made.write = [](void* feature, int element, const Vec4& numbers) {
            Numbers<Field>::write(static_cast<Owner*>(feature)->*Member, element, numbers);
        };
    }
    return made;
}

} // namespace inbetween
