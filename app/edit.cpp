#include "app/commands.h"
#include "core/commands/framework/argument_text.h"
#include "core/features/framework/catalogue.h"
#include "core/features/scene/scene.h"
#include "core/io/project/json.h"
#include "core/io/scene_files.h"
#include "core/session/typed_command.h"

#include <iostream>

namespace inbetween {
namespace {

class PrintingSession : public Session {
    void onNotice(const std::string& notice) override { std::cerr << notice << '\n'; }
};

/// As it would be typed. Null for one that names something in the scene.
Json defaultOf(const Property& property, const Settings& defaults) {
    const Value value = defaults.get(property);
    if (!property.choices.empty()) {
        return property.choices[std::get<int>(value)].key;
    }
    if (property.is<bool>() || property.is<int>()) {
        return property.is<bool>() ? Json(std::get<bool>(value)) : Json(std::get<int>(value));
    }
    if (property.is<float>() || property.is<Vec3>() || property.is<Quat>()) {
        const Vec4 shown = property.readable(defaults.numbers(property)) * static_cast<float>(property.displayFactor());
        const Json numbers = saveFloats({shown.data(), 3});
        return property.is<float>() ? numbers[0] : numbers;
    }
    return property.is<std::string>() ? Json(std::get<std::string>(value)) : Json();
}

Json describeArgument(const Property& property, const Settings& defaults) {
    Json json{{"key", property.key}, {"type", typeNameOf(property)}};
    if (!unitNameOf(property).empty()) {
        json["unit"] = unitNameOf(property);
    }
    json["default"] = defaultOf(property, defaults);
    for (const Choice& choice : property.choices) {
        json["choices"].push_back(choice.key);
    }
    json["description"] = property.tip;
    return json;
}

} // namespace

void listCommands() {
    Json list = Json::array();
    for (const Command& command : commandTable()) {
        Json arguments = Json::array();
        for (const Property& property : command.schema.properties) {
            arguments.push_back(describeArgument(property, Invocation(command).arguments));
        }
        list.push_back({{"id", command.id},
                        {"label", command.label},
                        {"description", command.description},
                        {"arguments", std::move(arguments)}});
    }
    std::cout << list.dump() << '\n';
}

void listFeatures() {
    Json list = Json::array();
    for (const FeatureType& type : featureTypes()) {
        Json properties = Json::array();
        for (const Property& property : type.schema->properties) {
            properties.push_back(describeArgument(property, Settings(*type.schema)));
            properties.back()["keyable"] = property.keyable();
        }
        list.push_back(
            {{"type", type.schema->key}, {"label", type.schema->label}, {"properties", std::move(properties)}});
    }
    std::cout << list.dump() << '\n';
}

void runEdit(const EditOptions& options) {
    Warnings warnings;
    Progress progress;
    SavedProject project =
        options.from == "new" ? SavedProject{emptyDocument()} : readProject(options.from, warnings, progress);
    printWarnings(warnings);
    PrintingSession session;
    session.open(project.document, extensionOf(options.to) == projectExtension ? options.to : "");
    try {
        performTyped(session, options.command, options.arguments);
    } catch (const BadArgument& error) {
        throw UsageError(error.what());
    }
    project.document = session.document();
    writeConverted(project, {.from = options.from, .to = options.to});
}

} // namespace inbetween
