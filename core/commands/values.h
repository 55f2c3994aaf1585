#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

// What the inspector does to features and their properties.

/// A property, and perhaps its like on the rest of the selection.
struct PropertyTargets {
    Component address{};
    bool andSelection = false;
    std::optional<std::size_t> slot{}; ///< For a material's property: the slot of each mesh that holds it.

    std::set<Channel> targets(const Draft& draft) const;
};

struct SetValue : PropertyTargets {
    /// The numbers that a property is shown as, of which just one is set.
    struct OneNumber {
        Vec4 shown;
        int component;
    };

    /// A stored value; numbers, which are keyed as the mode says; or else whichever of those the text gives.
    using Given = std::variant<std::monostate, Value, Vec4, OneNumber>;

    Given given{};
    std::string text{};

    void run(Draft& draft) const;
};

struct ChangeKeying : PropertyTargets {
    enum class Action : std::uint8_t { Key, RemoveKey, RemoveAllKeys, Reset };

    Action action = Action::Key;

    void run(Draft& draft) const;
};

/// Of a Parent constraint.
struct SetHolder : PropertyTargets {
    ObjectId holder{};

    void run(Draft& draft) const;
};

/// Items of a list of vectors.
struct SetElements {
    Component address{};
    Vectors elements{};

    void run(Draft& draft) const;
};

struct AddDriver {
    Component address{};

    void run(Draft& draft) const;
};

struct SetDriverSource {
    Component address{}; ///< Of the number that is driven.
    Component source{};

    void run(Draft& draft) const;
};

struct AddSlider {
    ObjectId object{};

    void run(Draft& draft) const;
};

struct RemoveFeature {
    Component address{};

    void run(Draft& draft) const;
};

} // namespace inbetween
