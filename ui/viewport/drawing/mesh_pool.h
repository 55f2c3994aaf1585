#pragma once

#include "ui/viewport/drawing/drawing.h"
#include "ui/viewport/drawing/instances.h"
#include "ui/viewport/drawing/textures.h"

namespace inbetween {

/// Keeps the meshes of a drawing on the graphics card. Objects that share a mesh and its textures are one draw call,
/// and a mesh that deforms sends only its positions and normals again.
class MeshPool {
public:
    MeshPool(Stages& stages, int largestTexture);
    ~MeshPool();

    /// `withShapes` draws the solid ones in that stage too. `plate` is null if the drawing has none.
    void show(const Drawing& drawing, bool withShapes, const Textures::Handle& plate);

private:
    struct Call;
    struct Pose;
    struct Topology;

    void showPose(const Drawing& drawing, Topology& topology, Pose& pose, std::span<const DrawnMesh* const> meshes);
    void addInstances(const Drawing& drawing, Topology& topology, Pose& pose, const DrawnMesh& mesh);
    /// A stand-in shows the photograph that was taken from nearest the view, or else the plate. False for any other
    /// mesh.
    bool addStandIn(const Drawing& drawing, Topology& topology, Pose& pose, const PlacedObject& object);
    /// For a mesh with many slots.
    void batchSlots(const Drawing& drawing, const Topology& topology, Pose& pose, const PlacedObject& object);
    Call& callFor(Topology& topology, Pose& pose, Stage stage, std::optional<std::uint16_t> slot,
                  const Material& material, ObjectId owner = {}, Culling culling = Culling::None,
                  bool showsPhoto = false);

    Stages* stages_;
    Textures textures_;
    Textures::Handle plate_;
    bool withShapes_ = false;
    std::map<Revision, std::unique_ptr<Topology>> topologies_;
};

} // namespace inbetween
