#include "core/render/props.h"

#include <algorithm>
#include <utility>

namespace inbetween {

Affine Prop::worldAt(float time) const {
    if (isStill()) {
        return object().world;
    }
    return Affine(Between(time, moments.size()).blend([this](std::size_t own) -> const Mat4& {
        return moments[own]->world.matrix();
    }));
}

Vec3 Prop::pointAt(std::size_t corner, float time) const {
    const auto at = [&](std::size_t own) -> const Vec3& { return moments[own]->mesh->pointAt(corner); };
    return deforms ? Between(time, moments.size()).blend(at) : at(0);
}

Vec3 Prop::normalAt(std::size_t corner, float time) const {
    const auto at = [&](std::size_t own) -> const Vec3& { return moments[own]->mesh->normals.at(corner); };
    return deforms ? Between(time, moments.size()).blend(at) : at(0);
}

std::vector<Prop> propsOf(const Shot& shot) {
    std::vector<Prop> props;
    for (std::size_t index = 0; index < shot.frame().objects.size(); ++index) {
        const PlacedObject& first = shot.frame().objects[index];
        if (!first.visible || !first.mesh || first.mesh->points.empty() ||
            !first.world.inverse().matrix().allFinite()) {
            continue;
        }
        Prop prop;
        bool moves = false;
        bool keepsFaces = !first.mesh->triangles.empty();
        for (const Frame& frame : shot.moments) {
            const PlacedObject& own = *prop.moments.emplace_back(&frame.objects[index]);
            moves = moves || own.world.matrix() != first.world.matrix();
            prop.deforms = prop.deforms || own.mesh != first.mesh;
            keepsFaces = keepsFaces && own.mesh &&
                         (own.mesh->cornerPoints == first.mesh->cornerPoints ||
                          (own.mesh->points.size() == first.mesh->points.size() &&
                           std::ranges::equal(own.mesh->cornerPoints, first.mesh->cornerPoints)));
        }
        prop.deforms = prop.deforms && keepsFaces;
        prop.moments.resize(moves || prop.deforms ? prop.moments.size() : 1);
        props.push_back(std::move(prop));
    }
    return props;
}

} // namespace inbetween
