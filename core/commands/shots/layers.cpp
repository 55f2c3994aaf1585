#include "core/commands/shots/layers.h"

#include "core/commands/subjects.h"
#include "core/edit/objects.h"
#include "core/edit/scene/layers.h"
#include "core/edit/values.h"

namespace inbetween {
namespace {

struct RenameLayer {
    std::string name{};

    void run(Draft& draft) const { renameObject(draft.document, draft.focus.layer, name); }
};

void setLayerValue(Draft& draft, ObjectId layer, const char* key, const Value& value) {
    setStored(draft.document, {layer, draft.document.object(layer).featureOf<LayerSettings>()->id, key}, value);
}

} // namespace

void ChangeLayer::run(Draft& draft) const {
    const ObjectId id = layer ? layer : draft.focus.layer;
    if (!draft.clip().layers.contains(id)) {
        throw Error("Choose a layer other than the base.");
    }
    const Object object = draft.document.object(id);
    EditContext context = draft.context;
    context.layer = id;
    switch (action) {
    case Action::Move:
        draft.focus.layer = moveLayer(draft.document, context.clip, id, places);
        draft.context.layer = {}; // Its id is another layer's now.
        draft.choose({});
        return;
    case Action::ToggleMute:
        setLayerValue(draft, id, "muted", !object.find<LayerSettings>()->muted);
        return;
    case Action::ToggleSolo:
        draft.clip().soloLayer = draft.clip().soloLayer == id ? ObjectId() : id;
        return;
    case Action::ToggleLock:
        setLocked(draft.document, {&id, 1}, !object.locked);
        return;
    case Action::Limit:
        setLayerValue(draft, id, "limit", ObjectList(draft.spatialSelection()));
        return;
    case Action::Unlimit:
        setLayerValue(draft, id, "limit", ObjectList());
        return;
    case Action::MergeDown:
        draft.focus.layer = mergeLayerDown(draft.document, context);
        draft.choose({});
        return;
    case Action::Delete:
        object.locked ? throw Error("The layer %1 is locked.", inQuotes(object.name))
                      : deleteLayer(draft.document, context.clip, id);
        return;
    }
}

void addLayerCommands(TableBuilder& table) {
    for (const auto& mode : {Variant{"additive", "New additive layer", LayerMode::Additive},
                             {"override", "New override layer", LayerMode::Override}}) {
        table.add({std::string("layer.") + mode.key, mode.label, "Puts an empty layer on top of the clip's others."},
                  [mode](Draft& draft) {
                      draft.focus.layer = addLayer(draft.document, draft.focus.clip, mode.value);
                      draft.choose({});
                  });
    }
    const Requirement any{translatable("The clip has no layers."),
                          [](const Draft& draft, const SceneIndex&) { return !draft.clip().layers.empty(); }};
    const Requirement chosen{translatable("Choose a layer other than the base."),
                             [](const Draft& draft, const SceneIndex&) { return bool(draft.focus.layer); }};
    const Requirement withObjects{translatable("Choose a layer, and select the objects that it is to move."),
                                  [](const Draft& draft, const SceneIndex& index) {
                                      return draft.focus.layer && needs::object.holds(draft, index);
                                  }};
    using enum ChangeLayer::Action;
    table.addTool(
        {"layer.move", "Move layer", "Moves a layer up or down among the others.", any}, ChangeLayer(),
        {property<&ChangeLayer::places>("by", "By", "How many places higher it lies").between(-1000, 1000).unlisted()});
    table.add({"layer.rename", "Rename layer", "Gives the layer another name.", chosen}, RenameLayer(),
              {nameProperty<&RenameLayer::name>()});
    table.add({"layer.raise", "Move layer up", "Makes the layer act after the one above it.", chosen, "up"},
              ChangeLayer{Move, 1}, {});
    table.add({"layer.lower", "Move layer down", "Makes the layer act before the one below it.", chosen, "down"},
              ChangeLayer{Move, -1}, {});
    table.add({"layer.mute", "Mute layer", "Leaves the layer out, or lets it play again.", any, "muted"},
              ChangeLayer{ToggleMute}, {});
    table.add({"layer.solo", "Solo layer", "Shows the layer alone over the base, or all again.", any, "solo"},
              ChangeLayer{ToggleSolo}, {});
    table.add(
        {"layer.lock", "Lock layer", "Keeps the layer's keys from being changed, or lets them be.", any, "locked"},
        ChangeLayer{ToggleLock}, {});
    table.add(
        {"layer.limit", "Limit layer to the selection", "The layer moves only the selected objects.", withObjects},
        ChangeLayer{Limit}, {});
    table.add({"layer.unlimit", "Lift the layer's limit", "The layer moves any object again.", chosen},
              ChangeLayer{Unlimit}, {});
    table.add({"layer.merge", "Merge layer down", "Keys what the layer does into the one under it.", chosen, "merge"},
              ChangeLayer{MergeDown}, {});
    table.add({"layer.flatten", "Flatten layers", "Keys all layers that are not muted into the base.", any},
              [](Draft& draft) {
                  flattenLayers(draft.document, draft.context);
                  draft.focus.layer = {};
                  draft.choose({});
              });
    table.add({"layer.delete", "Delete layer", "Removes the layer, with its keys.", chosen, "delete"},
              ChangeLayer{Delete}, {});
}

} // namespace inbetween
