#include "core/io/usd/export_surface.h"

#include "core/edit/meshes.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/framework/catalogue.h"
#include "core/io/export/game_meshes.h"
#include "core/math/affine.h"
#include "core/procedural/assembly.h"

namespace inbetween {
namespace {

/// The copies that have the same faces and materials, in the order in which those first come.
std::vector<std::vector<const PlacedObject*>> copiesByMesh(const Frame& frame, ObjectId emitter) {
    std::vector<std::vector<const PlacedObject*>> groups;
    for (const PlacedObject& copy : frame.copies) {
        if (copy.id == emitter) {
            const auto group = std::ranges::find_if(groups, [&](const auto& own) {
                return own.front()->mesh()->triangles == copy.mesh()->triangles &&
                       own.front()->materials == copy.materials;
            });
            (group == groups.end() ? groups.emplace_back() : *group).push_back(&copy);
        }
    }
    return groups;
}

bool isSteady(const Document& document, ClipId clip, const Frame& first, ObjectId object, const Feature& feature) {
    const auto isAnimated = [&](const Channel& own) { return own.feature == feature.id && own.property != "weights"; };
    const auto isOwn = [&](const Problem& own) { return own.object == object && own.feature == feature.id; };
    return std::ranges::none_of(animatedChannels(document, clip, object), isAnimated) &&
           std::ranges::none_of(first.problems, isOwn);
}

bool actsWholly(const Deformer* deformer) {
    return deformer && deformer->enabled && deformer->strength == 1 && deformer->mask == 0;
}

template <class T>
Json putCorners(const CornerValues<T>& corners, UsdExchange& exchange) {
    return corners.empty() ? Json()
                           : Json{{"values", exchange.put(corners.values)}, {"indices", exchange.put(corners.indices)}};
}

bool differOnlyInPoints(const Mesh& one, const Mesh& other) {
    const auto same = [](const auto& a, const auto& b) { return a == b || std::ranges::equal(a, b); };
    return haveSameFaces(one, other) && same(one.faceStarts, other.faceStarts) &&
           same(one.faceMaterials, other.faceMaterials) && same(one.normals.indices, other.normals.indices) &&
           same(one.uvs.values, other.uvs.values) && same(one.uvs.indices, other.uvs.indices) &&
           same(one.colours, other.colours);
}

void recordParticles(const ParticleCloud& cloud, const Affine& world, Json& sample, UsdExchange& exchange) {
    // In USD the object's transform acts on their sizes too.
    const float scale = std::max(std::cbrt(std::abs(world.linear().determinant())), 1e-9F);
    std::vector<float> radii = cloud.radii;
    std::ranges::for_each(radii, [scale](float& radius) { radius /= scale; });
    sample.update({{"points", exchange.put(cloud.points)},
                   {"colours", exchange.put(cloud.colours)},
                   {"radii", exchange.put(radii)},
                   {"opacities", exchange.put(cloud.opacities)},
                   {"tails", exchange.put(cloud.tails)},
                   {"glow", cloud.glow}});
}

void recordStrands(const Strands& strands, const Frame& frame, const PlacedObject& object, Json& sample,
                   UsdExchange& exchange) {
    const float scale = std::max(std::cbrt(std::abs(object.world.linear().determinant())), 1e-9F);
    std::vector<float> radii(strands.pointsEach);
    std::ranges::generate(radii, [&, point = 0U]() mutable { return strands.radiusAt(point++) / scale; });
    sample.update({{"points", exchange.put(strands.points)},
                   {"radii", exchange.put(radii)},
                   {"colours", exchange.put(std::span(&frame.materialOf(object, 0).colour.rgb, 1))}});
}

} // namespace

std::size_t UsdMeshes::put(const Mesh& mesh) {
    const auto [place, isNew] = places_.try_emplace(revisionsOf(mesh), places_.size());
    if (isNew) {
        exchange->scene["meshes"].push_back({{"points", exchange->put(mesh.points)},
                                             {"faceStarts", exchange->put(mesh.faceStarts)},
                                             {"corners", exchange->put(mesh.cornerPoints)},
                                             {"slots", exchange->put(mesh.faceMaterials)},
                                             {"normals", putCorners(mesh.normals, *exchange)},
                                             {"uvs", putCorners(mesh.uvs, *exchange)},
                                             {"secondUvs", putCorners(mesh.secondUvs, *exchange)},
                                             {"colours", exchange->put(mesh.colours)},
                                             {"alphas", exchange->put(mesh.alphas)},
                                             {"creases", exchange->put(mesh.creases)}});
    }
    return place->second;
}

UsdSurface::UsdSurface(const Document& document, const Request& start, const Frame& first, ObjectId id, bool isFrozen,
                       std::optional<std::size_t> ownCopy)
    : object(id), copy(ownCopy), document_(&document), isFrozen_(isFrozen) {
    const Object& own = document.object(id);
    const std::vector<FeatureId> stack = copy ? std::vector<FeatureId>() : stackOf(own);
    const auto* last = stack.empty() ? nullptr : own.feature(stack.back())->settings.as<Subdivision>();
    const auto remeshes = [&](FeatureId feature) { return typeOf(*own.feature(feature)).remesh != nullptr; };
    const Shared<Mesh>& cage = first.find(id)->cage();
    if (last && last->enabled && cage && std::ranges::count_if(stack, remeshes) == 1 &&
        isSteady(document, start.clip, first, id, *own.feature(stack.back())) &&
        (last->scheme == Scheme::CatmullClark ||
         (last->scheme == Scheme::Loop && cage->triangles.size() == cage->faceCount()))) {
        subdivision_ = own.feature(stack.back())->settings;
    }
    first_ = geometryIn(first);
    if (!copy && !isFrozen) {
        planRig(start, first);
    }
}

void UsdSurface::planRig(const Request& start, const Frame& first) {
    const Object& own = document_->object(object);
    hasRig_ = own.find<Skin>() || own.find<BlendShapes>();
    std::vector<FeatureId> stack = stackOf(own);
    stack.resize(stack.size() - (subdivision_ ? 1 : 0));
    isRigged_ = hasRig_ && isEditableMesh(own) && std::ranges::all_of(own.features, [&](const Feature& feature) {
                    const FeatureType& type = typeOf(feature);
                    return !type.build && (!(type.generate || type.isInStack()) ||
                                           isSteady(*document_, start.clip, first, object, feature));
                });
    for (const FeatureId id : stack) {
        const Settings& settings = own.feature(id)->settings;
        if (actsWholly(settings.as<BlendShapes>()) && id == stack.front()) {
            shapes_ = id;
        } else if (actsWholly(settings.as<Skin>()) && id == stack.back()) {
            skin_ = settings.as<Skin>();
        } else {
            isRigged_ = false;
        }
    }
    rest_ = isRigged_ ? meshBeforeStack(*document_, start, object) : rest_;
    if (!isRigged_ || !skin_) {
        return;
    }
    reaches_.resize(skin_->joints.size());
    for (std::size_t point = 0; point < rest_->points.size(); ++point) {
        // UsdSkel would move a point that has no weights to the origin.
        isRigged_ = isRigged_ && !rest_->skin.of(point).empty();
        std::ranges::for_each(rest_->skin.of(point),
                              [&](Influence influence) { reaches_[influence.joint].extend(rest_->points[point]); });
    }
    isRigged_ = isRigged_ && (skin_->method == SkinMethod::Linear || rest_->dualShares.empty());
}

void UsdSurface::bind(const UsdLayout& layout, BindPoses& binds) {
    if (!isRigged_ || !skin_) {
        return;
    }
    // A skeleton has one bind pose for all its meshes, and each mesh a matrix into that.
    geometryBind_ = layout.nodes[layout.nodeOf.at(object)].world;
    for (std::size_t joint = 0; joint < skin_->joints.size(); ++joint) {
        if (const auto bound = binds.find(layout.nodeOf.at(skin_->joints[joint])); bound != binds.end()) {
            geometryBind_ = bound->second * skin_->inverseBinds[joint];
        }
    }
    for (std::size_t joint = 0; joint < skin_->joints.size(); ++joint) {
        binds.try_emplace(layout.nodeOf.at(skin_->joints[joint]),
                          geometryBind_ * safeInverse(skin_->inverseBinds[joint]));
    }
}

Geometry UsdSurface::geometryIn(const Frame& frame) {
    const PlacedObject& placed = *frame.find(object);
    if (!copy) {
        materials = materials.empty() ? placed.materials : materials;
        const auto* cloud = placed.geometry.as<ParticleCloud>();
        if (cloud && !cloud->turns.empty()) { // Its copies are surfaces of their own.
            return {};
        }
        return subdivision_ ? placed.cage() : placed.geometry;
    }
    const auto groups = copiesByMesh(frame, object);
    if (*copy >= groups.size()) {
        return {};
    }
    const PlacedObject& original = *groups[*copy].front();
    materials = original.materials;
    InstancedMesh instances{original.mesh(), original.bounds, {}};
    std::ranges::transform(groups[*copy], std::back_inserter(instances.placings),
                           [toOwn = safeInverse(placed.world)](const PlacedObject* own) { return toOwn * own->world; });
    if (std::ranges::all_of(groups[*copy],
                            [&](const PlacedObject* own) { return own->geometry == original.geometry; }) &&
        placed.geometry.as<ParticleCloud>()) {
        return Shared(std::move(instances));
    }
    // People are each in a pose of their own, so they are written as one mesh.
    std::vector<Vec3> points;
    for (std::size_t index = 0; index < instances.placings.size(); ++index) {
        std::ranges::transform(groups[*copy][index]->mesh()->points, std::back_inserter(points),
                               [&](const Vec3& point) -> Vec3 { return instances.placings[index] * point; });
    }
    return withPoints(repeated(*instances.prototype, instances.placings), std::move(points));
}

void UsdSurface::survey(const Frame& frame, const Request& request, const UsdLayout& layout, const BindPoses& binds,
                        float tolerance) {
    const Geometry geometry = isFrozen_ ? first_ : geometryIn(frame);
    const Mesh* mesh = geometry.as<Mesh>();
    const Mesh* before = first_.as<Mesh>();
    changes_ = changes_ || (geometry != first_ && !(mesh && before && differOnlyInPoints(*mesh, *before) &&
                                                    std::ranges::equal(mesh->points, before->points)));
    hasParticles_ = hasParticles_ || geometry.as<ParticleCloud>();
    hasStrands_ = hasStrands_ || geometry.as<Strands>();
    if (geometry.pointCount() > 0) {
        const auto* instances = geometry.as<InstancedMesh>();
        hasPoints_ = true;
        isInstanced_ = isInstanced_ && instances && std::ranges::all_of(instances->placings, isTrs);
    }
    if (isRigged_ && shapes_) {
        const Settings now = settingsAt(*document_, request, object, shapes_);
        std::vector<float> weights;
        std::ranges::transform(now.as<BlendShapes>()->weights, std::back_inserter(weights), &Weight::value);
        weights.resize(rest_->shapes.size());
        weights_.add(weights);
    }
    if (!isRigged_ || !skin_) {
        return;
    }
    const PlacedObject& placed = *frame.find(object);
    const Affine parent = placed.parent ? frame.find(placed.parent)->world : Affine::Identity();
    const Affine onTop = placed.world * safeInverse(parent * document_->object(object).offset);
    for (std::size_t joint = 0; joint < reaches_.size(); ++joint) {
        const std::size_t node = layout.nodeOf.at(skin_->joints[joint]);
        const Affine ours = onTop * frame.find(skin_->joints[joint])->world * skin_->inverseBinds[joint];
        const Affine theirs = layout.nodes[node].world * safeInverse(binds.at(node)) * geometryBind_;
        for (int corner = 0; corner < 8 && !reaches_[joint].isEmpty(); ++corner) {
            const Vec3 point = reaches_[joint].corner(static_cast<Box::CornerType>(corner));
            isRigged_ = isRigged_ && (ours * point - theirs * point).norm() <= tolerance;
        }
    }
}

void UsdSurface::recordMesh(const Mesh& mesh, Json& sample, UsdMeshes& meshes) {
    if (!faces_ || !differOnlyInPoints(*faces_, mesh)) {
        faces_ = Shared(mesh);
    } else if (faces_->points != mesh.points) {
        sample["points"] = meshes.exchange->put(mesh.points);
        sample["normals"] = subdivision_ ? Json() : meshes.exchange->put(mesh.normals.values);
    }
    sample["mesh"] = meshes.put(*faces_);
}

void UsdSurface::record(const Frame& frame, double frameNumber, UsdMeshes& meshes) {
    const Geometry geometry = isCached() ? geometryIn(frame) : first_;
    Json& sample = samples_.emplace_back(Json{{"frame", frameNumber}});
    if (hasParticles_) {
        const auto* cloud = geometry.as<ParticleCloud>();
        recordParticles(cloud ? *cloud : ParticleCloud(), frame.find(object)->world, sample, *meshes.exchange);
    } else if (hasStrands_) {
        const auto* strands = geometry.as<Strands>();
        recordStrands(strands ? *strands : Strands(), frame, *frame.find(object), sample, *meshes.exchange);
    } else if (isInstanced_ && hasPoints_) {
        const auto* instances = geometry.as<InstancedMesh>();
        recordMesh(instances ? *instances->prototype : *(faces_ ? faces_ : Shared(Mesh())), sample, meshes);
        sample["placings"] = instances ? meshes.exchange->put(instances->placings) : Json();
    } else {
        const Shared<Mesh> mesh = isRigged_ ? rest_ : geometry.mesh();
        recordMesh(mesh ? *mesh : Mesh(), sample, meshes);
    }
}

Json UsdSurface::describeSkin(const UsdLayout& layout, UsdExchange& exchange) const {
    Json joints = Json::array();
    std::ranges::transform(skin_->joints, std::back_inserter(joints),
                           [&](ObjectId id) { return layout.nodeOf.at(id); });
    return {{"joints", std::move(joints)},
            {"starts", exchange.put(rest_->skin.starts)},
            {"influences", exchange.put(rest_->skin.influences)},
            {"bind", exchange.put(std::span(&geometryBind_, 1))},
            {"dualQuaternion", skin_->method == SkinMethod::DualQuaternion}};
}

void UsdSurface::describe(Json& node, const UsdLayout& layout, std::span<const double> frames, UsdMeshes& meshes) {
    if (!hasPoints_ && !hasParticles_) {
        return;
    }
    UsdExchange& exchange = *meshes.exchange;
    const char* form = isInstanced_ ? "instances" : "mesh";
    form = hasStrands_ ? "strands" : form;
    node["form"] = hasParticles_ ? "particles" : form;
    node["samples"] = std::move(samples_);
    if (subdivision_) {
        const Subdivision& own = *subdivision_->as<Subdivision>();
        node["subdivision"] = {{"loop", own.scheme == Scheme::Loop},
                               {"keepsCorners", own.keepsCorners},
                               {"own", ownValuesOf(*subdivision_, {"scheme"})}};
    }
    if (isRigged_ && skin_) {
        node["skin"] = describeSkin(layout, exchange);
    }
    if (isRigged_ && shapes_ && !rest_->shapes.empty()) {
        const Weights& named = document_->object(object).feature(shapes_)->settings.as<BlendShapes>()->weights;
        node["weights"] = weights_.putInto(exchange, frames);
        for (std::size_t place = 0; const Shape& shape : rest_->shapes) {
            Json& own =
                node["shapes"].emplace_back(Json{{"name", place < named.size() ? named[place].name : shape.name},
                                                 {"offsets", exchange.put(shape.offsets)},
                                                 {"inBetweens", Json::array()}});
            for (const InBetween& between : shape.inBetweens) {
                own["inBetweens"].push_back({{"weight", between.weight}, {"offsets", exchange.put(between.offsets)}});
            }
            ++place;
        }
    }
}

std::size_t countCopied(const Frame& frame, ObjectId emitter) {
    return copiesByMesh(frame, emitter).size();
}

} // namespace inbetween
