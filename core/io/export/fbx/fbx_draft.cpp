#include "core/io/export/fbx/fbx_draft.h"

#include "core/io/export/game_format.h"
#include "core/io/export/omissions.h"
#include "core/io/fbx/binary.h"
#include "core/io/fbx/conventions.h"

namespace inbetween {

namespace {

using std::string_literals::operator""s;

FbxRecord headerRecord() {
    FbxRecord header{"FBXHeaderExtension"};
    header.add("FBXHeaderVersion", 1003);
    header.add("FBXVersion", 7400);
    header.add("EncryptionType", 0);
    FbxRecord& stamp = header.add("CreationTimeStamp"); // A fixed one, so that a scene always gives the same bytes.
    for (const auto& [name, value] : {std::pair("Version", 1000),
                                      {"Year", 1970},
                                      {"Month", 1},
                                      {"Day", 1},
                                      {"Hour", 10},
                                      {"Minute", 0},
                                      {"Second", 0},
                                      {"Millisecond", 0}}) {
        stamp.add(name, value);
    }
    header.add("Creator", "Inbetween"s);
    return header;
}

FbxRecord settingsRecord(const FbxDraft& draft, std::pair<double, double> span) {
    constexpr int customRate = 14;
    const double fps = draft.scene->document->rate.fps();
    // Only whole rates are named, since programs round the others each in its own way.
    const auto named = static_cast<std::size_t>(std::ranges::find(fbxRates, fps) - fbxRates.begin());
    const bool hasZUp = draft.preset.hasZUp;
    FbxRecord settings{"GlobalSettings"};
    settings.add("Version", 1000);
    FbxProperties(settings)
        .integer("UpAxis", hasZUp ? 2 : 1)
        .integer("UpAxisSign", 1)
        .integer("FrontAxis", hasZUp ? 1 : 2)
        .integer("FrontAxisSign", hasZUp ? -1 : 1)
        .integer("CoordAxis", 0)
        .integer("CoordAxisSign", 1)
        .integer("OriginalUpAxis", hasZUp ? 2 : 1)
        .integer("OriginalUpAxisSign", 1)
        .number("UnitScaleFactor", 100 / draft.unit)
        .number("OriginalUnitScaleFactor", 100 / draft.unit)
        .choice("TimeMode", named < customRate ? static_cast<int>(named) : customRate)
        .number("CustomFrameRate", fps)
        .time("TimeSpanStart", span.first)
        .time("TimeSpanStop", span.second);
    return settings;
}

FbxRecord definitionsRecord(const FbxRecord& objects) {
    std::map<std::string, int> counts{{"GlobalSettings", 1}};
    std::ranges::for_each(objects.children, [&](const FbxRecord& object) { ++counts[object.name]; });
    FbxRecord definitions{"Definitions"};
    definitions.add("Version", 100);
    definitions.add("Count", static_cast<int>(objects.children.size()) + 1);
    std::ranges::for_each(
        counts, [&](const auto& entry) { definitions.add("ObjectType", entry.first).add("Count", entry.second); });
    return definitions;
}

SceneStyle fbxStyleOf(const Document& document, std::span<const ClipId> clips, const ModelExport& job) {
    const bool cameFromFbx = std::ranges::any_of(clips, [&](ClipId clip) { return document.clip(clip).isFromFbx; });
    return {.hasStillClips = true,
            .placesSkins = true,
            .keepsRig = !job.preset.isForEngine() && job.keepsKeys.value_or(cameFromFbx)};
}

std::string fbxOf(const GameScene& scene, std::span<const GameClip> clips, const ModelExport& job) {
    FbxDraft draft(scene, job.preset);
    addFbxModels(draft);
    addFbxMeshes(draft);
    std::ranges::for_each(clips, [&](const GameClip& clip) { addFbxTake(draft, clip); });
    return draft.bytes(clips);
}

} // namespace

const GameFormat fbxFormat{"FBX", fbxStyleOf, fbxOf, importFbx, noteWhatFbxLacks};

std::int64_t fbxTicksOf(double seconds) {
    return std::llround(seconds * fbxTicksPerSecond);
}

Vec3d fbxAnglesOf(const Quat& rotation) {
    return toEuler(rotation, EulerOrder::XYZ).cast<double>() * (180 / std::numbers::pi);
}

std::pair<double, double> spanOf(const Document& document, const GameClip& clip) {
    const FrameRange range = document.clip(clip.source.id).range;
    return {document.rate.timeOf(range.first) + clip.source.shift,
            document.rate.timeOf(range.last) + clip.source.shift};
}

FbxProperties::FbxProperties(FbxRecord& object) {
    const auto found = std::ranges::find(object.children, "Properties70", &FbxRecord::name);
    list_ = found == object.children.end() ? &object.add("Properties70") : &*found;
}

FbxProperties& FbxProperties::time(const std::string& name, double seconds) {
    return add(name, "KTime", "Time", "", {fbxTicksOf(seconds)});
}

FbxProperties& FbxProperties::add(const std::string& name, const std::string& type, const std::string& subtype,
                                  const std::string& flags, std::initializer_list<FbxValue> values) {
    std::vector<FbxValue>& own = list_->add("P", name, type, subtype, flags).values;
    own.insert(own.end(), values);
    return *this;
}

FbxDraft::FbxDraft(const GameScene& given, const FbxPreset& target)
    : scene(&given), preset(target), unit(target.isInMetres ? 1 : 100) {}

FbxRecord& FbxDraft::addObject(const std::string& kind, const std::string& type, const std::string& name,
                               const std::string& subtype, std::optional<FbxId> parent, const std::string& property) {
    if (parent) {
        connect(nextId_, *parent, property);
    }
    return objects_.add(kind, nextId_++, name + "\0\1"s + type, subtype);
}

void FbxDraft::connect(FbxId source, FbxId target, const std::string& property) {
    FbxRecord& connection = connections_.add("C", property.empty() ? "OO"s : "OP"s, source, target);
    if (!property.empty()) {
        connection.values.emplace_back(property);
    }
}

Eigen::Affine3d FbxDraft::inUnits(const Affine& matrix) const {
    Eigen::Affine3d scaled = matrix.cast<double>();
    scaled.translation() *= unit;
    return scaled;
}

Eigen::Affine3d FbxDraft::worldOf(std::size_t node) const {
    Eigen::Affine3d world = Eigen::Affine3d::Identity();
    for (std::optional<std::size_t> own = node; own; own = scene->nodes[*own].parent) {
        world = inUnits(models[*own].axes * compose(scene->nodes[*own].rest) *
                        Eigen::Translation3f(-models[*own].form.pivot)) *
                world;
    }
    return world;
}

std::string FbxDraft::bytes(std::span<const GameClip> clips) {
    FbxRecord root{.children = {headerRecord()}};
    root.add("Creator", "Inbetween"s);
    root.children.push_back(settingsRecord(*this, spanOf(*scene->document, clips.front())));
    FbxRecord& documents = root.add("Documents");
    documents.add("Count", 1);
    FbxRecord& document = documents.add("Document", nextId_, "Scene"s, "Scene"s);
    FbxProperties(document).add("SourceObject", "object", "", "", {}).text("ActiveAnimStackName", clips.front().name);
    document.add("RootNode", FbxId{0});
    root.add("References");
    root.children.push_back(definitionsRecord(objects_));
    root.children.push_back(std::move(objects_));
    root.children.push_back(std::move(connections_));
    FbxRecord& takes = root.add("Takes");
    takes.add("Current", clips.front().name);
    for (const GameClip& clip : clips) {
        const auto [start, stop] = spanOf(*scene->document, clip);
        FbxRecord& take = takes.add("Take", clip.name);
        take.add("FileName", clip.name + ".tak");
        take.add("LocalTime", fbxTicksOf(start), fbxTicksOf(stop));
        take.add("ReferenceTime", fbxTicksOf(start), fbxTicksOf(stop));
    }
    return binaryFbx(std::move(root));
}

} // namespace inbetween
