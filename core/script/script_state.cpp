#include "core/script/script_state.h"

#include "core/commands/framework/argument_text.h"
#include "core/edit/meshes.h"
#include "core/io/project/saved_animation.h"
#include "core/script/python_text.h"
#include "core/script/script_values.h"

namespace inbetween {
namespace {

constexpr std::array<std::string_view, 3> partKindNames{"vertex", "edge", "face"};

template <class Enum>
Enum decodeWord(const Json& json, std::span<const std::string_view> words) {
    return static_cast<Enum>(placeOfWord(json.get<std::string>(), words, "%1 is not one of the choices."));
}

Json encodePoints(const ObjectNames& names, const Focus& focus) {
    Json json{{"points", Json::array()}};
    for (const Channel& point : focus.points) {
        json["points"].push_back(names.addressOf({point}));
    }
    if (focus.handles) {
        json["handles"] = focus.handles.value;
    }
    return json;
}

Json encodeWork(const ObjectNames& names, const MeshWork& work) {
    Json json{{"on", bool(work.object)}};
    const auto add = [&json](bool applies, const char* key, Json value) {
        applies ? void(json[key] = std::move(value)) : void();
    };
    add(bool(work.painted), "painted", work.painted.value);
    add(bool(work.joint), "joint", names.referenceTo(work.joint));
    add(work.shape.has_value(), "shape", work.shape.value_or(0));
    add(work.isPosed, "posed", true);
    add(work.inBetween.has_value(), "in_between", work.inBetween.value_or(0));
    return json;
}

MeshWork decodeWork(const Session& session, const Json& json) {
    if (!json.at("on").get<bool>()) {
        return {};
    }
    const auto placeOf = [&](const char* key) {
        const Json place = json.value(key, Json());
        return place.is_null() ? std::nullopt : std::optional<std::size_t>(loadInteger(place, 0, 1 << 30));
    };
    return {session.active(),
            loadId<FeatureId>(json.value("painted", Json(0))),
            decodeObject(session.document(), json.value("joint", Json())),
            placeOf("shape"),
            json.value("posed", false),
            placeOf("in_between")};
}

Json encodeParts(const MeshSelection& parts) {
    Json list = parts.kind == PartKind::Face ? parts.faces : parts.points;
    if (parts.kind == PartKind::Edge) {
        list.clear();
        std::ranges::for_each(parts.edges, [&](Edge edge) { list.push_back(Json::array({edge.low, edge.high})); });
    }
    return {{"kind", partKindNames.at(static_cast<std::size_t>(parts.kind))}, {"parts", std::move(list)}};
}

MeshSelection decodeParts(const Session& session, const Json& json) {
    MeshSelection parts{decodeWord<PartKind>(json.at("kind"), partKindNames)};
    if (json.at("parts").empty()) {
        return parts;
    }
    if (!session.focus().work.object) {
        throw Error("No mesh is being edited.");
    }
    const Shared<Mesh> mesh = storedMeshOf(session.document().object(session.active()));
    const int last = static_cast<int>(parts.kind == PartKind::Face ? mesh->faceCount() : mesh->points.size()) - 1;
    std::set<Edge> edges;
    std::set<Index> chosen;
    for (const Json& part : json.at("parts")) {
        parts.kind == PartKind::Edge
            ? void(edges.emplace(loadInteger(part.at(0), 0, last), loadInteger(part.at(1), 0, last)))
            : void(chosen.insert(loadInteger(part, 0, last)));
    }
    parts.edges.assign(edges.begin(), edges.end());
    (parts.kind == PartKind::Face ? parts.faces : parts.points).assign(chosen.begin(), chosen.end());
    return completed(*mesh, std::move(parts));
}

/// As it is once its clip, its layer or its objects have been set.
Focus cleared(const Focus& focus, const ObjectIds& objects) {
    return {.objects = objects,
            .parts = Shared(MeshSelection{focus.parts->kind}),
            .clip = focus.clip,
            .layer = focus.layer};
}

void applySelection(Session& session, StatePart part, const Json& value) {
    Focus focus = session.focus();
    if (part == StatePart::Objects) {
        focus = cleared(focus, decodeObjects(session.document(), value));
    } else if (part == StatePart::PickedPoints) {
        focus.points.clear();
        for (const Json& point : value.at("points")) {
            focus.points.push_back(decodeAddress(session.document(), point).channel);
        }
        focus.handles = loadId<FeatureId>(value.value("handles", Json(0)));
    } else if (part == StatePart::Work) {
        focus.work = decodeWork(session, value);
    } else if (part == StatePart::Parts) {
        focus.parts = Shared(decodeParts(session, value));
    } else {
        focus.keys = Shared(decodeKeys(session.state(), value));
    }
    session.changeFocus([&](Focus& own) { own = focus; });
}

void applyLayer(Session& session, ObjectId layer) {
    if (layer && !session.clip().layers.contains(layer)) {
        throw BadArgument("%1 is not a layer of that clip.", inQuotes(session.document().object(layer).name));
    }
    session.setLayer(layer);
}

} // namespace

Json encodeState(const ObjectNames& names, const Draft& state, StatePart part) {
    const Focus& focus = state.focus;
    const EditContext& context = state.context;
    switch (part) {
    case StatePart::Clip:
        return encodeClip(state.document, focus.clip);
    case StatePart::Layer:
        return names.referenceTo(focus.layer);
    case StatePart::Frame:
        return encodeTime(state.document.rate, context.time);
    case StatePart::AutoKey:
        return context.autoKey;
    case StatePart::Stepped:
        return context.stepped;
    case StatePart::Rest:
        return context.pose == Pose::Rest;
    case StatePart::Interpolation:
        return interpolationNames.at(static_cast<std::size_t>(context.style.interpolation));
    case StatePart::Tangents:
        return tangentNames.at(static_cast<std::size_t>(context.style.tangents));
    case StatePart::Objects:
        return encodeValue(names, {}, ObjectList(focus.objects));
    case StatePart::PickedPoints:
        return encodePoints(names, focus);
    case StatePart::Work:
        return encodeWork(names, focus.work);
    case StatePart::Parts:
        return encodeParts(*focus.parts);
    case StatePart::Keys:
        break;
    }
    return encodeKeys(names, state, state.keys());
}

void applyState(Session& session, StatePart part, const Json& value) {
    Mode mode = session.mode();
    switch (part) {
    case StatePart::Clip:
        // Going to the same clip would bring the playhead into its range, and so leave any unkeyed changes.
        if (const ClipId clip = decodeClip(session.document(), value); clip != session.focus().clip) {
            session.setClip(clip);
        }
        break;
    case StatePart::Layer:
        applyLayer(session, decodeObject(session.document(), value));
        break;
    case StatePart::Frame:
        session.setTime(decodeTime(session.document().rate, value));
        break;
    case StatePart::AutoKey:
        mode.autoKey = value.get<bool>();
        break;
    case StatePart::Stepped:
        mode.stepped = value.get<bool>();
        break;
    case StatePart::Rest:
        mode.pose = value.get<bool>() ? Pose::Rest : Pose::Posed;
        break;
    case StatePart::Interpolation:
        mode.style.interpolation = decodeWord<Interpolation>(value, interpolationNames);
        break;
    case StatePart::Tangents:
        mode.style.tangents = decodeWord<Tangents>(value, tangentNames);
        break;
    default:
        applySelection(session, part, value);
    }
    session.setMode([&](Mode& own) { own = mode; });
}

std::string stateLine(const ObjectNames& names, const Draft& state, StatePart part) {
    const Json value = encodeState(names, state, part);
    switch (part) {
    case StatePart::Objects:
        return pythonCall("select", value);
    case StatePart::PickedPoints:
        return pythonCall("select_points", Json::array(), value);
    case StatePart::Work:
        return pythonCall("work_on_mesh", Json::array(), value);
    case StatePart::Parts:
        return pythonCall("select_parts", value);
    case StatePart::Keys:
        return pythonCall("select_keys", value);
    default:
        const std::string name = value.is_object() ? "seconds" : pythonName(stateKeys.at(static_cast<int>(part)));
        return "project." + name + " = " + pythonLiteral(value.is_object() ? value.front() : value) + "\n";
    }
}

std::vector<StatePart> partsToSet(const KnownState& from, const Draft& to) {
    std::vector<StatePart> parts;
    const auto needs = [&](StatePart part, bool differs) { return differs && (parts.push_back(part), true); };
    const Focus& focus = to.focus;
    const EditContext& context = to.context;
    const bool leavesClip = needs(StatePart::Clip, !from.focus || from.focus->clip != focus.clip);
    const bool leavesLayer =
        needs(StatePart::Layer, !from.focus || (leavesClip ? ObjectId() : from.focus->layer) != focus.layer);
    needs(StatePart::Frame, leavesClip || from.context->time != context.time);
    needs(StatePart::AutoKey, !from.context || from.context->autoKey != context.autoKey);
    needs(StatePart::Stepped, !from.context || from.context->stepped != context.stepped);
    needs(StatePart::Rest, !from.context || from.context->pose != context.pose);
    needs(StatePart::Interpolation, !from.context || from.context->style.interpolation != context.style.interpolation);
    needs(StatePart::Tangents, !from.context || from.context->style.tangents != context.style.tangents);
    const bool reselects = needs(StatePart::Objects, !from.focus || from.focus->objects != focus.objects);

    Focus left = leavesClip || leavesLayer ? Focus() : *from.focus;
    left = reselects ? cleared(left, focus.objects) : left;
    needs(StatePart::PickedPoints, left.points != focus.points || left.handles != focus.handles);
    needs(StatePart::Work, left.work != focus.work);
    needs(StatePart::Parts,
          left.parts->kind != focus.parts->kind ||
              (left.parts != focus.parts && left.parts->points.size() + focus.parts->points.size() > 0));
    needs(StatePart::Keys, left.keys != focus.keys && left.keys->size() + focus.keys->size() > 0);
    return parts;
}

} // namespace inbetween
