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
        deformPartly(points, deformer, context, [&](std::span<Vec3> moved) { deformer.deform(moved, context); });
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

/// A simulated feature shows its solver's state by one of `place`, `solve`, `move` and `produce`.
template <class T>
void addSimulation(FeatureType& type) {
    type.simulation = &simulationOf<T>();
    type.isDynamic = true;
    if constexpr (requires { &T::place; }) {
        type.constrain = [](const void*, const Affine& world, const Vec3& pivot, const FeatureContext& context) {
            return T::place(world, pivot, context);
        };
    }
    if constexpr (requires { &T::move; }) {
        type.deform = [](const void* feature, std::vector<Vec3>& points, const DeformContext& context) {
            static_cast<const T*>(feature)->move(points, context);
        };
    }
    if constexpr (requires { &T::produce; }) {
        type.generate = emptyMesh;
        type.remesh = [](const void*, const Mesh&, const DeformContext& context) { return T::produce(context); };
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
FeatureType entry() {
    FeatureType type{&schemaOf<T>()};
    if constexpr (requires { &T::generate; }) {
        type.generate = [](const void* feature) { return static_cast<const T*>(feature)->generate(); };
    }
    if constexpr (std::derived_from<T, Deformer>) {
        type.deform = runDeformer<T>;
    }
    if constexpr (requires { &T::remesh; }) {
        type.remesh = [](const void* feature, const Mesh& mesh, const DeformContext& context) {
            return static_cast<const T*>(feature)->remesh(mesh, context);
        };
    }
    if constexpr (requires { &T::handles; }) {
        type.handles = handlesOrNone<T>;
    }
    addBuilding<T>(type);
    if constexpr (requires { &T::fit; }) {
        type.fit = [](void* feature, const Box& box) { static_cast<T*>(feature)->fit(box); };
    }
    type.usesTime = requires { T::usesTime; };
    if constexpr (std::derived_from<T, Constraint>) {
        (requires { &T::carry; } ? type.carry : type.constrain) = runConstraint<T>;
    }
    if constexpr (requires { &T::solve; }) {
        type.solve = [](const void* feature, const FeatureContext& context) {
            static_cast<const T*>(feature)->solve(context);
        };
    }
    if constexpr (requires { &T::trace; }) {
        type.trace = [](const void* feature, const FeatureContext& context) {
            return static_cast<const T*>(feature)->trace(context);
        };
    }
    if constexpr (requires { &T::outline; }) {
        type.outline = [](const void* feature, const FeatureContext& context) {
            return static_cast<const T*>(feature)->outline(context);
        };
    }
    type.isDynamic = requires { T::isDynamic; };
    if constexpr (requires { typename T::Solver; }) {
        addSimulation<T>(type);
    }
    return type;
}

} // namespace inbetween
