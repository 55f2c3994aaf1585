#pragma once

#include "core/base/topology_cache.h"
#include "core/features/framework/geometry.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/scene_query.h"

namespace inbetween {

/// What a feature in the stack may know besides its own settings. The stack runs again when any answer that `query`
/// gave it changes.
struct DeformContext : FeatureContext {
    const Mesh& mesh;     ///< As it was made, or as the last change of faces left it.
    TopologyCache& cache; ///< For work that serves many frames.
    bool forRender = false;
    bool isLast = false; ///< No later deformer needs the mesh's weights, shapes and masks.
    /// Null unless it alone moves the points, and in full. It may then fill in the mesh's normals, which saves making
    /// them.
    std::vector<Vec3>* normals = nullptr;
};

/// The settings that all features that move points have. Each also has
/// `void deform(std::span<Vec3> points, const DeformContext& context) const`, which fails by throwing an Error before
/// it moves any. It may have `Handles handles() const` and `void fit(const Box&)`.
struct Deformer {
    bool enabled = true;
    float strength = 1;
    int mask = 0; ///< Counts the mesh's masks from one.
};

constexpr std::string_view maskKey = "mask";

/// Zero for any feature that has no mask.
inline int maskNumberOf(const Settings& settings) {
    const Property* property = settings.schema().find(maskKey);
    return property ? std::get<int>(settings.get(*property)) : 0;
}

template <class T>
Schema deformerSchema(std::string_view key, std::string_view label, std::vector<Property> properties) {
    properties.insert(
        properties.end(),
        {property<&Deformer::strength, T>("strength", "Strength", "How much of its effect is used").between(0, 1),
         property<&Deformer::mask, T>(maskKey, "Mask", "Painted weights that say where it acts").atLeast(0).unkeyed(),
         property<&Deformer::enabled, T>("enabled", "Enabled", "Whether it acts at all")});
    return schema<T>(key, label, std::move(properties));
}

template <auto Member>
Property offsetsProperty() {
    return property<Member>(offsetsKey, "Point", "How far the point is from its place at rest")
        .in(Unit::Metres)
        .inPose();
}

/// One for each id below `count`, with zero for those that are absent.
inline std::vector<Vec3> denseOffsets(const Vectors& list, std::size_t count) {
    std::vector<Vec3> offsets(count, Vec3::Zero());
    for (const auto& [id, offset] : list) {
        if (static_cast<std::size_t>(id) < count) {
            offsets[id] = offset;
        }
    }
    return offsets;
}

inline Vectors restOffsets(std::size_t count) {
    Vectors list(count);
    std::ranges::for_each(list, [id = 0](Element& element) mutable { element.id = id++; });
    return list;
}

/// A box a little larger, with no side much thinner than the others.
inline Box roomyBox(const Box& box, float factor) {
    const float longest = box.sizes().maxCoeff() > 0 ? box.sizes().maxCoeff() : 1;
    const Vec3 half = factor / 2 * box.sizes().cwiseMax(longest / 10);
    return {box.center() - half, box.center() + half};
}

} // namespace inbetween
