#include "core/io/project/editor_state.h"

#include "core/io/project/json.h"
#include "core/io/project/saved_animation.h"
#include "core/math/rotation.h"

namespace inbetween {

std::string editorStateText(const EditorState& state) {
    const EditorState::View& view = state.view;
    Json selection = Json::array();
    std::ranges::transform(state.selection, std::back_inserter(selection), &ObjectId::value);
    return Json{{"clip", state.clip.value},
                {"layer", state.layer.value},
                {"time", state.time},
                {"selection", std::move(selection)},
                {"target", saveFloats({view.target.data(), 3})},
                {"rotation", saveFloats({view.rotation.coeffs().data(), 4})},
                {"distance", saveFloat(view.distance)},
                {"orthographic", view.orthographic},
                {"throughCamera", view.throughCamera},
                {"shown", {state.shownTimes.first, state.shownTimes.second}},
                {"switches", state.switches}}
        .dump();
}

std::optional<EditorState> parseEditorState(std::string_view text) try {
    const Json json = Json::parse(text);
    EditorState state{.clip = loadId<ClipId>(json.at("clip")),
                      .layer = loadId<ObjectId>(json.at("layer")),
                      .time = loadTime(json.at("time")),
                      .view = {.distance = static_cast<float>(loadNumber(json.at("distance"), 1e-9, 1e12)),
                               .orthographic = json.at("orthographic").get<bool>(),
                               .throughCamera = json.at("throughCamera").get<bool>()},
                      .shownTimes = {loadTime(json.at("shown").at(0)), loadTime(json.at("shown").at(1))},
                      .switches = json.at("switches").get<std::map<std::string, bool>>()};
    std::ranges::transform(listIn(json, "selection"), std::back_inserter(state.selection), loadId<ObjectId>);
    Vec4 rotation;
    loadFloats(json.at("rotation"), {rotation.data(), 4});
    loadFloats(json.at("target"), {state.view.target.data(), 3});
    state.view.rotation = unitQuat(rotation);
    return state;
} catch (const std::exception&) {
    return std::nullopt;
}

} // namespace inbetween
