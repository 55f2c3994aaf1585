#include "core/io/export/game_meshes.h"

#include "core/animation/skinning.h"
#include "core/base/parallel.h"
#include "core/edit/meshes.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/skin.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/framework/catalogue.h"
#include "core/features/simulation/smoke_body.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

bool isEverAnimated(const Document& document, std::span<const ExportedClip> clips, ObjectId object,
                    const std::function<bool(const Channel&)>& counts) {
    return std::ranges::any_of(clips, [&](const ExportedClip& clip) {
        return std::ranges::any_of(animatedChannels(document, clip.id, object), counts);
    });
}

/// With its weights and shapes subdivided too. A level that is refused is passed over, as it is in the stack.
Mesh subdividedWhole(const Object& object, Mesh mesh, Quality quality) {
    for (const Feature& feature : object.features) {
        const auto* subdivision = feature.settings.as<Subdivision>();
        const SubdivisionRules rules =
            subdivision ? subdivision->rules(quality == Quality::Render) : SubdivisionRules{.level = 0};
        const bool shows = subdivision && subdivision->enabled &&
                           (quality == Quality::Render || subdivision->display != SubdivisionDisplay::Cage);
        if (shows && rules.level > 0 && mesh.faceCount() > 0 && facesMadeBy(mesh, rules) <= Refinement::mostFaces) {
            const Refinement refinement = refine(mesh, rules);
            Mesh fine = withPoints(refinement.mesh, refinement.pointsFrom(mesh.points));
            for (const Stencils& level : refinement.levels) {
                carryPointValues(&level == refinement.levels.data() ? mesh : fine, level, fine);
            }
            mesh = std::move(fine);
        }
    }
    return mesh;
}

bool hasStillTransform(const Document& document, std::span<const ExportedClip> clips, ObjectId id) {
    return constraintsOf(document.object(id)).empty() &&
           !isEverAnimated(document, clips, id, [](const Channel& channel) {
               return channel.feature == Transform::id && channel.property != "visible";
           });
}

/// The lowest ancestor of a mesh that holds all its joints. Nothing if something between the two moves.
std::optional<ObjectId> stillHolderOf(const Document& document, std::span<const ExportedClip> clips, ObjectId mesh,
                                      const Skin& skin) {
    ObjectId holder = document.object(mesh).parent;
    const auto isHeld = [&](ObjectId joint) { return joint != holder && isWithin(document, joint, holder); };
    for (; holder && !std::ranges::all_of(skin.joints, isHeld); holder = document.object(holder).parent) {
        if (!hasStillTransform(document, clips, holder) || document.object(holder).kind == ObjectKind::Joint) {
            return std::nullopt;
        }
    }
    return holder;
}

/// Gives whether glTF can skin the mesh.
bool planSkin(const Document& document, std::span<const ExportedClip> clips, ObjectId id, const Skin& skin,
              GameMesh& game) {
    if (document.object(id).find<Transform>()->matrix().matrix().isIdentity(0) &&
        hasStillTransform(document, clips, id)) {
        return true;
    }
    game.skeletonHolder = stillHolderOf(document, clips, id, skin);
    return game.skeletonHolder.has_value();
}

/// Sorts out which of an object's deformers glTF has. Gives whether any other is left.
bool planDeformers(const Document& document, std::span<const ExportedClip> clips, const Frame& first, ObjectId id,
                   GameMesh& game) {
    const Object& object = document.object(id);
    bool othersLeft = false;
    for (const Feature& feature : object.features) {
        const bool animated = isEverAnimated(document, clips, id, [&](const Channel& channel) {
            return channel.feature == feature.id && channel.property != "weights";
        });
        const bool fails = std::ranges::any_of(first.problems, [&](const Problem& problem) {
            return problem.object == id && problem.feature == feature.id;
        });
        const auto isPlain = [&](const Deformer* deformer) {
            return deformer && deformer->enabled && deformer->strength == 1 && deformer->mask == 0 && !animated &&
                   !fails;
        };
        if (isPlain(feature.settings.as<BlendShapes>()) && !game.shapeWeights) {
            game.shapeWeights = feature.id;
            game.ownShapes = game.mesh.shapes.size();
            othersLeft = othersLeft || game.skin; // glTF mixes shapes in before it skins.
        } else if (const auto* skin = feature.settings.as<Skin>();
                   isPlain(skin) && !game.skin && planSkin(document, clips, id, *skin, game)) {
            game.skin = feature.id;
            game.isDualQuaternion = skin->method == SkinMethod::DualQuaternion;
        } else {
            // Subdividing a skinned mesh differs from skinning a subdivided one.
            othersLeft = othersLeft || typeOf(feature).deform || (typeOf(feature).remesh && game.skin) ||
                         (typeOf(feature).generate && animated) || typeOf(feature).changesByItself ||
                         (typeOf(feature).build && !feature.settings.namedObjects().empty());
        }
    }
    game.mesh.shapes.resize(game.ownShapes);
    return othersLeft;
}

