#include "core/evaluate/transform_evaluator.h"

#include "core/base/parallel.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

[[gnu::flatten]] std::vector<Link> linksOfSlots(std::span<SceneGraph::Slot* const> slots,
                                                std::span<const Affine> worlds) {
    std::vector<Link> links;
    links.reserve(slots.size());
    Placing before;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const Node& node = *slots[index]->node;
        const Placing own{worlds[index] * node.transform().pivot, decompose(worlds[index]).rotation};
        Link& link = links.emplace_back(
            Link{before.rotation.conjugate() * (own.place - before.place), before.rotation.conjugate() * own.rotation});
        const auto* joint = node.liveJoint;
        link.stiffness = joint ? joint->stiffness : 0;
        if (joint && joint->isLimited()) {
            const Affine above = slots[0]->parent ? slots[0]->parent->object->world : Affine::Identity();
            const Affine& parent = index > 0 ? worlds[index - 1] : above;
            const Quat rest = decompose(parent * node.object->offset * Affine(joint->rest)).rotation;
            link = {link.offset, before.rotation.conjugate() * rest, rest.conjugate() * own.rotation, joint->limit(),
                    link.stiffness};
        }
        before = own;
    }
    return links;
}

} // namespace

void TransformEvaluator::placeAll(const Islands& islands, Frame& frame) {
    const std::span<Slot> all = graph_->slotList();
    std::ranges::for_each(islands.plain, [&](std::size_t index) { settle(all[index]); });
    parallelFor(islands.groups.size(), 2, [&](std::size_t group) {
        for (const std::size_t index : islands.groups[group]) {
            place(all[index]);
            trace(all[index]);
        }
    });
    for (const Slot& slot : all) {
        std::ranges::copy(slot.problems, std::back_inserter(frame.problems));
    }
}

Affine TransformEvaluator::parentSpaceOf(Slot& slot) {
    return slot.parent ? place(*slot.parent).world * slot.node->object->offset : slot.node->object->offset;
}

const PlacedObject& TransformEvaluator::place(Slot& slot) {
    if (slot.inWorld) {
        return *slot.object;
    }
    // Hierarchies can be too deep to climb by recursion.
    std::vector<Slot*> waiting;
    for (Slot* above = slot.parent; above && !above->inWorld; above = above->parent) {
        waiting.push_back(above);
    }
    std::ranges::reverse(waiting);
    std::ranges::for_each(waiting, [this](Slot* above) { settle(*above); });
    settle(slot);
    return *slot.object;
}

void TransformEvaluator::settle(Slot& slot) {
    if (slot.inWorld) {
        return;
    }
    slot.inWorld = true;
    PlacedObject& object = *slot.object;
    if (slot.parent) {
        const PlacedObject& parent = *slot.parent->object;
        object.world = productOf(parent.world, object.world);
        object.pivot =
            (parent.world.matrix() * Vec4(object.pivot.x(), object.pivot.y(), object.pivot.z(), 1)).head<3>();
        object.visible = object.visible && parent.visible;
    }
    if (slot.node->constrained && graph_->request().pose != Pose::Rest) {
        constrain(slot);
    }
}

void TransformEvaluator::constrain(Slot& slot) {
    PlacedObject& object = *slot.object;
    const Transform& transform = slot.node->transform();
    if (std::ranges::any_of(slot.node->features, [](const LiveFeature& feature) { return feature.type->carry; })) {
        object.world = carriedSpace(slot, {}) * localMatrix(slot.node->find<Joint>(), transform, Pose::Posed);
    }
    for (const LiveFeature& feature : slot.node->features) {
        if (feature.type->constrain) {
            attempt(slot, feature, [&](const FeatureContext& context) {
                object.world = feature.type->constrain(feature.data(), object.world, transform.pivot, context);
            });
        }
    }
    object.pivot = object.world * transform.pivot;
    for (const LiveFeature& feature : slot.node->features) {
        if (feature.type->solve) {
            attempt(slot, feature, [&](const FeatureContext& context) {
                const auto pose = [this, top = context.object](ObjectId end, const auto& change) {
                    poseChain(top, end, change);
                };
                feature.type->solve(feature.data(), {context, pose});
            });
        }
    }
}

