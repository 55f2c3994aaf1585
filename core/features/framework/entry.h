#pragma once

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/constraint.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/simulation.h"
#include "core/math/affine.h"

#include <utility>

namespace inbetween {

// `entry<T>()` fills in a FeatureType from the members that `T` has.

/// Makes one of FeatureType's functions call a member function of `T`, which may be static.
template <class T, auto Member, class Result, class... Arguments>
void forwardTo(Result (*&function)(const void*, Arguments...)) {
    function = []([[maybe_unused]] const void* feature, Arguments... arguments) -> Result {
        if constexpr (std::is_member_function_pointer_v<decltype(Member)>) {
            return (static_cast<const T*>(feature)->*Member)(arguments...);
        } else {
            return Member(arguments...);
        }
    };
}

inline Shared<Mesh> emptyMesh(const void*) {
    static const Shared<Mesh> nothing{Mesh()};
    return nothing;
}

/// Takes each point only part of the way that `deform` moves it.
inline void deformPartly(std::vector<Vec3>& points, const Deformer& deformer, const DeformContext& context,
                         const std::function<void(std::span<Vec3>)>& deform) {
    if (std::cmp_greater(deformer.mask, context.mesh.masks.size())) {
        throw Error("Its mask is not on this mesh. Paint a new one, or remove it.");
    }
    const Buffer<float> mask = deformer.mask > 0 ? context.mesh.masks[deformer.mask - 1] : Buffer<float>();
    std::vector<Vec3> moved = points;
    deform(moved);
    parallelFor(points.size(), 16384, [&](std::size_t index) {
        points[index] += deformer.strength * (mask.empty() ? 1 : mask[index]) * (moved[index] - points[index]);
    });
}

template <class T>
void runDeformer(const void* feature, std::vector<Vec3>& points, const DeformContext& context) {
    const T& deformer = *static_cast<const T*>(feature);
    if (!deformer.enabled || deformer.strength == 0) {
        return;
    }
    if (deformer.strength == 1 && deformer.mask == 0) {
        deformer.deform(points, context);
    } else {
        DeformContext partial = context;
        partial.normals = nullptr;
        deformPartly(points, deformer, context, [&](std::span<Vec3> moved) { deformer.deform(moved, partial); });
    }
}

template <class T>
Affine runConstraint(const void* feature, const Affine& matrix, const Vec3& pivot, const FeatureContext& context) {
    const T& constraint = *static_cast<const T*>(feature);
    if (!constraint.enabled || constraint.influence == 0) {
        return matrix;
    }
    if constexpr (requires { &T::carry; }) {
        return mixed(matrix, constraint.carry(matrix, context), constraint.influence, pivot);
    } else {
        return mixed(matrix, constraint.constrain(matrix, matrix * pivot, context), constraint.influence, pivot);
    }
}

/// A simulated feature shows its solver's state by one of `place`, `solve`, `move`, `remesh`, `produce` and `copies`.
template <class T>
void addSimulation(FeatureType& type) {
    type.simulation = &simulationOf<T>();
    type.isDynamic = true;
    if constexpr (requires { &T::place; }) {
        forwardTo<T, &T::place>(type.constrain);
    }
    if constexpr (requires { &T::move; }) {
        forwardTo<T, &T::move>(type.deform);
    }
    if constexpr (requires { &T::produce; }) {
        type.generate = emptyMesh;
        forwardTo<T, &T::produce>(type.remesh);
    }
    if constexpr (requires { &T::copies; }) {
        type.generate = emptyMesh;
        forwardTo<T, &T::copies>(type.copies);
    }
    type.readsClips = requires { T::readsClips; };
    if constexpr (requires { T::bakeSwitch; }) {
        type.bakeSwitch = T::bakeSwitch;
    }
}

template <class T>
Handles handlesOrNone(const void* feature, const FeatureContext& context) try {
    if constexpr (requires(const T& own) { own.handles(); }) {
        return static_cast<const T*>(feature)->handles();
    } else {
        return static_cast<const T*>(feature)->handles(context);
    }
} catch (const Error&) {
    return {};
}

template <class T>
void runCheck(const void* feature, const BuildContext& context) {
    if constexpr (requires(const T& own) { own.check(); }) {
        static_cast<const T*>(feature)->check();
    } else {
        static_cast<const T*>(feature)->check(context);
    }
}

template <class T>
void addBuilding(FeatureType& type) {
    if constexpr (requires { &T::check; }) {
        type.check = runCheck<T>;
    }
    if constexpr (requires { &T::adapt; }) {
        type.adapt = [](void* feature, const void* before) {
            static_cast<T*>(feature)->adapt(*static_cast<const T*>(before));
        };
    }
    if constexpr (requires { &T::build; }) {
        type.generate = emptyMesh;
        type.build = [](const void* feature, const BuildContext& context) {
            if constexpr (requires(const T& own) { own.check(); }) {
                static_cast<const T*>(feature)->check();
            }
            return static_cast<const T*>(feature)->build(context);
        };
    }
}

template <class T>
void addMeshFunctions(FeatureType& type) {
    if constexpr (requires { &T::generate; }) {
        forwardTo<T, &T::generate>(type.generate);
    }
    if constexpr (requires { &T::remesh; }) {
        forwardTo<T, &T::remesh>(type.remesh);
    }
    if constexpr (requires { &T::jointWeights; }) {
        forwardTo<T, &T::jointWeights>(type.jointWeights);
    }
    if constexpr (std::derived_from<T, Deformer>) {
        type.deform = runDeformer<T>;
    }
    if constexpr (requires { &T::checkChange; }) {
        type.checkChange = [](const Settings& now, const Settings* before,
                              const std::function<Shared<Mesh>()>& source) {
            now.as<T>()->checkChange(before ? before->as<T>() : nullptr, source);
        };
    }
    if constexpr (requires { &T::handles; }) {
        type.handles = handlesOrNone<T>;
    }
    if constexpr (requires { &T::fit; }) {
        type.fit = [](void* feature, const Box& box) { static_cast<T*>(feature)->fit(box); };
    }
}

template <class T>
void addFrameFunctions(FeatureType& type) {
    if constexpr (requires { &T::addTo; }) {
        forwardTo<T, &T::addTo>(type.addTo);
    }
    if constexpr (requires { &T::slotMaterials; }) {
        forwardTo<T, &T::slotMaterials>(type.slotMaterials);
    }
    if constexpr (requires { &T::outline; }) {
        forwardTo<T, &T::outline>(type.outline);
    }
    if constexpr (requires { &T::wires; }) {
        forwardTo<T, &T::wires>(type.wires);
    }
    if constexpr (requires { &T::wireColour; }) {
        forwardTo<T, &T::wireColour>(type.wireColour);
    }
    if constexpr (requires { &T::isIdle; }) {
        forwardTo<T, &T::isIdle>(type.isIdle);
    }
    type.restsAtZero = requires { T::restsAtZero; };
    if constexpr (requires { &T::showsCage; }) {
        forwardTo<T, &T::showsCage>(type.showsCage);
    }
    if constexpr (requires { &T::guideMaterial; }) {
        forwardTo<T, &T::guideMaterial>(type.guideMaterial);
    }
    if constexpr (requires { &T::shade; }) {
        forwardTo<T, &T::shade>(type.shade);
    }
    if constexpr (requires { &T::addFromScene; }) {
        forwardTo<T, &T::addFromScene>(type.addFromScene);
    }
    if constexpr (requires { &T::copiedObject; }) {
        forwardTo<T, &T::copiedObject>(type.copiedObject);
    }
}

/// Fills in what follows from a type's functions and properties.
FeatureType completed(FeatureType type);

template <class T>
FeatureType entry() {
    FeatureType type{&schemaOf<T>()};
    if constexpr (requires { T::presentation; }) {
        type.presentation = T::presentation;
    }
    if constexpr (std::derived_from<T, Constraint>) {
        (requires { &T::carry; } ? type.carry : type.constrain) = runConstraint<T>;
    }
    if constexpr (requires { &T::solve; }) {
        forwardTo<T, &T::solve>(type.solve);
    }
    if constexpr (requires { &T::trace; }) {
        forwardTo<T, &T::trace>(type.trace);
    }
    if constexpr (requires { &T::measure; }) {
        forwardTo<T, &T::measure>(type.measure);
        type.measuredFrom = T::measuredFrom;
    }
    if constexpr (requires { &T::locks; }) {
        forwardTo<T, &T::locks>(type.locks);
    }
    addMeshFunctions<T>(type);
    addBuilding<T>(type);
    addFrameFunctions<T>(type);
    type.isDynamic = requires { T::isDynamic; };
    type.changesByItself = requires { T::changesByItself; };
    if constexpr (requires { typename T::Solver; }) {
        addSimulation<T>(type);
    }
    return completed(type);
}

} // namespace inbetween
