#include "core/io/import/fbx/fbx_objects.h"

#include "core/base/base64.h"
#include "core/base/error.h"

#include <charconv>
#include <unordered_set>

namespace inbetween {

namespace {

std::vector<FbxProperty> propertiesOf(const FbxRecord& record) {
    const bool isOld = !record["Properties70"];
    const std::size_t flagsAt = isOld ? 2 : 3;
    std::vector<FbxProperty> properties;
    for (const FbxRecord& own : record[isOld ? "Properties60" : "Properties70"].children) {
        properties.push_back({own.text(0), own.text(1), own.text(flagsAt),
                              std::span(own.values).subspan(std::min(flagsAt + 1, own.values.size()))});
    }
    return properties;
}

/// A binary file has the name before its class, and a text file after it.
std::string bareName(std::string_view written, bool isBinary) {
    if (isBinary) {
        return std::string(written.substr(0, written.find('\0')));
    }
    const std::size_t colons = written.find("::");
    return std::string(written.substr(colons == std::string_view::npos ? 0 : colons + 2));
}

/// An object's id; or in version 6, its name with its class.
std::string objectKey(const FbxValue& value) {
    return std::holds_alternative<std::string>(value) ? std::string(textOf(value)) : std::to_string(integerOf(value));
}

std::string versionText(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version / 100 % 10);
}

} // namespace

const FbxProperty* FbxObject::findOwn(std::string_view property) const {
    const auto found = std::ranges::find(properties.rbegin(), properties.rend(), property, &FbxProperty::name);
    return found == properties.rend() ? nullptr : &*found;
}

const FbxProperty* FbxObject::find(std::string_view property) const {
    const FbxProperty* own = findOwn(property);
    return own || !defaults ? own : defaults->findOwn(property);
}

double FbxObject::number(std::string_view property, double absent) const {
    const FbxProperty* found = find(property);
    return found && !found->values.empty() && std::isfinite(numberOf(found->values[0])) ? numberOf(found->values[0])
                                                                                        : absent;
}

Vec3d FbxObject::vector(std::string_view property, const Vec3d& absent) const {
    const FbxProperty* found = find(property);
    if (!found || found->values.size() < 3) {
        return absent;
    }
    const Vec3d given(numberOf(found->values[0]), numberOf(found->values[1]), numberOf(found->values[2]));
    return given.allFinite() ? given : absent;
}

std::string_view FbxObject::text(std::string_view property) const {
    const FbxProperty* found = find(property);
    return found && !found->values.empty() ? textOf(found->values[0]) : "";
}

std::vector<const FbxObject*> FbxObject::sourcesOf(std::string_view ofKind, std::string_view ofSubtype) const {
    std::vector<const FbxObject*> found;
    std::unordered_set<const FbxObject*> seen;
    for (const auto& [source, property] : sources) {
        if (property.empty() && source->kind() == ofKind && (ofSubtype.empty() || source->subtype == ofSubtype) &&
            seen.insert(source).second) {
            found.push_back(source);
        }
    }
    return found;
}

const FbxObject* FbxObject::sourceFor(std::string_view property, std::string_view ofKind) const {
    const auto found = std::ranges::find_if(
        sources, [&](const FbxConnection& own) { return own.property == property && own.other->kind() == ofKind; });
    return found == sources.end() ? nullptr : found->other;
}

FbxFile::FbxFile(std::string_view bytes) : tree(parseFbx(bytes)) {
    if (tree.version < 6000) {
        throw Error("Its FBX version, %1, is too old. Export it again as FBX 2006 (version 6.1) or later.",
                    versionText(tree.version));
    }
    if (!tree.root["Objects"] || !tree.root["Connections"]) {
        throw Error("It is cut short or of another type: it lacks its objects or their connections.");
    }
    const FbxRecord& header = tree.root["FBXHeaderExtension"];
    const std::string_view creator = header["Creator"].text();
    if (creator.starts_with("Blender") || creator.starts_with("Inbetween")) {
        author = creator.starts_with("Blender") ? FbxAuthor::Blender : FbxAuthor::Inbetween;
    }
    const FbxRecord& clock = header["OtherFlags"]["TCDefinition"];
    if (clock && header["FBXHeaderVersion"].number() >= 1004 ? clock.number() != 127 : tree.version >= 8000) {
        ticksPerSecond = 141'120'000;
    }
    settings.record = &(tree.root["GlobalSettings"] ? tree.root : tree.root["Objects"])["GlobalSettings"];
    settings.properties = propertiesOf(*settings.record);
    root.record = &tree.root;
    readObjects();
    std::ranges::for_each(tree.root["Connections"].children, [this](const FbxRecord& own) { connect(own); });
}

