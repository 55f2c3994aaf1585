#include "ui/viewport/drawing/mesh_pool.h"

#include "core/base/parallel.h"
#include "core/math/affine.h"
#include "ui/viewport/drawing/mesh_levels.h"
#include "ui/viewport/drawing/pattern_code.h"
#include "ui/viewport/drawing/screen_effects.h"
#include "ui/viewport/drawing/slot_batches.h"
#include "ui/viewport/drawing/vertex_layout.h"
#include "ui/widgets/theme.h"

#include <list>

namespace inbetween {
namespace {

/// As mesh.vert reads it.
struct MeshInstance {
    Eigen::Matrix<float, 3, 4, Eigen::RowMajor> world = Affine::Identity().affine();
    Vec4 colour = Vec4::Ones();
    Vec4 glow = Vec4::Ones();
    Vec4 finish = Vec4::Zero();
    Vec4 layers = Vec4::Zero();
};

using OwnedBuffer = OwnedNode<Qt3DCore::QBuffer>;

constexpr std::array mapNames{"colour", "glow", "opacity", "normal", "rough", "metal"};
using Maps = std::array<Texture, mapNames.size()>;

bool isFull(Stage stage) {
    return stage == Stage::Lit || stage == Stage::Glass || stage == Stage::LitBlended;
}

QByteArray definesFor(const Maps& maps, bool mirrors) {
    const bool hasOthers =
        std::any_of(maps.begin() + 1, maps.end(), [](const Texture& own) { return bool(own.picture); });
    return QByteArrayList{maps[0].picture ? "COLOUR_MAP" : "", hasOthers ? "OTHER_MAPS" : "", mirrors ? "MIRROR" : ""}
        .join(' ');
}

/// The last three show only in full lighting.
Maps mapsOf(const Material& material, Stage stage) {
    Maps maps{material.colourMap, material.emissionMap,  material.opacityMap,
              material.normalMap, material.roughnessMap, material.metalTexture()};
    std::fill(isFull(stage) ? maps.end() : maps.begin() + 3, maps.end(), Texture());
    return maps;
}

Culling cullingOf(const PlacedObject& object, const Material& material) {
    if (!material.oneSided) {
        return Culling::None;
    }
    return object.world.linear().determinant() < 0 ? Culling::Fronts : Culling::Backs;
}

Stage stageOf(const Material& material, const Lighting& lighting) {
    if (material.alphaMode == AlphaMode::Blend || (material.isGlass() && (material.thin || !lighting.isFull))) {
        return lighting.isFull ? Stage::LitBlended : Stage::Blended;
    }
    if (material.isGlass()) {
        return Stage::Glass;
    }
    const Stage plain = material.usesCutoff() ? Stage::Cutout : Stage::Opaque;
    return lighting.isFull ? Stage::Lit : plain;
}

MeshInstance lookOf(const Material& material, Stage stage, bool isToon) {
    MeshInstance instance;
    // Sheen shows as a little more colour, and glass that is blended as a faint surface.
    instance.colour << material.colour.rgb + material.sheen.rgb / 6,
        (material.usesAlpha() ? material.opacity : 1) *
            (material.isGlass() && stage != Stage::Glass ? 1 - 0.75F * material.transmission : 1);
    instance.glow << material.emitted(), material.usesCutoff() ? material.cutoff : 0;
    instance.finish << (material.isPhysical() ? material.metallic : 0), material.apparentRoughness(), material.bump,
        material.isMatt() ? 0 : material.specular;
    instance.layers << material.transmission, material.index, material.hasCoat() ? material.coat : 0,
        isToon && !material.isGlass() ? 1 : 0;
    return instance;
}

/// Adds the object, or each of its instances.
void addCopiesOf(const PlacedObject& object, MeshInstance look, std::vector<MeshInstance>& instances) {
    const auto addAt = [&](const Affine& world) {
        look.world = world.affine();
        instances.push_back(look);
    };
    if (const auto* instanced = object.geometry.as<InstancedMesh>()) {
        std::ranges::for_each(instanced->placings, [&](const Affine& own) { addAt(productOf(object.world, own)); });
    } else {
        addAt(object.world);
    }
}

Material seeThrough(Material material, float opacity) {
    material.opacity = opacity * (material.usesAlpha() ? material.opacity : 1);
    material.alphaMode = AlphaMode::Blend;
    return material;
}

} // namespace

struct MeshPool::Call {
    Call(Stages& stages, Stage drawnIn, Primitive primitive, std::shared_ptr<const Pattern> own,
         const QByteArray& defines, Culling culled)
        : stage(drawnIn), culling(culled), pattern(std::move(own)),
          node(stages, drawnIn, primitive, {pattern ? patternCode(*pattern) : QByteArray(), defines, culled}) {}

