#include "core/features/deformers/elastic_solid.h"

#include "core/deform/boundary_elements.h"

namespace inbetween {
namespace {

/// Each grip holds the points that are nearest to it and within the radius, and always its own nearest.
std::vector<int> gripsOn(std::span<const Vec3> points, std::span<const Vec3> places, float radius) {
    std::vector<int> grips(points.size(), ElasticResponse::free);
    const auto nearestTo = [](std::span<const Vec3> among, const Vec3& place) {
        return static_cast<int>(
            std::ranges::min_element(among, {}, [&](const Vec3& own) { return (own - place).squaredNorm(); }) -
            among.begin());
    };
    for (std::size_t point = 0; point < points.size(); ++point) {
        if (const int grip = nearestTo(places, points[point]); (places[grip] - points[point]).norm() <= radius) {
            grips[point] = grip;
        }
    }
    for (int grip = 0; const Vec3& place : places) {
        grips[nearestTo(points, place)] = grip++;
    }
    return grips;
}

} // namespace

void ElasticSolid::fit(const Box& box) {
    const Vec3 sizes = roomyBox(box, 1).sizes();
    int axis = 0;
    Vec3(sizes + 1e-3F * sizes.norm() * Vec3::UnitY()).maxCoeff(&axis);
    const Vec3 half = sizes[axis] / 2 * Vec3::Unit(axis);
    places = {{0, box.center() - half}, {1, box.center() + half}};
    radius = std::min(0.45F * sizes[axis], 0.51F * (sizes - 2 * half).norm());
}

void ElasticSolid::adapt(const ElasticSolid& /*before*/) {
    Vec3 middle = Vec3::Zero();
    std::ranges::for_each(places, [&](const Element& own) { middle += own.value / places.size(); });
    for (Vectors* list : {&places, &offsets}) {
        std::erase_if(*list, [this](const Element& own) { return own.id >= count; });
        for (int id = 0; id < count; ++id) {
            if (const auto angle = static_cast<float>(id); !findElement(*list, id)) {
                list->push_back({id, list == &places ? Vec3(middle + radius * Vec3(std::cos(angle), 0, std::sin(angle)))
                                                     : Vec3::Zero()});
            }
        }
    }
}

void ElasticSolid::deform(std::span<Vec3> points, const DeformContext& context) const {
    const std::vector<Vec3> pulls = denseOffsets(offsets, count);
    if (std::ranges::all_of(pulls, [](const Vec3& pull) { return pull.isZero(0); })) {
        return;
    }
    const Mesh& rest = context.mesh;
    const std::vector<Vec3> centres = denseOffsets(places, count);
    const Fingerprint inputs = Fingerprint()
                                   .add('e')
                                   .add(rest.points.revision())
                                   .add(rest.triangles.revision())
                                   .addAll<Vec3>(centres)
                                   .add(radius)
                                   .add(poisson);
    const auto moves = context.cache.get(inputs, [&] {
        const Mesh boundary = elasticBoundaryOf(rest);
        const ElasticResponse response(boundary, gripsOn(boundary.points, centres, radius), count, poisson);
        return boundary.points == rest.points ? response.moves
                                              : carriedOver(response.moves, boundary.points, rest.points);
    });
    auto flat = Eigen::VectorXf::Map(points.front().data(), 3 * std::ssize(points));
    for (int column = 0; column < 3 * count; ++column) {
        flat += pulls[column / 3][column % 3] * moves->col(column);
    }
}

Handles ElasticSolid::handles() const {
    Handles handles;
    const std::vector<Vec3> centres = denseOffsets(places, count);
    const std::vector<Vec3> pulls = denseOffsets(offsets, count);
    for (int grip = 0; grip < count; ++grip) {
        handles.addPoint(offsetsKey, pulls[grip], centres[grip], grip);
        handles.addPoint("places", centres[grip], -radius * Vec3::UnitX(), grip);
        handles.wires.addCurve(1, [&](float share) -> Vec3 { return centres[grip] + share * pulls[grip]; });
        for (const int axis : {1, 2}) {
            handles.wires.addCurve(48, [&](float share) -> Vec3 {
                return centres[grip] + Eigen::AngleAxisf(2 * pi * share, Vec3::Unit(axis)) * (radius * Vec3::UnitX());
            });
        }
    }
    return handles;
}

Schema ElasticSolid::describe() {
    using E = ElasticSolid;
    return deformerSchema<E>(
        "elasticSolid", "Elastic solid",
        {property<&E::count>("grips", "Grips", "The places that hold it. One that is not pulled is a pin")
             .between(1, mostGrips)
             .unkeyed(),
         offsetsProperty<&E::offsets>(),
         property<&E::places>("places", "Grip", "Where it holds the mesh").in(Unit::Metres),
         property<&E::radius>("radius", "Radius", "How much of the surface each grip holds")
             .in(Unit::Metres)
             .atLeast(1e-6F)
             .unkeyed(),
         property<&E::poisson>("poisson", "Bulge", "Poisson's ratio. At 0.5 it keeps its volume, as rubber does")
             .between(0, 0.5F)
             .unkeyed()});
}

} // namespace inbetween
