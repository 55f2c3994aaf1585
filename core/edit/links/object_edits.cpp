#include "core/edit/links/object_edits.h"

#include "core/features/framework/layer_settings.h"
#include "core/features/framework/unknown.h"
#include "core/features/rig/body_role.h"
#include "core/features/scene/material.h"

namespace inbetween {
namespace {

using FeatureOrigin = FeatureEdit::Origin;

bool isSameType(const Settings& one, const Settings& other) {
    return &one.schema() == &other.schema();
}

const FeatureEdit* findFeatureEdit(const ObjectEdit* edit, FeatureId id) {
    const auto found =
        edit ? std::ranges::find(edit->features, id, &FeatureEdit::id) : decltype(edit->features.begin())();
    return edit && found != edit->features.end() ? &*found : nullptr;
}

/// The names of the weights, and after them those that the project still addresses though the source has lost them.
std::vector<std::string> namesOfWeights(const Weights& weights, const FeatureEdit* earlier, const std::string& key) {
    std::vector<std::string> names;
    std::ranges::transform(weights, std::back_inserter(names), &Weight::name);
    if (earlier && earlier->weightNames.contains(key)) {
        const std::vector<std::string>& known = earlier->weightNames.at(key);
        std::ranges::copy(std::span(known).subspan(std::min(names.size(), known.size())), std::back_inserter(names));
    }
    return names;
}

FeatureEdit linkedFeatureEdit(const Feature& own, const Settings& given, const std::set<Channel>& used,
                              const FeatureEdit* earlier) {
    FeatureEdit edit{own.id, own.settings};
    const auto uses = [&](std::string_view key) {
        return std::ranges::any_of(used, [&](const Channel& channel) {
            return channel.feature == own.id && (key.empty() || channel.property == key);
        });
    };
    edit.isUsed = uses({});
    for (const Property& property : own.settings.schema().properties) {
        const std::string key(property.key);
        // Keys of a rotation mean nothing in another mode, so they hold their object to theirs.
        const bool isHeld = own.settings.as<Transform>() && key == "rotationMode" &&
                            (uses("euler") || uses("quaternion") || uses("axis") || uses("angle"));
        const bool differs = differsIn(own.settings, given, property);
        if (differs || isHeld) {
            edit.overridden.push_back(key);
        }
        if (property.is<Weights>() && uses(key)) {
            edit.weightNames[key] = namesOfWeights(std::get<Weights>(own.settings.get(property)), earlier, key);
        }
        if (property.is<Weights>() && differs) {
            const auto theirs = std::get<Weights>(given.get(property));
            auto changed = std::get<Weights>(own.settings.get(property));
            std::erase_if(changed, [&](const Weight& weight) { return std::ranges::count(theirs, weight) > 0; });
            edit.settings = edit.settings.with(property, changed);
        }
    }
    return edit;
}

/// A weight is overridden by its name. One that the project has added comes after the source's.
Weights withChangedWeights(Weights weights, const Weights& changed) {
    for (const Weight& weight : changed) {
        const auto same = std::ranges::find(weights, weight.name, &Weight::name);
        (same == weights.end() ? weights.emplace_back() : *same) = weight;
    }
    return weights;
}

Settings withOverrides(Settings settings, const FeatureEdit& edit) {
    for (const std::string& key : edit.overridden) {
        const Property& property = *settings.schema().find(key);
        const Value value = edit.settings.get(property);
        settings = settings.with(
            property, property.is<Weights>()
                          ? withChangedWeights(std::get<Weights>(settings.get(property)), std::get<Weights>(value))
                          : value);
    }
    return settings;
}

/// A list of the same length in which no name has moved has only been renamed.
void followWeights(ObjectId id, const Settings& settings, FeatureEdit& edit, IdTable& moved) {
    for (auto& [key, known] : edit.weightNames) {
        std::vector<std::string> names =
            namesOfWeights(std::get<Weights>(settings.get(*settings.schema().find(key))), nullptr, key);
        const std::size_t count = names.size();
        std::set<std::size_t> taken;
        for (std::size_t element = 0; element < known.size(); ++element) {
            const bool stays =
                element < count && (names[element] == known[element] ||
                                    (count == known.size() && std::ranges::count(known, names[element]) == 0 &&
                                     std::ranges::count(names, known[element]) == 0));
            std::size_t place = stays ? element : std::ranges::find(names, known[element]) - names.begin();
            if (place == names.size() || taken.contains(place)) {
                place = names.size();
                names.push_back(known[element]);
            }
            taken.insert(place);
            if (place != element) {
                moved.elements[{id, edit.id, key, static_cast<int>(element)}] = static_cast<int>(place);
            }
        }
        known = std::move(names);
    }
}

Feature strayFeature(FeatureId id) {
    return {id, Settings::of(StrayFeature())};
}

} // namespace

std::string roleKeyOf(const Object& object) {
    const Feature* feature = object.find<RigControl>() ? object.featureOf<RigControl>() : object.featureOf<BodyRole>();
    const auto* role = object.find<BodyRole>();
    std::string key;
    if (feature && (!role || role->isUnique())) {
        for (const Property& property : feature->settings.schema().properties) {
            if (property.is<int>()) {
                const int value = std::get<int>(feature->settings.get(property));
                key += key.empty() ? "" : " ";
                key += property.choices.empty() ? std::to_string(value) : std::string(property.choices[value].key);
            }
        }
    }
    return key;
}

bool differsIn(const Settings& own, const Settings& given, const Property& property) {
    if (own == given || property.measured) {
        return false;
    }
    const Value mine = own.get(property);
    const Value theirs = given.get(property);
    return property.is<ObjectList>() ? !std::ranges::equal(std::get<ObjectList>(mine), std::get<ObjectList>(theirs))
                                     : mine != theirs;
}

ObjectEdit editBetween(const Object& given, const Object* own, const std::set<Channel>& used,
                       const ObjectEdit* earlier) {
    ObjectEdit edit{given.name, given.kind, roleKeyOf(given), own == nullptr};
    if (!own) {
        return edit;
    }
    const auto unlessSame = []<class T>(const T& mine, bool isSame) {
        return isSame ? std::nullopt : std::optional<T>(mine);
    };
    edit.name = unlessSame(own->name, own->name == given.name);
    edit.parent = unlessSame(own->parent, own->parent == given.parent);
    edit.locked = unlessSame(own->locked, own->locked == given.locked);
    edit.offset = unlessSame(own->offset, own->offset.matrix() == given.offset.matrix());
    std::vector<const Feature*> linked;
    for (const Feature& feature : own->features) {
        const Feature* theirs = given.feature(feature.id);
        const FeatureEdit* before = findFeatureEdit(earlier, feature.id);
        if (theirs && isSameType(feature.settings, theirs->settings)) {
            edit.features.push_back(linkedFeatureEdit(feature, theirs->settings, used, before));
            linked.push_back(theirs);
        } else if (before && feature.settings.as<StrayFeature>()) {
            if (const bool isUsed = std::ranges::count(used, feature.id, &Channel::feature) > 0;
                isUsed || !before->overridden.empty() || before->origin == FeatureOrigin::Added) {
                edit.features.emplace_back(*before).isUsed = isUsed;
            }
        } else {
            edit.features.push_back({feature.id, feature.settings, FeatureOrigin::Added});
        }
    }
    edit.isReordered = !std::ranges::is_sorted(linked);
    for (const Feature& theirs : given.features) {
        if (std::ranges::count(linked, &theirs) == 0) {
            edit.features.push_back({theirs.id, Settings(theirs.settings.schema()), FeatureOrigin::Removed});
        }
    }
    return edit;
}

void matchFeatures(ObjectId sourceId, const Object& source, const ObjectEdit& edit, IdTable& table) {
    std::set<const FeatureEdit*> claimed;
    const auto isMatched = [&](const Feature& feature) { return table.features.contains({sourceId, feature.id}); };
    for (const bool byId : {true, false}) {
        for (const Feature& feature : source.features) {
            const auto own = std::ranges::find_if(edit.features, [&](const FeatureEdit& other) {
                return other.origin != FeatureOrigin::Added && isSameType(other.settings, feature.settings) &&
                       (!byId || other.id == feature.id) && !claimed.contains(&other);
            });
            if (own != edit.features.end() && !isMatched(feature)) {
                claimed.insert(&*own);
                table.features[{sourceId, feature.id}] = own->id;
            }
        }
    }
    FeatureId fresh{1};
    for (const Feature& feature : source.features) {
        if (!isMatched(feature) && findFeatureEdit(&edit, feature.id)) {
            do {
                ++fresh.value;
            } while (source.feature(fresh) || findFeatureEdit(&edit, fresh));
            table.features[{sourceId, feature.id}] = fresh;
        }
    }
}

Object withEdit(ObjectId id, Object given, ObjectEdit& edit, IdTable& moved) {
    given.name = edit.name.value_or(given.name);
    given.parent = edit.parent.value_or(given.parent);
    given.locked = edit.locked.value_or(given.locked);
    given.offset = edit.offset.value_or(given.offset);
    std::vector<Feature>& features = given.features;
    for (const FeatureEdit& own : edit.features) {
        if (own.origin == FeatureOrigin::Removed && own.id != Transform::id) {
            std::erase_if(features, [&](const Feature& feature) { return feature.id == own.id; });
        }
    }
    // What the project adds comes after the feature that it followed.
    auto next = features.begin() + (isSpatial(given.kind) ? 1 : 0);
    for (FeatureEdit& own : edit.features) {
        const auto same = std::ranges::find(features, own.id, &Feature::id);
        if (own.origin == FeatureOrigin::Linked && same != features.end()) {
            same->settings = withOverrides(same->settings, own);
            followWeights(id, same->settings, own, moved);
            next = same + 1;
        } else if (own.origin == FeatureOrigin::Added && same == features.end()) {
            next = features.insert(next, {own.id, own.settings}) + 1;
        } else if (own.origin == FeatureOrigin::Linked && (own.isUsed || !own.overridden.empty())) {
            next = features.insert(next, strayFeature(own.id)) + 1;
        }
    }
    if (edit.isReordered && !features.empty()) {
        std::ranges::stable_sort(std::span(features).subspan(1), {}, [&](const Feature& feature) {
            return std::ranges::find(edit.features, feature.id, &FeatureEdit::id);
        });
    }
    return given;
}

Object standInFor(const ObjectEdit& edit, ObjectId root) {
    const bool hasPlace = isSpatial(edit.kind);
    Object object{edit.name.value_or(edit.sourceName), hasPlace ? ObjectKind::Empty : edit.kind,
                  hasPlace ? root : ObjectId()};
    if (hasPlace) {
        object.add(Transform{.visible = false});
    }
    for (const FeatureEdit& own : edit.features) {
        if (own.origin != FeatureOrigin::Removed && !object.feature(own.id)) {
            const bool isEssential = own.settings.as<Material>() || own.settings.as<LayerSettings>();
            object.features.push_back(isEssential ? Feature{own.id, own.settings} : strayFeature(own.id));
        }
    }
    if (edit.kind == ObjectKind::Material && !object.find<Material>()) {
        object.add(Material());
    } else if (edit.kind == ObjectKind::Layer && !object.find<LayerSettings>()) {
        object.add(LayerSettings());
    }
    return object;
}

} // namespace inbetween
