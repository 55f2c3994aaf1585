#include "core/features/deformers/subdivision.h"
#include "core/features/framework/catalogue.h"
#include "core/features/shapes/cached_shape.h"
#include "core/io/import/polygon_mesh.h"
#include "core/io/usd/import_source.h"

namespace inbetween {
namespace {

template <class T>
std::vector<T> cornersOf(const UsdExchange& exchange, const Json& mesh, const char* key, std::size_t count) {
    const Json described = mesh.value(key, Json());
    std::vector<T> corners;
    if (!described.is_null()) {
        const std::vector<T> values = exchange.take<T>(described, "values");
        std::ranges::transform(exchange.take<Index>(described, "indices"), std::back_inserter(corners),
                               [&](Index index) { return values.at(index); });
        corners.resize(count, T::Zero());
    }
    return corners;
}

/// A file gives no level, so it is the usual one, or less for a dense cage.
Settings subdivisionOf(const Json& described, std::size_t faces) {
    constexpr std::size_t mostShown = 100'000;
    Subdivision subdivision{.scheme = described.at("loop") ? Scheme::Loop : Scheme::CatmullClark,
                            .keepsCorners = described.at("keepsCorners")};
    while (!described.contains("own") && subdivision.level > 0 && faces << (2U * subdivision.level) > mostShown) {
        subdivision.renderLevel = subdivision.level--;
    }
    return withOwnValues(Settings::of(subdivision), described.value("own", Json()));
}

} // namespace

Mesh UsdGeometryReader::barePolygons(const Json& described) const {
    const UsdExchange& exchange = source_->exchange;
    Mesh mesh{Buffer(exchange.take<Vec3>(described, "points")), Buffer(exchange.take<Index>(described, "faceStarts")),
              Buffer(exchange.take<Index>(described, "corners")),
              Buffer(exchange.take<std::uint16_t>(described, "slots"))};
    std::map<Edge, float> sharp;
    for (const Crease& crease : exchange.take<Crease>(described, "creases")) {
        if (std::max(crease.edge.low, crease.edge.high) < mesh.points.size() && crease.sharpness > 0) {
            sharp[{crease.edge.low, crease.edge.high}] = std::min(crease.sharpness, Crease::permanent);
        }
    }
    mesh.creases = creasesFrom(sharp);
    return mesh;
}

UsdGeometryReader::Made UsdGeometryReader::made(const Json& described, Mesh mesh, bool isSmooth) const {
    const UsdExchange& exchange = source_->exchange;
    const std::size_t corners = mesh.cornerPoints.size();
    std::vector<float> numbers(mesh.points.size());
    std::iota(numbers.begin(), numbers.end(), 0.0F);
    mesh.masks = {Buffer(numbers)};
    mesh =
        meshOf({std::move(mesh), cornersOf<Vec3>(exchange, described, "normals", corners),
                cornersOf<Vec2>(exchange, described, "uvs", corners),
                cornersOf<Vec2>(exchange, described, "secondUvs", corners),
                cornersOf<Vec4>(exchange, described, "tints", corners), [isSmooth](Index, Index) { return isSmooth; }});
    const Buffer<float> sources = std::exchange(mesh.masks, {}).front();
    return {Shared(std::move(mesh)), {sources.begin(), sources.end()}, numbers.size()};
}

const UsdGeometryReader::Made& UsdGeometryReader::madeOnce(const Json& sample, bool isSmooth) {
    const std::size_t place = sample.at("mesh");
    if (!made_.contains(place)) {
        const Json& described = source_->exchange.scene.at("meshes").at(place);
        made_.emplace(place, made(described, barePolygons(described), isSmooth));
    }
    return made_.at(place);
}

Shared<Mesh> UsdGeometryReader::riggedMesh(const Json& described) const {
    const UsdExchange& exchange = source_->exchange;
    const Json& polygons = exchange.scene.at("meshes").at(described.at("samples").at(0).at("mesh").get<std::size_t>());
    Mesh mesh = barePolygons(polygons);
    if (described.contains("skin")) {
        const std::vector<Influence> influences = exchange.take<Influence>(described.at("skin"), "influences");
        const std::size_t width = influences.size() / std::max<std::size_t>(mesh.points.size(), 1);
        SkinBuilder builder;
        for (std::size_t point = 0; point < mesh.points.size(); ++point) {
            std::ranges::for_each(std::span(influences).subspan(point * width, width),
                                  [&](Influence own) { builder.add(own.joint, own.weight); });
            builder.endPoint();
        }
        mesh.skin = builder.take();
    }
    for (const Json& shape : listIn(described, "shapes")) {
        mesh.shapes.push_back({shape.at("name"), Buffer(exchange.take<Vec3>(shape, "offsets"))});
        for (const Json& own : shape.at("inBetweens")) {
            mesh.shapes.back().inBetweens.push_back({own.at("weight"), Buffer(exchange.take<Vec3>(own, "offsets"))});
        }
    }
    return made(polygons, std::move(mesh), described.contains("subdivision")).mesh;
}

Settings UsdGeometryReader::cacheOf(const Json& described) {
    const UsdExchange& exchange = source_->exchange;
    GeometryCache cache{.isInstanced = described.at("form") == "instances"};
    for (const Json& own : described.at("samples")) {
        CacheSample& sample = cache.samples.emplace_back(CacheSample{source_->timeOf(own.at("frame"))});
        std::vector<Vec3> points = exchange.take<Vec3>(own, "points");
        if (own.contains("mesh")) {
            const Made& faces = madeOnce(own, described.contains("subdivision"));
            const std::vector<Vec3> given = std::exchange(points, {});
            for (std::size_t point = 0; given.size() == faces.sourceCount && point < faces.sources.size(); ++point) {
                points.push_back(given[faces.sources[point]]);
            }
            sample.mesh = faces.mesh;
        }
        sample.points = Buffer(std::move(points));
        sample.placings = Buffer(exchange.take<Affine>(own, "placings"));
        sample.colours = Buffer(exchange.take<Vec3>(own, "colours"));
        sample.radii = Buffer(exchange.take<float>(own, "radii"));
        sample.opacities = Buffer(exchange.take<float>(own, "opacities"));
        sample.tails = Buffer(exchange.take<Vec3>(own, "tails"));
    }
    return Settings::of(CachedShape{.cache = checkedCache(std::move(cache)), .glow = described.value("glow", 0.0F)});
}

void UsdGeometryReader::read(const Json& described, std::size_t index, std::span<const std::size_t> places) {
    DraftNode& node = source_->draft.nodes[index];
    for (const Json& material : listIn(described, "materials")) {
        node.materials.push_back(material.is_null() ? std::nullopt : std::optional(material.get<std::size_t>()));
    }
    if (const Json primitive = described.value("primitive", Json()); !primitive.is_null()) {
        node.generator = withOwnValues(Settings(*findFeatureType(primitive.at("type").get<std::string>())->schema),
                                       primitive.at("own"));
    }
    if (!described.contains("form")) {
        return;
    }
    const Json& samples = described.at("samples");
    if (described.contains("skin") || described.contains("shapes")) {
        node.mesh = riggedMesh(described);
    } else if (described.at("form") == "mesh" && samples.size() == 1) {
        node.mesh = madeOnce(samples[0], described.contains("subdivision")).mesh;
    } else {
        node.generator = cacheOf(described);
    }
    if (described.contains("subdivision")) {
        node.subdivision = subdivisionOf(described.at("subdivision"),
                                         (node.mesh ? node.mesh : madeOnce(samples[0], true).mesh)->faceCount());
    }
    if (const Json skin = described.value("skin", Json()); !skin.is_null()) {
        std::ranges::transform(skin.at("joints"), std::back_inserter(node.skinJoints),
                               [&](const Json& joint) { return places[joint.get<std::size_t>()]; });
        node.inverseBinds = source_->exchange.take<Affine>(skin, "inverseBinds");
        node.skinMethod = skin.at("dualQuaternion") ? SkinMethod::DualQuaternion : SkinMethod::Linear;
    }
    if (described.contains("weights")) {
        const auto [times, weights] = source_->samplesOf(described.at("weights"));
        for (int shape = 0; shape < weights.rows(); ++shape) {
            node.shapeWeights.push_back(weights(shape, 0));
            source_->addTrack({index, "weights", shape, {}, DraftPart::Shapes}, times, weights.row(shape));
        }
    }
}

} // namespace inbetween
