#include "core/base/error.h"
#include "core/evaluate/placer.h"
#include "core/features/rig/joint.h"
#include "core/math/affine.h"

// The Placer's chains, as links for the IK solvers and back.

namespace inbetween {

std::vector<Placer::Slot*> Placer::slotsBetween(ObjectId top, ObjectId end) {
    std::vector<Slot*> slots;
    slots.reserve(16);
    slots.push_back(&slotOf(end));
    while (slots.back() && slots.back()->node->id != top) {
        slots.push_back(slots.back()->parent);
    }
    if (!slots.back() || slots.size() < 2) {
        throw Error("The chain must end at a joint under " + inQuotes(document_->object(top).name) + ".");
    }
    std::ranges::reverse(slots);
    return slots;
}

[[gnu::flatten]] std::vector<Link> Placer::linksOf(std::span<Slot* const> slots, std::span<const Affine> worlds) {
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

std::vector<Link> Placer::chainBetween(ObjectId top, ObjectId end) {
    const std::vector<Slot*> slots = slotsBetween(top, end);
    std::vector<Affine> worlds;
    std::ranges::transform(slots, std::back_inserter(worlds), [this](Slot* slot) { return place(*slot).world; });
    return linksOf(slots, worlds);
}

[[gnu::flatten]] void Placer::poseChain(ObjectId top, ObjectId end,
                                        const std::function<void(std::span<Link>)>& change) {
    // The top is being settled, so it is in the world and the others still hold their local matrices.
    const std::vector<Slot*> slots = slotsBetween(top, end);
    std::vector<Affine> worlds;
    worlds.reserve(slots.size());
    for (const Slot* slot : slots) {
        worlds.push_back(worlds.empty() ? slot->object->world : productOf(worlds.back(), slot->object->world));
    }
    std::vector<Link> links = linksOf(slots, worlds);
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
