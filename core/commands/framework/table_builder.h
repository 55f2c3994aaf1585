#pragma once

#include "core/base/error.h"
#include "core/commands/framework/command.h"

namespace inbetween {

/// Collects the rows of the command table. Each `add` gives its row, which stays where it is until the next.
class TableBuilder {
public:
    Command& add(CommandInfo info, std::function<void(Draft&)> run);

    template <CommandArguments T>
    Command& add(CommandInfo info, T defaults, std::vector<Property> arguments) {
        return rows.emplace_back(Command{
            std::move(info), schema<T>({}, {}, std::move(arguments)), std::make_shared<const T>(std::move(defaults)),
            typeid(T), [](const void* own, Draft& draft) { static_cast<const T*>(own)->run(draft); }});
    }

    /// For a command that has no menu entry.
    template <CommandArguments T>
    void addTool(CommandInfo info, T defaults, std::vector<Property> arguments) {
        add(std::move(info), std::move(defaults), std::move(arguments)).hasMenuEntry = false;
    }

    void addTool(CommandInfo info, std::function<void(Draft&)> run) {
        add(std::move(info), std::move(run)).hasMenuEntry = false;
    }

    std::vector<Command> rows;
};

/// One of several rows that differ by a value.
template <class T>
struct Variant {
    const char* key;
    const char* label;
    T value;
};

/// The requirements that commands of several subjects have.
namespace needs {
extern const Requirement selection;
extern const Requirement object; ///< The active one is spatial.
extern const Requirement mesh;   ///< The active one has points.
extern const Requirement keys;
extern const Requirement parts; ///< Of the mesh that is being edited.
} // namespace needs

// These check an argument, and throw an Error that says what is wrong with it.

/// The object that an argument names, or else the active one.
ObjectId givenOrActive(const Draft& draft, ObjectId given);
/// The same, but it must have a place in the world.
ObjectId givenOrActiveSpatial(const Draft& draft, ObjectId given);
const Feature& featureAt(const Draft& draft, const Component& address);
const Property& propertyAt(const Draft& draft, const Component& address);
std::size_t placeAmong(int place, std::size_t count);

template <class T>
const T& settingsOf(const Draft& draft, const Component& address) {
    const T* settings = featureAt(draft, address).settings.as<T>();
    return settings ? *settings : throw Error("It takes a feature of the type %1.", inQuotes(schemaOf<T>().key));
}

template <auto Member>
Property lengthProperty(std::string_view key, std::string_view label, std::string_view tip) {
    return property<Member>(key, label, tip).in(Unit::Metres);
}

template <auto Member>
Property framesProperty(std::string_view key, std::string_view label, std::string_view tip) {
    return property<Member>(key, label, tip).in(Unit::Frames).between(-FrameRange::limit, FrameRange::limit);
}

/// For one of a list, counted from 0.
template <auto Member>
Property placeProperty(std::string_view key, std::string_view label) {
    return property<Member>(key, label, "Its place in the list, counted from 0").atLeast(0).unlisted();
}

/// For an object that `givenOrActive` reads.
template <auto Member>
Property objectProperty() {
    return property<Member>("object", "Object", "The active one by default").unlisted();
}

template <auto Member>
Property anyObjectProperty() {
    using enum ObjectKind;
    return objectProperty<Member>().naming({Empty, Mesh, Joint, Camera, Light, Path, Lattice, Material, Layer, Scene});
}

/// For the address of a feature or of a property.
template <auto Member, class Owner = typename MemberTraits<decltype(Member)>::Owner>
Property addressProperty(std::string_view key, std::string_view tip) {
    return property<Member, Owner>(key, "Address", tip).unlisted();
}

template <auto Member>
Property nameProperty() {
    return property<Member>("name", "Name", "What it is called").unlisted();
}

template <auto Member>
Property fileProperty() {
    return property<Member>("file", "File", "Its path").unlisted();
}

} // namespace inbetween
