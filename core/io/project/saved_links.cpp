#include "core/io/project/saved_links.h"

#include "core/io/project/saved_clips.h"
#include "core/io/project/saved_objects.h"

namespace inbetween {
namespace {

constexpr std::array<std::string_view, 3> originNames{"linked", "added", "removed"};

/// Runs of an id of the project's, the source's id for it, and how many such pairs follow each other.
Json saveIdRuns(const std::map<std::uint32_t, std::uint32_t>& sourceIds) {
    std::vector<std::array<std::uint32_t, 3>> runs;
    for (const auto& [own, source] : sourceIds) {
        if (runs.empty() || own != runs.back()[0] + runs.back()[2] || source != runs.back()[1] + runs.back()[2]) {
            runs.push_back({own, source, 0});
        }
        ++runs.back()[2];
    }
    return runs;
}

Json saveFeatureEdit(const FeatureEdit& edit, ArrayWriter& arrays) {
    Json json = saveFeature({edit.id, edit.settings}, arrays,
                            edit.origin == FeatureEdit::Origin::Added ? nullptr : &edit.overridden);
    if (edit.origin != FeatureEdit::Origin::Linked) {
        json["origin"] = originNames.at(static_cast<std::size_t>(edit.origin));
    }
    if (edit.isUsed) {
        json["used"] = true;
    }
    for (const auto& [key, names] : edit.weightNames) {
        json["weightNames"][key] = names;
    }
    return json;
}

FeatureEdit loadFeatureEdit(const Json& json, const std::string& owner, ArrayReader& arrays, Warnings& warnings) {
    FeatureEdit edit{
        loadId<FeatureId>(json.at("id")), loadSettings(json, owner, arrays, warnings),
        static_cast<FeatureEdit::Origin>(loadChoice(json.value("origin", Json(originNames[0])), originNames))};
    edit.isUsed = json.value("used", false);
    const Json names = json.value("weightNames", Json::object());
    for (const Property& property : edit.settings.schema().properties) {
        const std::string key(property.key);
        if (edit.origin == FeatureEdit::Origin::Linked && json.at("values").contains(key)) {
            edit.overridden.push_back(key);
        }
        if (property.is<Weights>() && names.contains(key)) {
            edit.weightNames[key] = names.at(key).get<std::vector<std::string>>();
        }
    }
    return edit;
}

Json saveObjectEdit(ObjectId id, const ObjectEdit& edit, ArrayWriter& arrays) {
    Json json{{"id", id.value}, {"sourceName", edit.sourceName}, {"kind", nameOf(edit.kind)}};
    for (const auto& [key, value, isSet] : {std::tuple<const char*, Json, bool>("role", edit.role, !edit.role.empty()),
                                            {"removed", true, edit.isRemoved},
                                            {"reordered", true, edit.isReordered},
                                            {"name", edit.name.value_or(""), edit.name.has_value()},
                                            {"parent", edit.parent.value_or(ObjectId()).value, edit.parent.has_value()},
                                            {"locked", edit.locked.value_or(false), edit.locked.has_value()}}) {
        if (isSet) {
            json[key] = value;
        }
    }
    if (edit.offset) {
        json["offset"] = saveFloats({edit.offset->data(), 16});
    }
    for (const FeatureEdit& feature : edit.features) {
        json["features"].push_back(saveFeatureEdit(feature, arrays));
    }
    return json;
}

ObjectEdit loadObjectEdit(const Json& json, ArrayReader& arrays, Warnings& warnings) {
    ObjectEdit edit{json.at("sourceName").get<std::string>(),
                    static_cast<ObjectKind>(loadChoice(json.at("kind"), kindNames)), json.value("role", ""),
                    json.value("removed", false)};
    if (edit.kind == ObjectKind::Scene) {
        throw Error("a scene's settings cannot be linked.");
    }
    edit.isReordered = json.value("reordered", false);
    if (json.contains("name")) {
        edit.name = json.at("name").get<std::string>();
    }
    if (json.contains("parent")) {
        edit.parent = loadId<ObjectId>(json.at("parent"));
    }
    if (json.contains("locked")) {
        edit.locked = json.at("locked").get<bool>();
    }
    if (json.contains("offset")) {
        Mat4 offset;
        loadFloats(json.at("offset"), {offset.data(), 16});
        edit.offset.emplace(Affine::Identity()).affine() = offset.topRows<3>();
    }
    const std::string owner = inQuotes(edit.sourceName);
    refuseMoreThan("It passes the limit of %1 features on one object.", limits::features,
                   listIn(json, "features").size());
    loadEach(json, "features", translate("A feature of %1 was left out", owner), warnings,
             [&](const Json& feature) { edit.features.push_back(loadFeatureEdit(feature, owner, arrays, warnings)); });
    return edit;
}

} // namespace

void saveLinkRecord(Json& json, const LinkRecord& record, ArrayWriter& arrays) {
    json["ids"] = saveIdRuns(record.sourceIds);
    json["witnesses"] = record.witnesses;
    for (const auto& [id, use] : record.clips) {
        json["uses"].push_back(
            {{"id", id.value}, {"sourceName", use.sourceName}, {"range", {use.range.first, use.range.last}}});
    }
    for (const auto& [id, edit] : record.objects) {
        json["objects"].push_back(saveObjectEdit(id, edit, arrays));
    }
}

LinkRecord loadLinkRecord(const Json& json, ArrayReader& arrays, Warnings& warnings) {
    LinkRecord record;
    const std::string loss = translate("A part of a link was left out");
    loadEach(json, "ids", loss, warnings, [&](const Json& run) {
        const auto own = loadId<ObjectId>(run.at(0));
        const auto source = loadId<ObjectId>(run.at(1));
        const auto count = static_cast<std::uint32_t>(loadInteger(run.at(2), 1, limits::objects));
        refuseMoreThan("It passes the limit of %1 objects.", limits::objects + limits::clips,
                       record.sourceIds.size() + count);
        for (std::uint32_t step = 0; step < count; ++step) {
            record.sourceIds[own.value + step] = source.value + step;
        }
    });
    loadEach(json, "witnesses", loss, warnings, [&](const Json& witness) {
        record.witnesses[loadId<ObjectId>(witness.at(0)).value] = witness.at(1).get<std::string>();
    });
    loadEach(json, "uses", loss, warnings, [&](const Json& use) {
        record.clips.emplace(loadId<ClipId>(use.at("id")),
                             ClipUse{use.at("sourceName").get<std::string>(), loadRange(use.at("range"))});
    });
    loadEach(json, "objects", loss, warnings, [&](const Json& object) {
        record.objects.emplace(loadId<ObjectId>(object.at("id")), loadObjectEdit(object, arrays, warnings));
    });
    return record;
}

} // namespace inbetween
