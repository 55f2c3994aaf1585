#include "core/base/parallel.h"
#include "core/commands/framework/argument_text.h"
#include "core/commands/framework/table_builder.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"
#include "core/script/script_calls.h"
#include "core/script/script_values.h"

namespace inbetween {
namespace {

/// Makes the reply's array, and gives it to be filled in.
template <class T>
std::span<T> arrayOf(const ScriptCall& call, std::size_t count) {
    call.numbers.resize(count * sizeof(T));
    return {reinterpret_cast<T*>(call.numbers.data()), count};
}

Json idsOf(std::span<const ObjectId> objects) {
    Json list = Json::array();
    std::ranges::transform(objects, std::back_inserter(list), &ObjectId::value);
    return list;
}

/// As a render sees it. A frame of null is the playhead's.
Request requestAt(const ScriptCall& call, const Json& frame) {
    Request request = call.session().context().request();
    request.time = frame.is_null() ? request.time : decodeTime(call.document().rate, frame);
    request.quality = Quality::Render;
    request.leftOutFrom = SolverOrder::End;
    return request;
}

Json describeProject(const ScriptCall& call) {
    Json clips = Json::array();
    for (const Clip& clip : call.document().clips) {
        clips.push_back({{"id", clip.id.value}, {"name", clip.name}, {"range", {clip.range.first, clip.range.last}}});
    }
    return {{"fps", call.document().rate.fps()},
            {"file", call.session().file().string()},
            {"clips", std::move(clips)},
            {"clip", call.session().focus().clip.value}};
}

Json listObjects(const ScriptCall& call) {
    Json list = Json::array();
    for (const auto& [id, object] : call.document().objects) {
        if (call["kind"].is_null()
                ? isSpatial(object.kind)
                : static_cast<std::size_t>(object.kind) ==
                      placeOfWord(call["kind"].get<std::string>(), kindNames, "%1 is not one of the choices.")) {
            list.push_back(id.value);
        }
    }
    return list;
}

Json findObjects(const ScriptCall& call) {
    return idsOf(decodeObjects(call.document(), call["objects"]));
}

Json describeObject(const ScriptCall& call) {
    const ObjectId id = decodeObject(call.document(), call["object"]);
    const Object& object = call.document().object(id);
    Json features = Json::array();
    for (const Feature& feature : object.features) {
        features.push_back(Json::array({feature.settings.schema().key, feature.id.value}));
    }
    const auto& children = call.session().index().children();
    return {{"name", object.name},
            {"kind", nameOf(object.kind)},
            {"parent", object.parent.value},
            {"children", idsOf(children.contains(id) ? children.at(id) : ObjectIds())},
            {"features", std::move(features)}};
}

Json readValue(const ScriptCall& call) {
    const Component address = decodeAddress(call.document(), call["address"]);
    const Channel& channel = address.channel;
    const Property& property = propertyAt(call.session().state(), address);
    const Request request = requestAt(call, call["frame"]);
    const auto& written = call["address"].back().get_ref<const std::string&>();
    const bool isComponent = address.index > 0 || written.ends_with(".x");
    Json value;
    if (property.measured) {
        value = encodeNumber(property, measureOf(call.document(), request, channel));
    } else if (property.read && (isComponent || written.ends_with(']') || property.is<Quat>())) {
        const Vec4 shown = property.readable(numbersAt(call.document(), request, channel));
        value = {encodeNumber(property, shown[0]), encodeNumber(property, shown[1]), encodeNumber(property, shown[2])};
        value = isComponent || property.is<Weights>() ? Json(value.at(address.index)) : value;
    } else {
        const Value own = settingsAt(call.document(), request, channel.object, channel.feature).get(property);
        call.project.names.follow(call.document());
        value = encodeValue(call.project.names, property, own);
    }
    return {{"type", typeNameOf(property)}, {"value", std::move(value)}};
}

Json sampleValue(const ScriptCall& call) {
    const Component address = decodeAddress(call.document(), call["address"]);
    const Property& property = propertyAt(call.session().state(), address);
    if (!property.keyable()) {
        throw Error("%1 takes no keys.", translate(property.label));
    }
    Vec4 shown = Vec4::Zero();
    std::ranges::transform(
        call["frames"], arrayOf<double>(call, call["frames"].size()).begin(), [&](const Json& frame) {
            call.progress.throwIfCancelled();
            shown = property.readable(numbersAt(call.document(), requestAt(call, frame), address.channel), shown);
            return shown[address.index] * property.displayFactor();
        });
    return {};
}

/// Gives a frame and a value for each.
Json readKeys(const ScriptCall& call) {
    const Component address = decodeAddress(call.document(), call["address"]);
    const Property& property = propertyAt(call.session().state(), address);
    const Track* track = call.session().layer().find(address.channel);
    if (!track || address.index >= track->shownComponents()) {
        return {};
    }
    const KeyList& keys = track->curves[address.index].keys;
    const std::span<double> numbers = arrayOf<double>(call, 2 * keys.size());
    Vec4 shown = Vec4::Zero();
    for (std::size_t index = 0; index < keys.size(); ++index) {
        Vec4 own = Vec4::Constant(keys[index].value);
        for (int component = 0; track->isRotation() && component < 4; ++component) {
            own[component] = track->curves[component].keys[index].value;
        }
        shown = property.readable(own, shown);
        numbers[2 * index] = call.document().rate.frameAt(keys.timeAt(index));
        numbers[2 * index + 1] = shown[address.index] * property.displayFactor();
    }
    return {};
}

Json listCurves(const ScriptCall& call) {
    call.project.names.follow(call.document());
    Json list = Json::array();
    if (const Tracks* tracks = call.session().layer().tracks.find(decodeObject(call.document(), call["object"]))) {
        for (const auto& [channel, track] : *tracks) {
            for (int component = 0; component < track->shownComponents(); ++component) {
                if (!track->curves[component].keys.empty()) {
                    list.push_back(call.project.names.addressOf({channel, component}, track->curves.size() > 1));
                }
            }
        }
    }
    return list;
}

const PlacedObject& placedIn(const ScriptCall& call, const Frame& frame, ObjectId id) {
    const PlacedObject* placed = frame.find(id);
    return placed ? *placed : throw Error("%1 has no place in the world.", inQuotes(call.document().object(id).name));
}

/// Gives a column-major matrix for each frame and object.
Json readMatrices(const ScriptCall& call) {
    const ObjectIds objects = decodeObjects(call.document(), call["objects"]);
    auto* number = arrayOf<float>(call, 16 * objects.size() * call["frames"].size()).data();
    for (const Json& at : call["frames"]) {
        call.progress.throwIfCancelled();
        const Request request = requestAt(call, at);
        simulateFor(call.document(), request, call.progress);
        const Frame frame = call.project.evaluator.place(call.document(), request);
        for (const ObjectId id : objects) {
            number = std::copy_n(placedIn(call, frame, id).world.data(), 16, number);
        }
    }
    return {};
}

PlacedObject meshAsked(const ScriptCall& call) {
    const ObjectId id = decodeObject(call.document(), call["object"]);
    const Request request = requestAt(call, call["frame"]);
    simulateFor(call.document(), request, call.progress);
    const PlacedObject placed = placedIn(call, call.project.evaluator.evaluate(call.document(), request), id);
    return placed.geometry ? placed : throw Error("%1 has no mesh.", inQuotes(call.document().object(id).name));
}

Json readPoints(const ScriptCall& call) {
    const PlacedObject placed = meshAsked(call);
    const Buffer<Vec3>& points = placed.mesh()->points;
    call.numbers.assign(reinterpret_cast<const char*>(points.data()), points.bytes());
    if (call["world"].get<bool>()) {
        transformPoints(arrayOf<Vec3>(call, points.size()), placed.world);
    }
    return {};
}

Json readTriangles(const ScriptCall& call) {
    const Shared<Mesh> mesh = meshAsked(call).mesh();
    auto* number = arrayOf<Index>(call, 3 * mesh->triangles.size()).data();
    for (const Triangle& triangle : mesh->triangles) {
        std::ranges::for_each(triangle.corners, [&](Index corner) { *number++ = mesh->cornerPoints[corner]; });
    }
    return {};
}

} // namespace

ScriptCalls readingCalls() {
    return {{"project", describeProject}, {"objects", listObjects},    {"find", findObjects},
            {"object", describeObject},   {"value", readValue},        {"sample", sampleValue},
            {"keys", readKeys},           {"curves", listCurves},      {"matrices", readMatrices},
            {"points", readPoints},       {"triangles", readTriangles}};
}

} // namespace inbetween
