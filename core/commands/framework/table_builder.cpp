#include "core/commands/framework/table_builder.h"

#include "core/edit/meshes.h"

namespace inbetween {

Command& TableBuilder::add(CommandInfo info, std::function<void(Draft&)> run) {
    return rows.emplace_back(Command{
        std::move(info), {}, {}, typeid(void), [run = std::move(run)](const void*, Draft& draft) { run(draft); }});
}

constexpr Requirement needs::selection{translatable("Select something first."),
                                       [](const Draft& draft, const SceneIndex&) { return bool(draft.active()); }};
constexpr Requirement needs::object{translatable("Select an object first."), [](const Draft& draft, const SceneIndex&) {
                                        return draft.active() && isSpatial(draft.activeObject()->kind);
                                    }};
constexpr Requirement needs::mesh{translatable("Select a mesh first."), [](const Draft& draft, const SceneIndex&) {
                                      return draft.active() && isEditableMesh(*draft.activeObject());
                                  }};
constexpr Requirement needs::keys{translatable("Select keys first."),
                                  [](const Draft& draft, const SceneIndex&) { return !draft.keys().empty(); }};
constexpr Requirement needs::parts{
    translatable("Edit a mesh, and select parts of it."), [](const Draft& draft, const SceneIndex&) {
        return draft.focus.work.edits(draft.active()) && !draft.focus.parts->points.empty();
    }};

ObjectId givenOrActive(const Draft& draft, ObjectId given) {
    if (!given && !draft.active()) {
        throw Error(needs::object.reason);
    }
    return given ? given : draft.active();
}

ObjectId givenOrActiveSpatial(const Draft& draft, ObjectId given) {
    const ObjectId id = givenOrActive(draft, given);
    return isSpatial(draft.document.object(id).kind) ? id : throw Error(needs::object.reason);
}

const Feature& featureAt(const Draft& draft, const Component& address) {
    const Feature* feature = draft.document.findFeature(address.channel);
    return feature ? *feature : throw Error("It needs a feature that is in the scene.");
}

const Property& propertyAt(const Draft& draft, const Component& address) {
    const Settings& settings = featureAt(draft, address).settings;
    const Property* property = settings.schema().find(address.channel.property);
    if (!property || address.index < 0 || address.index >= std::max(property->components, 1)) {
        throw Error("It needs a property that is in the scene.");
    }
    return *property;
}

std::size_t placeAmong(int place, std::size_t count) {
    if (place < 0 || std::cmp_greater_equal(place, count)) {
        throw Error("There is no number %1 in a list of %2, counted from 0.", place, count);
    }
    return static_cast<std::size_t>(place);
}

} // namespace inbetween