void FbxFile::readObjects() {
    using std::string_literals::operator""s;
    for (const FbxRecord& type : tree.root["Definitions"].children) {
        if (const FbxRecord& own = type["PropertyTemplate"]) {
            templates_[type.text()] = {.record = &own, .subtype = own.text(), .properties = propertiesOf(own)};
        }
    }
    byKey_ = {{"0", &root}, {"Model::Scene", &root}, {"Scene\0\1Model"s, &root}};
    const std::size_t nameAt = tree.version < 7000 ? 0 : 1;
    for (const FbxRecord& record : tree.root["Objects"].children) {
        if (record.values.empty() || byKey_.contains(objectKey(record.values[0]))) {
            continue;
        }
        FbxObject& object = objects.emplace_back(FbxObject{&record, bareName(record.text(nameAt), tree.isBinary),
                                                           record.text(nameAt + 1), propertiesOf(record)});
        byKey_[objectKey(record.values[0])] = &object;
        // The attributes of all types have one template between them, which is that of a single type.
        const auto own = templates_.find(record.name);
        if (own != templates_.end() &&
            (record.name != "NodeAttribute" || own->second.subtype.ends_with(object.subtype))) {
            object.defaults = &own->second;
        }
        if (const FbxRecord& attribute = record["NodeAttributeName"]; !attribute.values.empty()) {
            byKey_.try_emplace(objectKey(attribute.values[0]), &object);
        }
    }
}

void FbxFile::connect(const FbxRecord& connection) {
    const std::string_view kind = connection.text();
    if ((kind != "OO" && kind != "OP") || connection.values.size() < 3) {
        return;
    }
    const auto source = byKey_.find(objectKey(connection.values[1]));
    const auto target = byKey_.find(objectKey(connection.values[2]));
    if (source != byKey_.end() && target != byKey_.end() && source->second != target->second &&
        source->second != &root) {
        target->second->sources.push_back({source->second, connection.text(3)});
        source->second->targets.push_back({target->second, connection.text(3)});
    }
}

const FbxObject* FbxFile::findByName(std::string_view written) const {
    const auto found = byKey_.find(std::string(written));
    return found == byKey_.end() ? nullptr : found->second;
}

Rate FbxFile::rate() const {
    const double mode = settings.number("TimeMode", -1);
    double fps = mode >= 0 && mode < fbxRates.size() ? fbxRates.at(static_cast<std::size_t>(mode)) : 0;
    fps = fps > 0 ? fps : settings.number("CustomFrameRate");
    if (const FbxRecord& old = tree.root["Version5"]["Settings"]["FrameRate"]; fps <= 0 && old) {
        fps = old.number();
        std::from_chars(old.text().begin(), old.text().end(), fps);
    }
    if (fps > 0) {
        return Rate::near(fps);
    }
    return mode == 0 ? Rate{30} : Rate();
}

Affine FbxFile::axes() const {
    Affine turn = Affine::Identity();
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const auto axis = static_cast<int>(std::clamp(settings.number(name, row), 0.0, 2.0));
        turn.linear().row(row++) = (settings.number(name + "Sign", 1) < 0 ? -1.0F : 1.0F) * Vec3::Unit(axis);
    }
    return turn.linear().determinant() == 0 ? Affine::Identity() : turn;
}

double FbxFile::metres() const {
    const double centimetres = settings.number("UnitScaleFactor", 1);
    return (centimetres > 1e-9 && centimetres < 1e9 ? centimetres : 1) / 100;
}

std::string FbxFile::contentOf(const FbxObject& object) {
    std::string bytes;
    for (const FbxValue& value : (*object.record)["Content"].values) {
        bytes += std::holds_alternative<FbxBlob>(value) ? std::string(textOf(value)) : fromBase64(textOf(value));
    }
    return bytes;
}

} // namespace inbetween
