#include "core/io/project/saved_objects.h"

#include "core/features/framework/catalogue.h"
#include "core/features/framework/layer_settings.h"
#include "core/features/framework/unknown.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/light.h"
#include "core/features/scene/material.h"
#include "core/features/scene/scene.h"
#include "core/io/project/saved_values.h"

namespace inbetween {
namespace {

void keepNamedArrays(const Json& json, ArrayReader& arrays, UnknownFeature& unknown) {
    if (json.is_structured()) {
        for (const Json& item : json) {
            keepNamedArrays(item, arrays, unknown);
        }
    } else if (json.is_string() && arrays.holds(json.get<std::string>())) {
        unknown.arrays.push_back(arrays.load<std::uint8_t>(json));
    }
}

Settings loadUnknown(const std::string& type, const Json& values, ArrayReader& arrays) {
    UnknownFeature unknown{type, values.dump()};
    keepNamedArrays(values, arrays, unknown);
    return Settings::of(std::move(unknown));
}

template <class T>
void requireFeature(Object& object, Warnings& warnings) {
    if (!object.find<T>()) {
        warnOnce(warnings, "%1 lacked its %2 settings.", inQuotes(object.name),
                 inQuotes(translate(schemaOf<T>().label)));
        object.add(T());
    }
}

void requireFeatures(Object& object, Warnings& warnings) {
    const bool transformFirst = !object.features.empty() && object.features.front().id == Transform::id &&
                                object.features.front().settings.as<Transform>();
    if (isSpatial(object.kind) && !transformFirst) {
        warnOnce(warnings, "The transform of %1 was reset.", inQuotes(object.name));
        std::erase_if(object.features, [](const Feature& feature) { return feature.id == Transform::id; });
        object.features.insert(object.features.begin(), {Transform::id, Settings::of(Transform())});
    }
    if (object.kind == ObjectKind::Camera) {
        requireFeature<Camera>(object, warnings);
    } else if (object.kind == ObjectKind::Light) {
        requireFeature<Light>(object, warnings);
    } else if (object.kind == ObjectKind::Material) {
        requireFeature<Material>(object, warnings);
    } else if (object.kind == ObjectKind::Layer) {
        requireFeature<LayerSettings>(object, warnings);
    } else if (object.kind == ObjectKind::Scene) {
        requireFeature<World>(object, warnings);
        requireFeature<Output>(object, warnings);
    }
}

} // namespace

Json saveFeature(const Feature& feature, ArrayWriter& arrays, const std::vector<std::string>* only) {
    if (const auto* unknown = feature.settings.as<UnknownFeature>()) {
        std::ranges::for_each(unknown->arrays, [&](const Buffer<std::uint8_t>& array) { arrays.save(array); });
        return {{"id", feature.id.value}, {"type", unknown->type}, {"values", Json::parse(unknown->saved)}};
    }
    Json values = Json::object();
    for (const Property& property : feature.settings.schema().properties) {
        if (!property.measured && (!only || std::ranges::count(*only, property.key) > 0)) {
            values[std::string(property.key)] = saveValue(property, feature.settings.get(property), arrays);
        }
    }
    return {{"id", feature.id.value}, {"type", feature.settings.schema().key}, {"values", std::move(values)}};
}

Settings loadSettings(const Json& json, const std::string& owner, ArrayReader& arrays, Warnings& warnings) {
    const auto typeKey = json.at("type").get<std::string>();
    const Json& values = json.at("values");
    const FeatureType* type = findFeatureType(typeKey);
    if (!type) {
        warnOnce(warnings, "This version has no feature %1. It is kept, and does nothing.", inQuotes(typeKey));
        return loadUnknown(typeKey, values, arrays);
    }
    Settings settings(*type->schema);
    for (const auto& item : values.items()) {
        const std::string key = inQuotes(item.key());
        orWarn(warnings, translate("The value %1 of %2 was left out", key, owner), [&] {
            const Property* property = type->schema->find(item.key());
            if (!property) {
                throw Error("there is no such property.");
            }
            const Value value = loadValue(*property, item.value(), arrays);
            settings = settings.with(*property, value);
            if (settings.get(*property) != value) {
                warnOnce(warnings, "The value %1 of %2 was brought into its range.", key, owner);
            }
        });
    }
    return settings;
}

Json saveObject(ObjectId id, const Object& object, ArrayWriter& arrays) {
    Json json{{"id", id.value}, {"name", object.name}, {"kind", nameOf(object.kind)}};
    if (object.parent) {
        json["parent"] = object.parent.value;
    }
    if (object.locked) {
        json["locked"] = true;
    }
    if (object.offset.matrix() != Mat4::Identity()) {
        json["offset"] = saveFloats({object.offset.data(), 16});
    }
    for (const Feature& feature : object.features) {
        json["features"].push_back(saveFeature(feature, arrays));
    }
    return json;
}

Object loadObject(const Json& json, ArrayReader& arrays, Warnings& warnings) {
    Object object{"Object"};
    orWarn(warnings, translate("An object was renamed"), [&] { object.name = json.at("name").get<std::string>(); });
    const std::string owner = inQuotes(object.name);
    orWarn(warnings, translate("%1 became an empty", owner),
           [&] { object.kind = static_cast<ObjectKind>(loadChoice(json.at("kind"), kindNames)); });
    orWarn(warnings, translate("%1 lost its parent", owner),
           [&] { object.parent = loadId<ObjectId>(json.value("parent", Json(0))); });
    orWarn(warnings, translate("%1 was unlocked", owner), [&] { object.locked = json.value("locked", false); });
    if (json.contains("offset")) {
        orWarn(warnings, translate("%1 lost its offset", owner), [&] {
            Mat4 offset;
            loadFloats(json.at("offset"), {offset.data(), 16});
            object.offset.affine() = offset.topRows<3>();
        });
    }
    refuseMoreThan("It passes the limit of %1 features on one object.", limits::features,
                   listIn(json, "features").size());
    for (const Json& feature : listIn(json, "features")) {
        orWarn(warnings, translate("A feature of %1 was left out", owner), [&] {
            const auto id = loadId<FeatureId>(feature.at("id"));
            if (!id || object.feature(id)) {
                throw Error("its id is not its own.");
            }
            object.features.push_back({id, loadSettings(feature, owner, arrays, warnings)});
        });
    }
    requireFeatures(object, warnings);
    return object;
}

} // namespace inbetween