Affine TransformEvaluator::carriedSpace(Slot& slot, FeatureId before) {
    const Node& node = *slot.node;
    Affine space = parentSpaceOf(slot);
    for (const LiveFeature& feature : node.features) {
        if (feature.id == before || graph_->request().pose == Pose::Rest) {
            break;
        }
        if (feature.type->carry) {
            attempt(slot, feature, [&](const FeatureContext& context) {
                space = feature.type->carry(feature.data(), space, node.transform().position + node.transform().pivot,
                                            context);
            });
        }
    }
    return space;
}

void TransformEvaluator::trace(Slot& slot) {
    if (slot.traced || slot.object->kind != ObjectKind::Path) {
        return;
    }
    slot.traced = true;
    for (const LiveFeature& feature : slot.node->features) {
        if (feature.type->trace) {
            attempt(slot, feature, [&](const FeatureContext& context) {
                slot.object->course = Shared(feature.type->trace(feature.data(), context));
            });
        }
    }
}

void TransformEvaluator::attempt(Slot& slot, const LiveFeature& feature,
                                 const std::function<void(const FeatureContext&)>& act) {
    const auto report = [&](std::string message) {
        slot.problems.push_back({slot.node->id, feature.id, std::move(message)});
    };
    try {
        act({*query_, slot.node->id, feature.id, report});
    } catch (const Error& error) {
        report(error.what());
    }
}

const Course& TransformEvaluator::courseOf(Slot& slot) {
    trace(slot);
    if (slot.object->course) {
        return *slot.object->course;
    }
    const std::string name = inQuotes(slot.node->object->name);
    throw slot.problems.empty() ? Error("%1 is not a path.", name)
                                : Error("%1 gives no path. %2", name, slot.problems.back().message);
}

std::vector<TransformEvaluator::Slot*> TransformEvaluator::slotsBetween(ObjectId top, ObjectId end) {
    std::vector<Slot*> slots;
    slots.reserve(16);
    slots.push_back(&graph_->slotOf(end));
    while (slots.back() && slots.back()->node->id != top) {
        slots.push_back(slots.back()->parent);
    }
    if (!slots.back() || slots.size() < 2) {
        throw Error("The chain must end at a joint under %1.", inQuotes(query_->nameOf(top)));
    }
    std::ranges::reverse(slots);
    return slots;
}

std::vector<Link> TransformEvaluator::chainBetween(ObjectId top, ObjectId end) {
    const std::vector<Slot*> slots = slotsBetween(top, end);
    std::vector<Affine> worlds;
    std::ranges::transform(slots, std::back_inserter(worlds), [this](Slot* slot) { return place(*slot).world; });
    return linksOfSlots(slots, worlds);
}

[[gnu::flatten]] void TransformEvaluator::poseChain(ObjectId top, ObjectId end,
                                                    const std::function<void(std::span<Link>)>& change) {
    // The top is being settled, so it is in the world and the others still hold their local matrices.
    const std::vector<Slot*> slots = slotsBetween(top, end);
    std::vector<Affine> worlds;
    worlds.reserve(slots.size());
    for (const Slot* slot : slots) {
        worlds.push_back(worlds.empty() ? slot->object->world : productOf(worlds.back(), slot->object->world));
    }
    std::vector<Link> links = linksOfSlots(slots, worlds);
    const std::vector<Placing> before = placingsOf(links);
    change(links);
    const std::vector<Placing> after = placingsOf(links);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const Vec3& pivot = slots[index]->node->transform().pivot;
        Affine& world = worlds[index];
        world.linear() = (after[index].rotation * before[index].rotation.conjugate()).normalized().toRotationMatrix() *
                         world.linear();
        world.translation() = after[index].place - world.linear() * pivot;
        PlacedObject& object = *slots[index]->object;
        object.world = index > 0 ? productOf(safeInverse(worlds[index - 1]), world) : world;
        object.pivot = object.world * pivot;
    }
}

} // namespace inbetween