    Stage stage;
    Culling culling;
    std::shared_ptr<const Pattern> pattern;
    ObjectId owner; ///< The material if it has a pattern, or a stand-in, since those take their values as uniforms.
    Textures::Handle photo;
    bool followsLevel = false;
    bool mirrors = false;
    Maps maps;
    std::array<Textures::Handle, mapNames.size()> held;
    Instances node;
    std::vector<MeshInstance> instances;
};

/// One placing of a topology's points.
struct MeshPool::Pose {
    explicit Pose(Stages& stages)
        : shape(new Qt3DCore::QBuffer(stages.root())), paint(new Qt3DCore::QBuffer(stages.root())) {}

    /// Draws the instances that the calls have gathered, and drops the calls that have none.
    void submit() {
        std::erase_if(calls, [](const auto& entry) { return entry.second.instances.empty(); });
        for (auto& [slot, call] : calls) {
            call.node.show<MeshInstance>(call.instances);
            call.instances.clear();
        }
    }

    Shared<Mesh> mesh;
    OwnedBuffer shape;
    OwnedBuffer paint;
    // These three are for a mesh with many slots.
    SlotBatches batches;
    std::optional<OwnedBuffer> batchIndices;
    std::map<std::uint16_t, VertexLayout::Range> batchRanges;
    std::multimap<std::optional<std::uint16_t>, Call> calls; ///< By slot, or none for the whole mesh.
};

struct MeshPool::Topology {
    Topology(Stages& stages, const Mesh& mesh)
        : layout(mesh), indices(new Qt3DCore::QBuffer(stages.root())), edges(new Qt3DCore::QBuffer(stages.root())) {
        indices->setData(bytesIn<std::uint32_t>(layout.indices));
    }

    /// Has its calls draw the level that is nearest to a coarseness, of those that are ready.
    void coarsen(int coarseness, const Mesh& mesh) {
        if (coarseness > 0 && levels.update(layout, mesh)) {
            indices->setData(bytesIn<std::uint32_t>(layout.indices) + bytesIn(levels.indices()));
        }
        level = levels.at(coarseness);
    }

    VertexLayout::Range rangeOf(std::optional<std::uint16_t> slot) const {
        const std::map<std::uint16_t, VertexLayout::Range>& ranges = level ? *level : layout.slotRanges;
        const VertexLayout::Range last = ranges.rbegin()->second;
        const std::size_t first = ranges.begin()->second.first;
        return slot ? ranges.at(*slot) : VertexLayout::Range{first, last.first + last.count - first};
    }

