#include "core/commands/motion/motion_tool.h"

#include "core/edit/objects.h"
#include "core/edit/scene/layers.h"

namespace inbetween {

FrameRange MotionTool::rangeIn(const Draft& draft) const {
    const FrameRange whole = draft.clip().range;
    const Rate& rate = draft.document.rate;
    const auto keys = timeSpan(draft.keys());
    const FrameRange chosen =
        keys ? FrameRange{rate.nearestFrame(keys->first), rate.nearestFrame(keys->second)} : whole;
    FrameRange range = chosen.count() > 2 ? chosen : whole;
    range = from != 0 || to != 0 ? FrameRange{from, to} : range;
    range = {std::max(range.first, whole.first), std::min(range.last, whole.last)};
    if (range.count() < 2) {
        throw Error("The range must end after it starts, and within the clip's frames %1 to %2.", whole.first,
                    whole.last);
    }
    return range;
}

Take MotionTool::takeIn(const Draft& draft) const {
    return {draft.document, draft.context.step(0, 4), characterOf(draft), rangeIn(draft)};
}

void MotionTool::chooseLayer(Draft& draft, const std::string& name, LayerMode mode) const {
    if (toLayer) {
        const std::string fresh = uniqueName(objectNames(draft.document), name);
        draft.focus.layer = draft.context.layer = addLayer(draft.document, draft.context.clip, mode);
        renameObject(draft.document, draft.focus.layer, fresh);
    }
    draft.choose({});
}

void MotionTool::apply(Draft& draft, const Take& take, BodyMotion changed, const std::string& name) const {
    for (std::size_t frame = 0; frame < changed.size(); ++frame) {
        changed[frame] = mixPoses(take.body, take.motion[frame], changed[frame], strength);
    }
    chooseLayer(draft, name);
    keyMotion(draft.document, draft.context.step(1, 2), take, changed);
}

constexpr Requirement needs::pathAndCharacter{
    translatable("It takes a character and a path, with Rest pose off. Draw one from the Path menu."),
    [](const Draft& draft, const SceneIndex& index) {
        return draft.context.pose == Pose::Posed && !index.ofKind(ObjectKind::Path).empty() &&
               !index.ofKind(ObjectKind::Joint).empty();
    }};

ObjectId chosenPath(const Draft& draft, ObjectId given) {
    ObjectIds paths = given ? ObjectIds{given} : draft.focus.objects;
    std::erase_if(paths, [&](ObjectId id) { return draft.document.object(id).kind != ObjectKind::Path; });
    paths = paths.empty() ? objectsOfKind(draft.document, ObjectKind::Path) : paths;
    return paths.size() == 1 ? paths.front() : throw Error("Select one path, and Shift+click the character.");
}

Character characterBesidePath(const Draft& draft) {
    ObjectId root = onlyCharacter(draft.document);
    for (const ObjectId id : draft.spatialSelection()) {
        const ObjectId own =
            draft.document.object(id).kind == ObjectKind::Path ? ObjectId() : rootJointOf(draft.document, id);
        root = own ? own : root;
    }
    return {draft.document, draft.request(),
            root ? root : throw Error("Select one path, and Shift+click the character.")};
}

} // namespace inbetween
