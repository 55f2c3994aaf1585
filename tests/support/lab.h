#pragma once

#include "core/edit/dynamics/simulations.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/evaluate/simulation/state_store.h"
#include "core/features/generators/primitives.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/spring_bones.h"
#include "tests/support/stage.h"

namespace inbetween {

/// A stage for simulations, on which nothing has been simulated yet.
struct Lab : Stage3d {
    Lab() { SimulationSet::forgetAll(StateStore::standardBudget); }

    Request request(double frame) const { return {document.clips.front().id, document.rate.timeOf(frame)}; }
    Frame solved(double frame) const { return Evaluator().evaluate(document, request(frame)); }
    Vec3 placeAt(ObjectId object, double frame) const { return solved(frame).find(object)->world.translation(); }
    /// With its points in the world.
    Mesh meshAt(ObjectId object, double frame) const;

    /// A solver's state at a whole frame.
    template <class T>
    std::shared_ptr<const typename T::Solver> stateOf(ObjectId object, double frame) const {
        Placer placer(document, request(frame));
        const Snapshot& snapshot = placer.snapshotOf(object, schemaOf<T>());
        return snapshot.failure.empty() ? std::static_pointer_cast<const typename T::Solver>(snapshot.before)
                                        : throw Error(snapshot.failure);
    }

    template <class T>
    void change(ObjectId object, const std::string& property, const Value& value) {
        setStored(document, channelOf<T>(document, object, property), value);
    }
    template <class T>
    void keyNumber(ObjectId object, const std::string& property, double frame, float value) {
        setKey(document, at(frame), channelOf<T>(document, object, property), {value, 0, 0, 0});
    }
    template <class Shape>
    ObjectId add(const Shape& shape, const Vec3& position) {
        const ObjectId id = addPrimitive(document, schemaOf<Shape>(), position);
        document.update(id, [&](Object& object) { object.set(object.featureOf<Shape>()->id, Settings::of(shape)); });
        return id;
    }
    template <class Shape, class T>
    ObjectId add(const Shape& shape, const Vec3& position, const T& feature) {
        const ObjectId id = add(shape, position);
        addFeature(document, id, feature);
        return id;
    }

    ObjectId floor() { return add(Plane{40, 40}, Vec3::Zero(), Collider()); }
    ObjectId emitter(const EmitterSettings& settings, const Vec3& position = Vec3::Zero());
    /// A level square of cloth with this many points along each side.
    ObjectId sheet(int points, float side, float height, bool collidesWithItself = false);
    void pin(ObjectId mesh, const std::function<bool(const Vec3&)>& holds);
    /// The top of a chain of spring bones that hangs straight down.
    ObjectId tail(int bones, const SpringChainSettings& settings);
    /// A block of water at the low X end of a tank, whose floor is at zero.
    ObjectId pool(const Vec3& tank, const Vec3& block, float spacing);
};

inline float separation(const Vec3& one, const Vec3& other) {
    return (one - other).norm();
}

} // namespace inbetween