    VertexLayout layout;
    OwnedBuffer indices;
    OwnedBuffer edges; ///< Filled when first drawn.
    std::list<Pose> poses;
    MeshLevels levels;
    const MeshLevels::Ranges* level = nullptr;
};

MeshPool::MeshPool(Stages& stages, int largestTexture) : stages_(&stages), textures_(stages, largestTexture) {}
MeshPool::~MeshPool() = default;

MeshPool::Call& MeshPool::callFor(Topology& topology, Pose& pose, Stage stage, std::optional<std::uint16_t> slot,
                                  const Material& material, ObjectId owner, Culling culling, bool showsPhoto) {
    const Maps maps = mapsOf(material, stage);
    const std::shared_ptr<const Pattern> pattern = pose.mesh->triangles.empty() ? nullptr : material.pattern();
    owner = pattern || showsPhoto ? owner : ObjectId();
    const bool mirrors = isFull(stage) && ScreenEffects::mirrors(material);
    for (auto [entry, end] = pose.calls.equal_range(slot); entry != end; ++entry) {
        if (Call& call = entry->second; call.stage == stage && call.maps == maps && call.pattern == pattern &&
                                        call.owner == owner && call.culling == culling && call.mirrors == mirrors) {
            if (call.followsLevel && call.instances.empty()) {
                call.node.setIndices(topology.indices, topology.rangeOf(slot).first, topology.rangeOf(slot).count);
            }
            return call;
        }
    }
    const bool cloud = pose.mesh->triangles.empty();
    const bool lines = stage == Stage::Wire && !cloud;
    const Primitive filled = cloud ? Primitive::Points : Primitive::Triangles;
    Call& call = pose.calls
                     .emplace(std::piecewise_construct, std::tuple(slot),
                              std::forward_as_tuple(*stages_, stage, lines ? Primitive::Lines : filled, pattern,
                                                    showsPhoto ? "PHOTO" : definesFor(maps, mirrors), culling))
                     ->second;
    call.owner = owner;
    call.mirrors = mirrors;
    call.maps = maps;

    Instances& node = call.node;
    node.addAttribute("point", pose.shape, 3, 0, 6);
    node.addAttribute("normal", pose.shape, 3, 3, 6);
    node.addAttribute("uv", pose.paint, 4, 0, 8);
    node.addAttribute("pointColour", pose.paint, 4, 4, 8);
    node.describeInstances(
        {{"rowX", 4}, {"rowY", 4}, {"rowZ", 4}, {"colour", 4}, {"glow", 4}, {"finish", 4}, {"layers", 4}},
        sizeof(MeshInstance));
    if (lines) {
        if (topology.edges->data().isEmpty()) {
            topology.edges->setData(bytesIn<std::uint32_t>(topology.layout.edgesOf(*pose.mesh)));
        }
        node.setIndices(topology.edges, 0, topology.edges->data().size() / sizeof(std::uint32_t));
    } else if (slot && pose.batchIndices) {
        node.setIndices(*pose.batchIndices, pose.batchRanges.at(*slot).first, pose.batchRanges.at(*slot).count);
    } else {
        call.followsLevel = true;
        node.setIndices(topology.indices, topology.rangeOf(slot).first, topology.rangeOf(slot).count);
    }

    for (std::size_t index = 0; index < maps.size(); ++index) {
        const QString name = mapNames.at(index);
        const Eigen::Affine2f placing = maps[index].uvTransform();
        call.held[index] = textures_.get(maps[index], index < 2 ? Encoding::Srgb : Encoding::Linear);
        node.set(name + "Map", QVariant::fromValue(call.held[index]->data()));
        node.set(name + "U", toVariant(placing.matrix().row(0).transpose(), maps[index].picture ? 1 : 0));
        node.set(name + "V", toVariant(placing.matrix().row(1).transpose(), maps[index].usesSecondUvs ? 1 : 0));
    }
    node.set("unlit", cloud);
    return call;
}

void MeshPool::batchSlots(const Drawing& drawing, const Topology& topology, Pose& pose, const PlacedObject& object) {
    const VertexLayout& layout = topology.layout;
    const SlotBatches before = std::exchange(pose.batches, {*drawing.frame, object, layout});
    if (pose.batches.palette != before.palette) {
        pose.paint->setData(bytesIn<float>(layout.paintOf(*pose.mesh, pose.batches.palette)));
    }
    if (pose.batches.members == before.members) {
        return;
    }
    pose.calls.clear();
    pose.batchRanges.clear();
    std::vector<std::uint32_t> indices;
    for (const auto& [first, members] : pose.batches.members) {
        const std::size_t start = indices.size();
        for (const std::uint16_t slot : members) {
            const VertexLayout::Range& range = layout.slotRanges.at(slot);
            std::ranges::copy(std::span(layout.indices).subspan(range.first, range.count), std::back_inserter(indices));
        }
        pose.batchRanges[first] = {start, indices.size() - start};
    }
    pose.batchIndices.emplace(new Qt3DCore::QBuffer(stages_->root()))->setData(bytesIn<std::uint32_t>(indices));
}

bool MeshPool::addStandIn(const Drawing& drawing, Topology& topology, Pose& pose, const PlacedObject& object) {
    const auto found = drawing.frame->standIns.find(object.id);
    if (found == drawing.frame->standIns.end() || drawing.xray) {
        return false;
    }
    const PlacedStandIn& standIn = found->second;
    const bool takesPlate = plate_ && (standIn.views.empty() || drawing.plateCamera.id == drawing.camera.id);
    if (!takesPlate && standIn.views.empty()) {
        return false;
    }
    const auto unlikeness = [&eye = drawing.camera](const PlacedCamera& own) {
        return (own.world.translation() - eye.world.translation()).norm() + 4 * (own.forward() - eye.forward()).norm();
    };
    const PlacedCamera& camera =
        takesPlate ? drawing.plateCamera : *std::ranges::min_element(standIn.views, {}, unlikeness);
    static const Material plain{.roughness = 1};
    Call& call = callFor(topology, pose, drawing.lighting.isFull ? Stage::Lit : Stage::Opaque, {}, plain, object.id,
                         Culling::None, true);
    const Textures::Handle photo =
        takesPlate ? plate_
                   : textures_.get({.picture = camera.plate.picture, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp},
                                   Encoding::Srgb);
    setPhoto(call.node, camera, photo);
    call.photo = photo;
    addCopiesOf(object, {.glow = Vec4::Zero(), .finish = {0, 1, 0, standIn.catches ? 1.0F : 0.0F}}, call.instances);
    if (withShapes_) {
        addCopiesOf(object, {}, callFor(topology, pose, Stage::Shape, {}, plain).instances);
    }
    return true;
}

void MeshPool::addInstances(const Drawing& drawing, Topology& topology, Pose& pose, const DrawnMesh& mesh) {
    const PlacedObject& object = *mesh.object;
    const auto addFlat = [&](Stage stage, const Vec4& ink) {
        static const Material plain;
        addCopiesOf(object, {.glow = ink}, callFor(topology, pose, stage, {}, plain).instances);
    };
    const auto addShaded = [&](std::optional<std::uint16_t> slot, const Material& material) {
        const ObjectId owner = slot && *slot < object.materials.size() ? object.materials[*slot] : ObjectId();
        Call& call = callFor(topology, pose, stageOf(material, drawing.lighting), slot, material, owner,
                             cullingOf(object, material));
        if (call.pattern && call.instances.empty()) {
            setPatternValues(call.node, material, drawing.frame->time);
        }
        const bool isToon = !object.guide && !mesh.ghost && drawing.isToon(material);
        addCopiesOf(object, lookOf(material, call.stage, isToon), call.instances);
        // A cutout's holes are not known there, and would shade and hide what is seen through them.
        const bool isSolid = call.stage == Stage::Opaque || (call.stage == Stage::Lit && !material.usesCutoff());
        if (withShapes_ && !object.guide && (isSolid || isToon)) {
            static const Material plain;
            addCopiesOf(object, {.layers = {0, 0, 0, isToon ? 1.0F : 0.0F}},
                        callFor(topology, pose, Stage::Shape, slot, plain, {}, call.culling).instances);
        }
    };
    const auto addSlot = [&](std::uint16_t slot, const Material& material) {
        drawing.xray ? addShaded(slot, seeThrough(material, 0.3F)) : addShaded(slot, material);
    };
    if (mesh.ghost) {
        addShaded({}, seeThrough({.colour = {mesh.ghost->head<3>()}, .roughness = 1}, mesh.ghost->w()));
        return;
    }
    if (drawing.wireframe) {
        addFlat(Stage::Wire, mesh.selected ? inkOf(theme::selection) : inkOf(theme::text, 0.6F));
        return;
    }
    if (drawing.silhouette) {
        addShaded({}, {.colour = Colour::grey(0), .model = MaterialModel::Lambert});
        return;
    }
    if (mesh.selected) {
        addFlat(Stage::Mask, Vec4::Ones());
    }
    if (addStandIn(drawing, topology, pose, object)) {
        return;
    }
    const bool isBatched = !topology.layout.vertexSlots.empty();
    for (const auto& [slot, range] : isBatched ? pose.batchRanges : topology.layout.slotRanges) {
        const Material& own = drawing.frame->materialOf(object, slot);
        isBatched ? addSlot(slot, SlotBatches::sharedPartOf(own)) : addSlot(slot, own);
    }
}

void MeshPool::showPose(const Drawing& drawing, Topology& topology, Pose& pose,
                        std::span<const DrawnMesh* const> meshes) {
    if (!topology.layout.vertexSlots.empty()) {
        batchSlots(drawing, topology, pose, *meshes.front()->object);
    }
    for (const DrawnMesh* mesh : meshes) {
        addInstances(drawing, topology, pose, *mesh);
    }
    pose.submit();
}

void MeshPool::show(const Drawing& drawing, bool withShapes, const Textures::Handle& plate) {
    plate_ = plate;
    withShapes_ = withShapes;
    // In the drawing's order, so that each deforming mesh finds the calls that it had a frame ago.
    std::map<Revision, std::vector<std::vector<const DrawnMesh*>>> wanted;
    std::map<std::pair<Revision, Revision>, std::size_t> places;
    for (const DrawnMesh& mesh : drawing.meshes) {
        auto& poses = wanted[topologyOf(*mesh.object->geometry.prototype())];
        // Where slots are batched, a pose holds the materials' colours.
        const ObjectList& materials = mesh.object->materials;
        const Revision colours =
            mesh.object->geometry.prototype()->faceMaterials.empty() ? Revision::None : materials.revision();
        const auto [place, added] =
            places.try_emplace({mesh.object->geometry.prototype().revision(), colours}, poses.size());
        (added ? poses.emplace_back() : poses[place->second]).push_back(&mesh);
    }
    struct Upload {
        const VertexLayout* layout;
        const Pose* pose;
        QByteArray bytes{};
    };
    std::vector<Upload> uploads;
    for (const auto& [revision, poses] : wanted) {
        std::unique_ptr<Topology>& topology = topologies_[revision];
        if (!topology) {
            topology = std::make_unique<Topology>(*stages_, *poses.front().front()->object->geometry.prototype());
        }
        topology->coarsen(drawing.coarseness, *poses.front().front()->object->geometry.prototype());
        auto pose = topology->poses.begin();
        for (const std::vector<const DrawnMesh*>& meshes : poses) {
            pose = pose == topology->poses.end() ? topology->poses.emplace(pose, *stages_) : pose;
            if (const Shared<Mesh>& mesh = meshes.front()->object->geometry.prototype(); mesh != pose->mesh) {
                if (!pose->mesh || pose->mesh->colours != mesh->colours) {
                    pose->paint->setData(bytesIn<float>(topology->layout.paintOf(*mesh, pose->batches.palette)));
                }
                pose->mesh = mesh;
                uploads.push_back({&topology->layout, &*pose});
            }
            showPose(drawing, *topology, *pose++, meshes);
        }
        topology->poses.erase(pose, topology->poses.end());
    }
    parallelFor(uploads.size(), 1, [&](std::size_t index) {
        auto& [layout, pose, bytes] = uploads[index];
        bytes.resize(static_cast<qsizetype>(layout->shapeBytes(*pose->mesh)));
        layout->writeShape(*pose->mesh, bytes.data());
    });
    std::ranges::for_each(uploads, [](const Upload& upload) { upload.pose->shape->setData(upload.bytes); });
    // Last, so that a texture passes from an old call to a new one without being loaded again.
    std::erase_if(topologies_, [&](const auto& entry) { return !wanted.contains(entry.first); });
}

} // namespace inbetween