/// Leaves a mesh with a linear skin and straight morph targets. Gives whether that changes it.
bool makeLinear(GameMesh& game) {
    bool changes = std::exchange(game.isDualQuaternion, false);
    for (Shape& shape : game.mesh.shapes) {
        changes = !std::exchange(shape.inBetweens, {}).empty() || changes;
    }
    return changes;
}

float surfaceToleranceOf(const PlacedObject& placed, const ModelExport& job) {
    const float usual = ModelExport::usualSurfaceShare * worldBounds(placed).diagonal().norm();
    return job.surfaceTolerance.value_or(std::max(usual, job.tolerance.value_or(ModelExport::usualTolerance)));
}

/// Why an object that has a mesh is not written, or nothing.
const char* reasonToLeaveOut(const Document& document, std::span<const ExportedClip> clips, const PlacedObject& placed,
                             const ModelExport& job, bool keepsHidden) {
    const Object& object = document.object(placed.id);
    bool appears = placed.visible || keepsHidden;
    for (ObjectId id = placed.id; id && !appears; id = document.object(id).parent) {
        appears = isEverAnimated(document, clips, id, [](const Channel& own) { return own.property == "visible"; });
    }
    if (job.leftOut.contains(placed.id)) {
        return translatable("%1 was left out, as you asked.");
    }
    if (placed.guide) {
        return translatable("%1 was left out, since it is a reference card.");
    }
    if (isSimulatedSource(object) || placed.geometry.as<ParticleCloud>()) {
        return object.find<Smoke>() ? translatable("%1 was left out, since model files have no smoke.")
                                    : translatable("%1 was left out, since glTF and FBX have no particles, liquid, "
                                                   "ropes, hair or crowds. USD carries them.");
    }
    return appears ? nullptr : translatable("%1 was left out, since it is hidden.");
}

} // namespace

bool GameMesh::omitsNormals() const {
    const auto isFlat = [this](const Triangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        const Vec3 normal = (mesh.pointAt(b) - mesh.pointAt(a)).cross(mesh.pointAt(c) - mesh.pointAt(a));
        return std::ranges::all_of(triangle.corners, [&](Index corner) {
            return normal.dot(mesh.normals.at(corner)) >= 0.999F * normal.norm();
        });
    };
    // A smooth sheet that starts out flat shares its normals, and needs them once it bends.
    return (surfaceTolerance || !mesh.shapes.empty()) && mesh.normals.values.size() == mesh.cornerPoints.size() &&
           std::ranges::all_of(mesh.triangles, isFlat);
}

BakedSize::BakedSize(const GameMesh& game) {
    const Mesh& mesh = game.mesh;
    const bool plain = game.omitsNormals();
    const std::size_t vertices =
        std::max({mesh.points.size(), mesh.uvs.values.size(), plain ? 0 : mesh.normals.values.size()});
    perTarget = static_cast<double>(vertices * sizeof(Vec3) * (plain ? 1 : 2));
    base = 2 * perTarget + static_cast<double>(3 * sizeof(Index) * mesh.triangles.size());
}

std::vector<Revision> revisionsOf(const Mesh& mesh) {
    const auto revisions = [](const auto&... buffers) { return std::vector{buffers.revision()...}; };
    return revisions(mesh.points, mesh.faceStarts, mesh.cornerPoints, mesh.faceMaterials, mesh.normals.values,
                     mesh.normals.indices, mesh.uvs.values, mesh.uvs.indices, mesh.secondUvs.values,
                     mesh.secondUvs.indices, mesh.colours, mesh.alphas);
}

