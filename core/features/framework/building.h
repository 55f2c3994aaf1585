#pragma once

#include "core/base/error.h"
#include "core/base/topology_cache.h"
#include "core/document/hierarchy.h"
#include "core/document/settings.h"
#include "core/features/framework/geometry.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/scene_query.h"
#include "core/procedural/assembly.h"
#include "core/procedural/loft.h"

namespace inbetween {

// A live shape has `Built build(const BuildContext&) const`, which fails by throwing an Error. It runs again only when
// its values change, or an answer that the scene gave it. It may have these too:
//
// - `Handles handles() const`, or the same with a `const FeatureContext&`.
// - `void check() const`, which quickly throws TooLarge, so that the edit is refused. It also runs before each build.
//   Where the size depends on more than the shape's numbers, it takes a `const BuildContext&`, and runs only for edits.
// - `void adapt(const T& before)`, which brings its other values into line when the artist has changed a count or a
//   choice.
//
// What it takes from other objects is in its parent's space. So it lies on them until its own transform moves it.

struct Built {
    Geometry geometry;
    ObjectList materials{}; ///< For an object that has none of its own.
};

struct BuildContext : FeatureContext {
    TopologyCache& cache;
};

/// The mesh of another object, after its deformers.
struct Operand : Piece {
    std::string name;
    ObjectList materials; ///< One for each slot that its faces use.

    void requireFaces() const;
    void requireClosed() const;
};

/// Each throws an Error with the prompt, if the object has not been chosen.
Operand operandOf(const FeatureContext& context, ObjectId object, const char* prompt = translatable("Choose a mesh."));
Shared<Rail> railIn(const FeatureContext& context, ObjectId path, const char* prompt = translatable("Choose a path."));

/// A knob that lies along a line at the value's distance from `origin`.
void addRuler(Handles& handles, std::string_view property, const Ray& line, float value);

template <auto Member>
Property sizeProperty(std::string_view key, std::string_view label, std::string_view tip) {
    return property<Member>(key, label, tip).in(Unit::Metres).between(0, 1e5F);
}

template <auto Member>
Property seedProperty() {
    return property<Member>("seed", "Seed", "Each number gives another").between(0, 1e6F).inSteps();
}

} // namespace inbetween
