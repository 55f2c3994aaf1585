#include "core/features/catalogue.h"

#include "core/features/blend_shapes.h"
#include "core/features/camera.h"
#include "core/features/driver.h"
#include "core/features/joint.h"
#include "core/features/layer_settings.h"
#include "core/features/light.h"
#include "core/features/material.h"
#include "core/features/primitives.h"
#include "core/features/reference.h"
#include "core/features/scene.h"
#include "core/features/skin.h"
#include "core/features/slider.h"
#include "core/features/stored_mesh.h"
#include "core/features/surface.h"

namespace inbetween {
namespace {

template <class T>
void runDeformer(const void* feature, std::vector<Vec3>& points, const DeformContext& context) {
    const T& deformer = *static_cast<const T*>(feature);
    if (!deformer.enabled || deformer.strength == 0) {
        return;
    }
    std::vector<Vec3> moved = points;
    deformer.deform(moved, context);
    if (deformer.strength != 1) {
        for (std::size_t index = 0; index < points.size(); ++index) {
            moved[index] = points[index] + deformer.strength * (moved[index] - points[index]);
        }
    }
    points = std::move(moved);
}

template <class T>
FeatureType typeOf() {
    FeatureType type{&schemaOf<T>()};
    if constexpr (requires { &T::generate; }) {
        type.generate = [](const void* feature) { return static_cast<const T*>(feature)->generate(); };
    }
    if constexpr (std::derived_from<T, Deformer>) {
        type.deform = runDeformer<T>;
    }
    return type;
}

} // namespace

std::span<const FeatureType> featureTypes() {
    static const std::vector<FeatureType> types{
        typeOf<Transform>(),     typeOf<Cube>(),   typeOf<Sphere>(),     typeOf<Plane>(),       typeOf<Cylinder>(),
        typeOf<Cone>(),          typeOf<Torus>(),  typeOf<StoredMesh>(), typeOf<BlendShapes>(), typeOf<Skin>(),
        typeOf<Surface>(),       typeOf<Joint>(),  typeOf<Camera>(),     typeOf<Light>(),       typeOf<Material>(),
        typeOf<World>(),         typeOf<Output>(), typeOf<Reference>(),  typeOf<Slider>(),      typeOf<Driver>(),
        typeOf<LayerSettings>(),
    };
    return types;
}

const FeatureType* findFeatureType(std::string_view key) {
    const std::span<const FeatureType> types = featureTypes();
    const auto found = std::ranges::find(types, key, [](const FeatureType& type) { return type.schema->key; });
    return found == types.end() ? nullptr : &*found;
}

} // namespace inbetween
