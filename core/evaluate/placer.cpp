#include "core/evaluate/placer.h"

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/plan.h"
#include "core/evaluate/stack.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/lattice.h"
#include "core/features/rig/control.h"
#include "core/features/simulation/particle_look.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// The times at which a channel's keys play in a clip, as far as `until` and a little beyond.
void addKeyTimes(const Document& document, const Clip& clip, const Channel& channel, double until,
                 std::set<double>& times) {
    for (const ObjectId layer : clip.layerIds()) {
        if (const Track* track = clip.layer(layer).find(channel)) {
            std::ranges::transform(track->firstKeyed().keys, std::inserter(times, times.end()), &Key::time);
        }
    }
    for (const Strip& strip : clip.strips) {
        const Clip& source = document.clip(strip.clip);
        const double duration = loopDuration(document, strip);
        const double first = document.rate.timeOf(source.range.first);
        std::set<double> own;
        addKeyTimes(document, source, channel, first + duration, own);
        const auto loops = static_cast<int>(std::max(std::min(strip.end, until) - strip.start, 0.0) / duration);
        for (int loop = 0; loop <= loops && !own.empty(); ++loop) {
            for (const double time : own) {
                times.insert(strip.start + loop * duration + std::clamp(time - first, 0.0, duration));
            }
        }
    }
}

} // namespace

Placer::Placer(Plan& plan, const Request& request, Frame& frame)
    : document_(&plan.document()), request_(request), frame_(&frame), slots_(frame.objects.size()) {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        Node& node = plan.nodes()[index];
        slots_[index] = {&node, &frame.objects[index], node.parent ? &slots_[*node.parent] : nullptr};
        if (node.correctsScale) {
            inheritScale(slots_[index]);
        }
    }
}

void Placer::placeAll(const Islands& islands) {
    std::ranges::for_each(islands.plain, [this](std::size_t index) { settle(slots_[index]); });
    parallelFor(islands.groups.size(), 2, [&](std::size_t group) {
        for (const std::size_t index : islands.groups[group]) {
            place(slots_[index]);
            trace(slots_[index]);
        }
        for (const std::size_t index : islands.groups[group]) {
            if (slots_[index].node->derived) {
                build(slots_[index]);
            }
        }
    });
    for (const Slot& slot : slots_) {
        std::ranges::copy(slot.problems, std::back_inserter(frame_->problems));
    }
}

void Placer::buildMeshes() {
    std::vector<Slot*> stacked;
    for (Slot& slot : slots_) {

        PlacedObject& object = *slot.object;
        object.materials = slot.node->materials;
        if (const auto* control = slot.node->controlled ? slot.node->find<Control>() : nullptr) {
            object.wires = Shared(control->wires());
            object.wireColour = control->colour;
        }
        if (slot.node->outlined) {
            outline(slot);
        }
        if (slot.node->stack) {
            stacked.push_back(&slot);
        } else if (const auto* lattice = object.kind == ObjectKind::Lattice ? slot.node->find<Lattice>() : nullptr) {
            object.wires = Shared(lattice->wires());
            object.bounds = boundsOf(object.wires->points);
        } else if (slot.node->generated.mesh) {
            object.cage = object.mesh = slot.node->generated.mesh;
            object.bounds = slot.node->generated.bounds;
        }
    }
    parallelFor(stacked.size(), 1, [&](std::size_t index) {
        const BuiltMesh& built = build(*stacked[index]);
        PlacedObject& object = *stacked[index]->object;
        object.mesh = built.mesh;
        object.bounds = built.bounds;
        object.cage = built.cage;
        object.showsCage = built.showsCage;
        object.materials = object.materials.empty() ? built.materials : object.materials;
        if (request_.work.paints(object.id)) {
            object.materials = {};
        }
    });
    for (const Slot* slot : stacked) {
        std::ranges::copy(slot->node->stack->built.problems, std::back_inserter(frame_->problems));
    }
}

void Placer::outline(Slot& slot) {
    for (const LiveFeature& feature : slot.node->features) {
        if (feature.type->outline) {
            const auto warn = [&](std::string message) {
                frame_->problems.push_back({slot.node->id, feature.id, std::move(message)});
            };
            slot.object->wires =
                Shared(feature.type->outline(feature.data(), {*this, slot.node->id, feature.id, warn}));
        }
    }
}

Affine Placer::parentSpaceOf(Slot& slot) {
    return slot.parent ? place(*slot.parent).world * slot.node->object->offset : slot.node->object->offset;
}

const BuiltMesh& Placer::build(Slot& slot) {
    const Node& node = *slot.node;
    const Affine parentSpace = parentSpaceOf(slot);
    Fingerprint inputs = inputsOfStack(node, request_);
    inputs.addAll<char>(inputsOfSource(slot).bytes());
    if (!node.stackInputs.empty()) {
        inputs.add(place(slot).world).add(parentSpace);
    }
    for (const ObjectId named : node.stackInputs) {
        Slot* other = exists(named) ? &slotOf(named) : nullptr;
        inputs.add(other != nullptr);
        if (other) {
            trace(*other);
            inputs.add(place(*other).world)
                .add(other->object->course ? other->object->course->rail.revision() : Revision::None);
            addValues(inputs, *other->node, [](const FeatureType& type) { return type.handles != nullptr; });
        }
    }
    for (const LiveFeature& feature : node.features) {
        if (feature.type->simulation && feature.type->isInStack()) {
            const Snapshot& snapshot = snapshotOf(node.id, *feature.type->schema);
            inputs.add(snapshot.key).add(snapshot.share).add(snapshot.isAtStart).add(place(slot).world);
            addValues(inputs, node, [](const FeatureType& type) { return type.schema == &schemaOf<ParticleLook>(); });
        }
    }
    StackMemory& memory = *node.stack;
    if (inputs.bytes() != memory.inputs) {
        memory.built = runStack(sourceOf(slot), node, request_, *this, parentSpace);
        memory.inputs = inputs.bytes();
        memory.cache.sweep();
    }
    return memory.built;
}

