#include "core/io/import/fbx/fbx_takes.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/document/limits.h"
#include "core/io/import/beside.h"

namespace inbetween {

namespace {

std::size_t componentNamed(std::string_view name) {
    const std::string_view letter = name.substr(name.starts_with("d|") ? 2 : 0);
    return letter == "Y" || letter == "Z" ? letter[0] - 'X' : 0;
}

FbxChannel channelOf(const FbxFile& file, const FbxObject& curveNode, std::pair<double, double> span) {
    FbxChannel channel;
    for (const FbxProperty& property : curveNode.properties) {
        if (property.name.starts_with("d|")) {
            channel.defaults.at(componentNamed(property.name)) = curveNode.number(property.name);
        }
    }
    for (const auto& [source, property] : curveNode.sources) {
        if (source->kind() == "AnimationCurve") {
            channel.curves.at(componentNamed(property)) = readFbxCurve(file, *source->record, span);
        }
    }
    return channel;
}

FbxLayer layerOf(const FbxFile& file, const FbxObject& given, std::pair<double, double> span) {
    constexpr double additive = 0;
    constexpr double passthrough = 2; // Only this override mode uses the layer's weight.
    const double mode = given.number("BlendMode");
    const bool isWeighted = mode == additive || mode == passthrough;
    FbxLayer layer{
        .name = given.name,
        .settings = {mode == additive ? LayerMode::Additive : LayerMode::Override,
                     isWeighted ? static_cast<float>(std::clamp(given.number("Weight", 100) / 100, 0.0, 1.0)) : 1},
        .composesRotations = given.number("RotationAccumulationMode") == 0,
        .multipliesScales = given.number("ScaleAccumulationMode") == 0,
        .muted = given.number("Mute") != 0};
    for (const FbxObject* curveNode : given.sourcesOf("AnimationCurveNode")) {
        for (const auto& [target, property] : curveNode->targets) {
            if (target == &given && property == "Weight" && isWeighted) {
                layer.weight = rescaled(channelOf(file, *curveNode, span).curves[0], 0.01);
            } else if (target != &given && !property.empty()) {
                layer.channels[{target, std::string(property)}] = channelOf(file, *curveNode, span);
            }
        }
    }
    return layer;
}

void addSounds(const FbxFile& file, const FbxObject& track, const std::filesystem::path& folder, FbxTake& take,
               Warnings& warnings) {
    for (const FbxObject* audio : track.sourcesOf("Audio")) {
        std::string bytes = FbxFile::contentOf(*audio);
        const std::string written(audio->text(audio->text("RelPath").empty() ? "Path" : "RelPath"));
        if (const auto path = bytes.empty() ? findBeside(folder, written) : std::nullopt) {
            bytes = readFile(*path);
        }
        if (bytes.empty()) {
            warnOnce(warnings, "The sound %1 is missing.", inQuotes(written.empty() ? audio->name : written));
            continue;
        }
        const double start = file.secondsOf(audio->number("Offset") - audio->number("ClipIn"));
        take.sounds.push_back({nameAsUtf8(audio->name, warnings),
                               Buffer(std::vector<std::uint8_t>(bytes.begin(), bytes.end())), start,
                               audio->number("Mute") != 0 || track.number("Mute") != 0});
    }
}

std::pair<double, double> spanOf(const FbxFile& file, const FbxRecord& take) {
    const FbxRecord& times = take["LocalTime"];
    return {file.secondsOf(times.number(0)), file.secondsOf(times.number(1))};
}

FbxTake takeOfStack(const FbxFile& file, const FbxObject& stack) {
    FbxTake take{stack.name};
    const std::vector<FbxRecord>& listed = file.tree.root["Takes"].children;
    const auto isOwn = [&](const FbxRecord& own) { return own.name == "Take" && own.text() == stack.name; };
    if (const auto same = std::ranges::find_if(listed, isOwn); same != listed.end()) {
        take.span = spanOf(file, *same);
    }
    for (const std::string prefix : {"Reference", "Local"}) {
        if (stack.number(prefix + "Start") != 0 || stack.number(prefix + "Stop") != 0) {
            take.span = {file.secondsOf(stack.number(prefix + "Start")), file.secondsOf(stack.number(prefix + "Stop"))};
        }
    }
    const std::vector<const FbxObject*> layers = stack.sourcesOf("AnimationLayer");
    const auto isSolo = [](const FbxObject* layer) { return layer->number("Solo") != 0; };
    const bool anySolo = std::ranges::any_of(layers, isSolo);
    for (const FbxObject* given : layers) {
        FbxLayer& layer = take.layers.emplace_back(layerOf(file, *given, take.span));
        layer.muted = layer.muted || (anySolo && !isSolo(given) && take.layers.size() > 1);
    }
    take.layers.resize(std::max<std::size_t>(take.layers.size(), 1));
    take.layers.front().settings = {LayerMode::Override, 1};
    take.layers.front().weight = {};
    return take;
}

void addOldChannel(const FbxFile& file, const FbxObject& object, const FbxRecord& given, FbxTake& take) {
    const std::map<std::string_view, std::string_view> transforms{
        {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
    if (given.text() == "Transform") {
        std::ranges::for_each(given.children, [&](const FbxRecord& part) { addOldChannel(file, object, part, take); });
        return;
    }
    if (given.name != "Channel") {
        return;
    }
    FbxChannel& channel = take.layers.front().channels[{
        &object, std::string(transforms.contains(given.text()) ? transforms.at(given.text()) : given.text())}];
    const auto read = [&](const FbxRecord& leaf, std::size_t component) {
        channel.curves.at(component) = readFbxCurve(file, leaf, take.span);
        if (leaf["Default"] && std::isfinite(leaf["Default"].number())) {
            channel.defaults.at(component) = leaf["Default"].number();
        }
    };
    std::size_t leaves = 0;
    for (const FbxRecord& leaf : given.children) {
        if (leaf.name == "Channel" && leaves < 3) {
            read(leaf, std::max(componentNamed(leaf.text()), leaves));
            ++leaves;
        }
    }
    if (leaves == 0) {
        read(given, 0);
    }
}

FbxTake takeOfVersion6(const FbxFile& file, const FbxRecord& given) {
    FbxTake take{std::string(given.text()), spanOf(file, given), std::vector<FbxLayer>(1)};
    for (const FbxRecord& animated : given.children) {
        if (const FbxObject* object = file.findByName(animated.text())) {
            std::ranges::for_each(animated.children,
                                  [&](const FbxRecord& own) { addOldChannel(file, *object, own, take); });
        }
    }
    return take;
}

} // namespace

Vec3d FbxChannel::at(double time, const Vec3d& absent) const {
    Vec3d value;
    for (int axis = 0; axis < 3; ++axis) {
        value[axis] =
            curves.at(axis).keys.empty() ? defaults.at(axis).value_or(absent[axis]) : sample(curves.at(axis), time);
    }
    return value;
}

bool FbxChannel::departsFrom(const Vec3d& value, int components) const {
    for (int axis = 0; axis < components; ++axis) {
        const double rounding = 2e-6 * std::abs(value[axis]) + 1e-7; // The noise that baking leaves on a constant.
        const auto differs = [&](double other) { return std::abs(other - value[axis]) > rounding; };
        const auto moves = [&](const Key& key) {
            return differs(key.value) ||
                   (isHandSet(key.tangents) && std::abs(key.in.slope) + std::abs(key.out.slope) > 100 * rounding);
        };
        const KeyList& keys = curves.at(axis).keys;
        if (keys.empty() ? differs(defaults.at(axis).value_or(value[axis])) : std::ranges::any_of(keys, moves)) {
            return true;
        }
    }
    return false;
}

std::vector<FbxTake> readFbxTakes(const FbxFile& file, const std::filesystem::path& folder, Warnings& warnings) {
    std::vector<FbxTake> takes;
    for (const FbxObject& object : file.objects) {
        if (object.kind() == "AnimationStack") {
            refuseMoreThan("It passes the limit of %1 clips.", limits::clips, takes.size() + 1);
            FbxTake& take = takes.emplace_back(takeOfStack(file, object));
            std::ranges::for_each(object.sourcesOf("AudioLayer"),
                                  [&](const FbxObject* own) { addSounds(file, *own, folder, take, warnings); });
        }
    }
    for (const FbxRecord& take : file.tree.root["Takes"].children) {
        if (file.tree.version < 7000 && take.name == "Take") {
            takes.push_back(takeOfVersion6(file, take));
        }
    }
    return takes;
}

} // namespace inbetween