bool haveSameFaces(const Mesh& one, const Mesh& other) {
    return one.points.size() == other.points.size() &&
           (one.cornerPoints == other.cornerPoints || std::ranges::equal(one.cornerPoints, other.cornerPoints));
}

std::vector<Vec3> pointsOf(const Eigen::Matrix3Xf& columns) {
    return {columns.colwise().begin(), columns.colwise().end()};
}

Eigen::Matrix3Xf pointsBeforeSkinAndShapes(const Document& document, const Request& request, const Frame& frame,
                                           ObjectId object, const GameMesh& game) {
    const PlacedObject& placed = *frame.find(object);
    std::vector<Vec3> points = placed.mesh()->points.copy();
    if (game.skin) {
        const Skin& skin = *document.object(object).feature(game.skin)->settings.as<Skin>();
        const Affine fromWorld = safeInverse((placed.parent ? frame.find(placed.parent)->world : Affine::Identity()) *
                                             document.object(object).offset);
        std::vector<Mat4> joints;
        joints.reserve(skin.joints.size());
        for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
            joints.push_back((fromWorld * frame.find(skin.joints[joint])->world * skin.inverseBinds[joint]).matrix());
        }
        parallelFor(points.size(), 2048, [&](std::size_t point) {
            Affine blend(Mat4::Zero());
            std::ranges::for_each(game.mesh.skin.of(point),
                                  [&](Influence own) { blend.matrix() += own.weight * joints[own.joint]; });
            points[point] = game.mesh.skin.of(point).empty() ? points[point] : safeInverse(blend) * points[point];
        });
    }
    for (int shape = 0; std::cmp_less(shape, game.ownShapes); ++shape) {
        addShape(points, game.mesh.shapes[shape].offsets,
                 -numbersAt(document, request, {object, game.shapeWeights, "weights", shape})[0]);
    }
    return Eigen::Matrix3Xf::Map(reinterpret_cast<const float*>(points.data()), 3, std::ssize(points));
}

GameMeshes gameMeshesOf(const Document& document, const Frame& first, std::span<const ExportedClip> clips,
                        const ModelExport& job, bool keepsRig, Warnings& leftOut) {
    const Request start{clips.front().id, first.time, job.quality};
    GameMeshes meshes;
    for (const PlacedObject& placed : first.objects) {
        const Object& object = document.object(placed.id);
        if (!placed.mesh()) {
            continue;
        }
        if (const char* reason = reasonToLeaveOut(document, clips, placed, job, keepsRig)) {
            warnOnce(leftOut, reason, inQuotes(object.name));
            continue;
        }
        // Objects that share a mesh go on sharing it.
        const bool isPlain = stackOf(object).empty() || !isEditableMesh(object);
        GameMesh game{isPlain ? *placed.mesh()
                              : subdividedWhole(object, *meshBeforeStack(document, start, placed.id), job.quality)};
        bool needsBaking = planDeformers(document, clips, first, placed.id, game);
        if (!haveSameFaces(game.mesh, *placed.mesh())) {
            game = {*placed.mesh()};
            game.mesh.shapes.clear();
            needsBaking = true;
        }
        if (needsBaking || !keepsRig) {
            needsBaking = makeLinear(game) || needsBaking;
        }
        if (needsBaking && !game.mesh.points.empty()) {
            game.mesh =
                withPoints(game.mesh, pointsOf(pointsBeforeSkinAndShapes(document, start, first, placed.id, game)));
        }
        game.isFrozen = needsBaking && job.frozen.contains(placed.id);
        if (game.isFrozen) {
            warnOnce(leftOut, "%1 is frozen: it keeps the shape that it has at the start.", inQuotes(object.name));
        } else if (needsBaking) {
            game.surfaceTolerance = surfaceToleranceOf(placed, job);
        }
        meshes.emplace(placed.id, std::move(game));
    }
    return meshes;
}

Vec4 colourOfPoint(const Mesh& mesh, Index point) {
    Vec4 colour;
    colour << (mesh.colours.empty() ? Vec3::Ones() : mesh.colours[point]), mesh.alphas.empty() ? 1 : mesh.alphas[point];
    return colour.cwiseMax(0).cwiseMin(1);
}

} // namespace inbetween