Placer::Slot& Placer::slotOf(ObjectId object) {
    if (!exists(object)) {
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
        own.slot = {&own.node, &own.object};
        child = &own.slot;
        if (own.node.correctsScale) {
            correcting.push_back(child);
        }
    }
    std::ranges::for_each(correcting, [this](Slot* slot) { inheritScale(*slot); });
    return compiled_.at(object).slot;
}

ScaleCorrection Placer::scaleCorrectionOf(const Slot& slot) const {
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

void Placer::inheritScale(Slot& slot) const {
    PlacedObject& object = *slot.object;
    object.world = scaleCorrectionOf(slot).applied(object.world);
    object.pivot = object.world * slot.node->transform().pivot;
}

const PlacedObject& Placer::place(Slot& slot) {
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

void Placer::settle(Slot& slot) {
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
    if (slot.node->constrained && request_.pose != Pose::Rest) {
        constrain(slot);
    }
}

void Placer::constrain(Slot& slot) {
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
            attempt(slot, feature,
                    [&](const FeatureContext& context) { feature.type->solve(feature.data(), context); });
        }
    }
}

Affine Placer::carriedSpace(Slot& slot, FeatureId before) {
    const Node& node = *slot.node;
    Affine space = parentSpaceOf(slot);
    for (const LiveFeature& feature : node.features) {
        if (feature.id == before || request_.pose == Pose::Rest) {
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

void Placer::trace(Slot& slot) {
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

void Placer::attempt(Slot& slot, const LiveFeature& feature, const std::function<void(const FeatureContext&)>& act) {
    const auto report = [&](std::string message) {
        slot.problems.push_back({slot.node->id, feature.id, std::move(message)});
    };
    try {
        act({*this, slot.node->id, feature.id, report});
    } catch (const Error& error) {
        report(error.what());
    }
}

double Placer::startTime() const {
    return document_->rate.timeOf(document_->clip(request_.clip).range.first);
}

std::unique_ptr<SceneQuery> Placer::at(double time) const {
    return std::make_unique<Placer>(*document_, request_.at(time), simulations_);
}

bool Placer::exists(ObjectId object) const {
    if (frame_) {
        return frame_->places->contains(object);
    }
    const Object* found = document_->objects.find(object);
    return found && isSpatial(found->kind);
}

Affine Placer::spaceOf(ObjectId object, FeatureId before) {
    return carriedSpace(slotOf(object), before);
}

const Course& Placer::courseOf(ObjectId object) {
    Slot& slot = slotOf(object);
    trace(slot);
    if (!slot.object->course) {

        throw Error(inQuotes(slot.node->object->name) +
                    (slot.problems.empty() ? " is not a path." : " gives no path. " + slot.problems.back().message));
    }
    return *slot.object->course;
}

Node& Placer::generated(ObjectId object) {
    Node& node = *slotOf(object).node;
    if (const LiveFeature* generator = node.stillGenerator(); generator && !frame_) {
        // What is planned from a mesh is remembered by its revision, so each question must get the same mesh.
        static Memo<BoundedMesh> meshes([](const BoundedMesh& made) { return made.mesh ? bytesOf(*made.mesh) : 0; });
        node.generated = meshes.get(Fingerprint().add(generator->stored.revision()),
                                    [&] { return BoundedMesh(generator->type->generate(generator->data())); });
    }
    return node;
}

Shared<Mesh> Placer::meshOf(ObjectId object) {
    const Node& node = generated(object);
    return node.stack ? build(slotOf(object)).mesh : node.generated.mesh;
}

Shared<Mesh> Placer::meshBefore(ObjectId object, const Schema& type) {
    Slot& slot = slotOf(generated(object).id);
    return runStack(sourceOf(slot), *slot.node, request_, *this, parentSpaceOf(slot), &type).mesh;
}

const void* Placer::valuesOf(ObjectId object, const Schema& type) {
    const std::vector<LiveFeature>& features = slotOf(object).node->features;
    const auto found =
        std::ranges::find(features, &type, [](const LiveFeature& feature) { return feature.type->schema; });
    return found == features.end() ? nullptr : found->data();
}

float Placer::numberAt(const Channel& channel, double time) const {
    return numbersAt(*document_, request_.at(time), channel)[0];
}

std::vector<double> Placer::keyTimes(const Channel& channel) const {
    std::set<double> times;
    addKeyTimes(*document_, document_->clip(request_.clip), channel, request_.time + sameTime, times);
    return {times.begin(), times.end()};
}

} // namespace inbetween
