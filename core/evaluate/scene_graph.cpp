#include "core/evaluate/scene_graph.h"

#include "core/evaluate/plan.h"
#include "core/math/affine.h"

namespace inbetween {

// NOLINTNEXTLINE(modernize-pass-by-value): callers keep their request, so it is copied either way.
SceneGraph::SceneGraph(Plan& plan, const Request& request, Frame& frame)
    : document_(&plan.document()), request_(request), frame_(&frame), slots_(frame.objects.size()) {
    const std::span<Node> nodes = plan.nodes();
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        Node& node = nodes[index];
        slots_[index].node = &node;
        slots_[index].object = &frame.objects[index];
        slots_[index].parent = node.parent ? &slots_[*node.parent] : nullptr;
        if (node.correctsScale) {
            inheritScale(slots_[index]);
        }
    }
}

bool SceneGraph::contains(ObjectId object) const {
    if (frame_) {
        return frame_->places->contains(object);
    }
    const Object* found = document_->objects.find(object);
    return found && isSpatial(found->kind);
}

SceneGraph::Slot& SceneGraph::slotOf(ObjectId object) {
    if (!contains(object)) {
        throw Error("An object that it needs has been deleted.");
    }
    if (frame_) {
        return slots_[frame_->places->at(object)];
    }
    Slot* child = nullptr;
    std::vector<Slot*> correcting;
    for (ObjectId id = object; id; id = document_->object(id).parent) {
        const auto [entry, isNew] = compiled_.try_emplace(id);
        Compiled& own = entry->second;
        if (child) {
            child->parent = &own.slot;
        }
        if (!isNew) {
            break;
        }
        own.node = compileNode(*document_, request_.clip, id);
        sampleValues(own.node, *document_, request_);
        placeLocally(own.node, request_.pose, own.object);
        own.slot.node = &own.node;
        own.slot.object = &own.object;
        child = &own.slot;
        if (own.node.correctsScale) {
            correcting.push_back(child);
        }
    }
    std::ranges::for_each(correcting, [this](Slot* slot) { inheritScale(*slot); });
    return compiled_.at(object).slot;
}

ScaleCorrection SceneGraph::scaleCorrectionOf(const Slot& slot) const {
    const auto scaleOf = [this](const Node& node) -> Vec3 {
        return request_.pose == Pose::Rest && node.liveJoint ? decompose(Affine(node.liveJoint->rest)).scale
                                                             : node.transform().scale;
    };
    // A scale that an ancestor has acquired lies along its own axes, and passes down as its own does.
    ScaleCorrection correction;
    for (const Slot* own = &slot; own->node->correctsScale && own->parent; own = own->parent) {
        const Vec3 scale = scaleOf(*own->parent->node);
        const bool isAligned = own->node->transform().inheritance == ScaleInheritance::Aligned;
        correction.acquired.array() *= isAligned ? scale.array().eval() : Eigen::Array3f::Ones().eval();
        correction.removed.array() *= isAligned || own == &slot ? scale.array().eval() : Eigen::Array3f::Ones().eval();
    }
    return correction;
}

void SceneGraph::inheritScale(Slot& slot) const {
    PlacedObject& object = *slot.object;
    object.world = scaleCorrectionOf(slot).applied(object.world);
    object.pivot = object.world * slot.node->transform().pivot;
}

} // namespace inbetween
