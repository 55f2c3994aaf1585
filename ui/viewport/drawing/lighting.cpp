#include "ui/viewport/drawing/lighting.h"

#include "core/math/affine.h"
#include "core/math/rotation.h"

#include <QVector2D>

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
                .near = std::max({distance - radius, radius / 100, lamp.light.isLamp() ? lamp.light.radius : 0}),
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
    std::vector<Mat4> shadows;
    for (std::size_t index = 0; index < std::min(mostLights, lamps.size()); ++index) {
        const PlacedLight& lamp = lamps[index];
        const Light& light = lamp.light;
        const Vec2 wide = light.isArea() ? Vec2(1, 0) : Vec2(-2, -3);
        const Vec2 cone = light.isSpot() ? Vec2(light.innerCosine() + 1e-4F, light.outerCosine()) : wide;
        const float radius = light.isArea() ? std::sqrt(light.area() / pi) : light.radius;
        const QString name = QString("lamps[%1].").arg(index);
        stages.set(name + "place", light.isSun() ? toVariant(-lamp.direction, 0) : toVariant(lamp.position, 1));
        stages.set(name + "colour", toVariant(light.colour.rgb * light.intensity / pi, cone.x()));
        stages.set(name + "aim", toVariant(lamp.direction, cone.y()));
        stages.set(name + "size", light.isSun() ? std::tan(light.sunAngle / 2) : radius);
        if (index < Stages::mostShadows && !casters.isEmpty()) {
            shadows.push_back(shadowProjection(lamp, casters));
        }
    }
    stages.castShadows(shadows);
    stages.set("shadowLift", casters.isEmpty() ? 0 : casters.diagonal().norm() / 400);
    stages.set("lampCount", static_cast<int>(std::min(mostLights, lamps.size())));
    stages.set("floorLight", toVariant(lighting.floor));
    stages.set("ceilingLight", toVariant(lighting.ceiling));
    stages.set("bandSteps", static_cast<float>(drawing.frame->output.bands - 1));
    stages.set("gain", std::exp2(lighting.look.exposure));
    stages.set("tone", static_cast<int>(lighting.look.tone));
    const World& world = drawing.frame->world;
    stages.set("fog", toVariant(Vec3(world.fog, world.fogTop, world.fogGlare)));
    stages.set("fogColour", toVariant(world.fogColour.rgb));
    stages.set("panorama", QVector2D(world.strength, world.turn));
    if (lighting.isFull) {
        stages.define(QByteArrayList{world.hasFog() ? "FOG" : "", lighting.panorama ? "PANORAMA" : ""}.join(' '));
    }
}

} // namespace inbetween
