#include "ui/viewport/drawing/lighting.h"

#include "core/math/affine.h"
#include "core/math/rotation.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

bool isSlab(const PlacedObject& object) {
    Vec3 sizes = object.bounds.sizes().cwiseProduct(object.world.linear().colwise().norm().transpose());
    std::ranges::sort(sizes);
    return sizes[0] < 0.03F * sizes[1];
}

/// Slabs are left out, so that a wide ground or a wall does not use up the map.
Box castersOf(const Drawing& drawing) {
    Box box;
    for (const DrawnMesh& mesh : drawing.meshes) {
        box.extend(isSlab(*mesh.object) ? Box() : worldBounds(*mesh.object));
    }
    return box;
}

/// From the world to a shadow map's clip space. A lamp among the meshes shadows a wide cone: its own, or downward.
Mat4 shadowProjection(const PlacedLight& lamp, const Box& casters) {
    const float radius = std::max(casters.diagonal().norm() / 2, 1e-4F);
    const Vec3 eye = lamp.light.isSun() ? Vec3(casters.center() - 1.1F * radius * lamp.direction) : lamp.position;
    const float distance = (casters.center() - eye).norm();
    const bool isOutside = distance > 1.05F * radius;
    Camera lens{.projection = lamp.light.isSun() ? Projection::Orthographic : Projection::Perspective,
                .height = 2 * radius,
                .near = std::max(distance - radius, radius / 100),
                .far = distance + radius};
    lens.setVerticalAngle(isOutside ? 2 * std::asin(radius / distance)
                                    : std::min(lamp.light.isSpot() ? lamp.light.coneAngle : pi, radians(150)));
    const Vec3 own = lamp.light.type == LightType::Point ? Vec3(-Vec3::UnitY()) : lamp.direction;
    return lens.projectionMatrix(1) *
           compose({eye, lookRotation(isOutside ? Vec3(casters.center() - eye) : own)}).inverse().matrix();
}

} // namespace

void setLighting(Stages& stages, const Drawing& drawing) {
    constexpr std::size_t mostLights = 8;
    const Lighting& lighting = drawing.lighting;
    const Box casters = lighting.isFull ? castersOf(drawing) : Box();
    std::vector<PlacedLight> lamps = lighting.lamps;
    std::ranges::stable_sort(lamps, std::greater(), [&](const PlacedLight& lamp) {
        const float spread =
            lamp.light.isSun() || casters.isEmpty() ? 1 : (lamp.position - casters.center()).squaredNorm() + 1e-6F;
        return lamp.light.intensity * lamp.light.colour.rgb.sum() / spread;
    });
    QVariantList places;
    QVariantList colours;
    QVariantList aims;
    std::vector<Mat4> shadows;
    for (std::size_t index = 0; index < mostLights; ++index) {
        const PlacedLight lamp = index < lamps.size() ? lamps[index] : PlacedLight();
        const Light& light = lamp.light;
        const Vec2 wide = light.isArea() ? Vec2(1, 0) : Vec2(-2, -3);
        const Vec2 cone = light.isSpot() ? Vec2(light.innerCosine() + 1e-4F, light.outerCosine()) : wide;
        places << (light.isSun() ? toVariant(-lamp.direction, 0) : toVariant(lamp.position, 1));
        colours << toVariant(light.colour.rgb * light.intensity / pi, cone.x());
        aims << toVariant(lamp.direction, cone.y());
        if (index < std::min(lamps.size(), Stages::mostShadows) && !casters.isEmpty()) {
            shadows.push_back(shadowProjection(lamp, casters));
        }
    }
    stages.castShadows(shadows);
    stages.set("shadowLift", casters.isEmpty() ? 0 : casters.diagonal().norm() / 400);
    stages.set("lightCount", static_cast<int>(std::min(mostLights, lamps.size())));
    stages.set("lightPlaces[0]", places);
    stages.set("lightColours[0]", colours);
    stages.set("lightAims[0]", aims);
    stages.set("floorLight", toVariant(lighting.floor));
    stages.set("ceilingLight", toVariant(lighting.ceiling));
    stages.set("bandSteps", drawing.isToon() ? static_cast<float>(drawing.frame->output.bands - 1) : 0.0F);
    stages.set("gain", std::exp2(lighting.look.exposure));
    stages.set("filmic", lighting.look.tone == Tone::Filmic);
}

} // namespace inbetween
