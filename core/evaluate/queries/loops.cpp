#include "core/evaluate/queries/loops.h"

#include "core/base/error.h"
#include "core/document/limits.h"
#include "core/evaluate/driving.h"
#include "core/features/framework/catalogue.h"

#include <ranges>

namespace inbetween {
namespace {

/// Something that is worked out in one go.
struct Need {
    enum class Kind : std::uint8_t {
        Place, ///< With all of the object's values, and its course if it is a path.
        Mesh,
        Number,
    };

    Kind kind;
    Component address; ///< As much of it as the kind has.

    auto operator<=>(const Need&) const = default;
};

Need needOf(Need::Kind kind, ObjectId object) {
    return {kind, {{object}}};
}

std::vector<Need> inputsOfNumber(const Document& document, const Component& number) {
    std::vector<Need> inputs;
    if (const Feature* driver = driverOf(document, number)) {
        inputs.push_back({Need::Kind::Number, driver->settings.as<Driver>()->source});
        inputs.push_back({Need::Kind::Number, driver->settings.as<Driver>()->factor});
    }
    if (const Property* property = document.findProperty(number.channel); property && property->measured) {
        const Feature& feature = *document.findFeature(number.channel);
        for (const std::string_view key : typeOf(feature).measuredFrom) {
            const Value value = feature.settings.get(*feature.settings.schema().find(key));
            const auto* named = std::get_if<ObjectId>(&value);
            inputs.push_back(named ? needOf(Need::Kind::Place, *named)
                                   : Need{Need::Kind::Number, {{number.channel.object, feature.id, std::string(key)}}});
        }
    }
    return inputs;
}

std::vector<Need> inputsOf(const Document& document, const Need& need) {
    const ObjectId id = need.address.channel.object;
    const Object* object = document.objects.find(id);
    if (!object) {
        return {};
    }
    if (need.kind == Need::Kind::Number) {
        return inputsOfNumber(document, need.address);
    }
    const bool isPlace = need.kind == Need::Kind::Place;
    std::vector<Need> inputs{needOf(Need::Kind::Place, isPlace ? object->parent : id)};
    for (const Feature& feature : object->features) {
        if (const auto* driver = feature.settings.as<Driver>(); driver && isPlace) {
            inputs.push_back({Need::Kind::Number, driver->target});
        }
        const FeatureType* type = findFeatureType(feature.settings.schema().key);
        if (type && (isPlace ? type->isPlacing() : type->deform || type->build)) {
            for (const ObjectId named : feature.settings.namedObjects(true)) {
                inputs.push_back(needOf(type->readsMeshes ? Need::Kind::Mesh : Need::Kind::Place, named));
            }
        }
    }
    return inputs;
}

struct Visit {
    Need need;
    std::vector<Need> inputs; ///< Those that are still to be searched.
    std::size_t depth = 1;    ///< Of the longest chain from here, among those that have been.
};

std::string describeLoop(const Document& document, std::span<const Visit> visits) {
    std::vector<std::string> names;
    for (const Visit& visit : visits) {
        const Channel& channel = visit.need.address.channel;
        const Property* property = visit.need.kind == Need::Kind::Number ? document.findProperty(channel) : nullptr;
        const std::string name = inQuotes(document.object(channel.object).name);
        names.push_back(property ? translate("%1 of %2", translate(property->label), name) : name);
    }
    names.erase(std::ranges::unique(names).begin(), names.end());
    std::string chain = names.front();
    for (const std::string& name : std::views::reverse(names)) {
        chain = translate("%1 needs %2", name, chain);
    }
    return translate("That makes a loop: %1.", chain);
}

} // namespace

void refuseLoops(const Document& document, const Document& earlier) {
    std::map<Need, std::size_t> depths; // Zero while it is on the chain.
    std::vector<Visit> chain;
    const auto deepen = [&](std::size_t below) {
        // Besides its objects, a chain has a mesh at its start and the world at its end.
        refuseMoreThan("It passes the limit of %1 objects in a chain.", limits::chain,
                       std::max<std::size_t>(below, 2) - 2);
        if (!chain.empty()) {
            chain.back().depth = std::max(chain.back().depth, below + 1);
        }
    };
    const auto enter = [&](const Need& need) {
        const auto [entry, isNew] = depths.try_emplace(need, 0);
        if (isNew) {
            chain.push_back({need, inputsOf(document, need)});
        } else if (entry->second == 0) {
            throw Error(describeLoop(document, {std::ranges::find(chain, need, &Visit::need), chain.end()}));
        } else {
            deepen(entry->second);
        }
    };
    const auto search = [&](const Need& start) {
        for (enter(start); !chain.empty();) {
            if (std::vector<Need>& inputs = chain.back().inputs; inputs.empty()) {
                const std::size_t depth = depths[chain.back().need] = chain.back().depth;
                chain.pop_back();
                deepen(depth);
            } else {
                const Need next = std::move(inputs.back());
                inputs.pop_back();
                enter(next);
            }
        }
    };
    // An object's mesh needs its place, which needs the numbers that its drivers set.
    document.objects.forEachChangeSince(
        earlier.objects, [&](ObjectId id, const Object*, const Object*) { search(needOf(Need::Kind::Mesh, id)); });
}

} // namespace inbetween
