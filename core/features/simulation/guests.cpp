#include "core/base/error.h"
#include "core/features/framework/catalogue.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/cuttable.h"
#include "core/features/simulation/elastic.h"
#include "core/features/simulation/liquid_body.h"
#include "core/features/simulation/ragdoll.h"
#include "core/features/simulation/rope_body.h"
#include "core/features/simulation/solver_input_reader.h"

namespace inbetween {
namespace {

/// Whether a solver that comes before an order moves or shapes any of some objects. What triggers do is known to all.
bool needsSolverBefore(const Document& document, ObjectIds waiting, SolverOrder order) {
    std::unordered_set<ObjectId> seen;
    while (!waiting.empty()) {
        const Object* object = seen.insert(waiting.back()).second ? document.objects.find(waiting.back()) : nullptr;
        waiting.back() = object ? object->parent : ObjectId();
        waiting.resize(waiting.size() - (object ? 0 : 1));
        for (const Feature& feature : object ? std::span(object->features) : std::span<const Feature>()) {
            const Simulation* simulation = typeOf(feature).simulation;
            if (simulation && simulation->order < order) {
                return true;
            }
            if (!simulation) {
                std::ranges::copy(feature.settings.namedObjects(true), std::back_inserter(waiting));
            }
        }
    }
    return false;
}

template <class T>
void addGuests(const Document& document, const SimulationMembers& byType, std::vector<SimulationGuest>& guests) {
    const auto membersOf = [&](const Schema& type) { return byType.contains(&type) ? byType.at(&type) : ObjectIds(); };
    for (const ObjectId id : membersOf(schemaOf<T>())) {
        const Settings& settings = document.object(id).template featureOf<T>()->settings;
        ObjectIds needed = settings.namedObjects(true);
        if constexpr (std::same_as<T, Rope>) {
            std::erase_if(needed, [&](ObjectId end) {
                return end == settings.as<Rope>()->end && std::ranges::count(membersOf(schemaOf<RigidBody>()), end) > 0;
            });
        }
        needed.push_back(id);
        std::ranges::copy(membersOf(schemaOf<Collider>()), std::back_inserter(needed));
        if (settings.as<T>()->pushesBack && !needsSolverBefore(document, std::move(needed), T::order)) {
            guests.push_back({id, &schemaOf<T>()});
        }
    }
}

} // namespace

std::vector<SimulationGuest> guestsOf(const Document& document, const SimulationMembers& byType) {
    std::vector<SimulationGuest> guests;
    if (byType.contains(&schemaOf<RigidBody>()) || byType.contains(&schemaOf<RagdollSegment>())) {
        addGuests<SoftBody>(document, byType, guests);
        addGuests<Cuttable>(document, byType, guests);
        addGuests<Cloth>(document, byType, guests);
        addGuests<Rope>(document, byType, guests);
        addGuests<Liquid>(document, byType, guests);
    }
    return guests;
}

std::vector<CoupledSolver::GuestInput> readGuests(SolverInputReader& reader) {
    std::vector<CoupledSolver::GuestInput> inputs;
    for (const SimulationGuest& guest : reader.guests()) {
        const auto readIf = [&]<class T>(const T* /*type*/) {
            if (guest.type == &schemaOf<T>()) {
                inputs.push_back({guest.object.value, reader.nameOf(guest.object), T::input(reader, guest.object)});
            }
        };
        try {
            std::apply([&](auto... types) { (readIf(types), ...); },
                       std::tuple<SoftBody*, Cuttable*, Cloth*, Rope*, Liquid*>());
        } catch (const Error& error) {
            throw Error("%1 cannot go on. %2", inQuotes(reader.nameOf(guest.object)), error.what());
        }
    }
    return inputs;
}

} // namespace inbetween
