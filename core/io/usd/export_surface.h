#pragma once

#include "core/features/deformers/skin.h"
#include "core/io/usd/export_layout.h"

namespace inbetween {

/// Where each joint of each skeleton was bound, in the world.
using BindPoses = std::map<std::size_t, Affine>;

/// Puts meshes into an exchange, each once.
class UsdMeshes {
public:
    explicit UsdMeshes(UsdExchange& own) : exchange(&own) {}

    /// Gives its place in the list.
    std::size_t put(const Mesh& mesh);

    UsdExchange* exchange;

private:
    std::map<std::vector<Revision>, std::size_t> places_;
};

/// One object's geometry. It is followed through the clip twice: first to find the lightest form that holds it, which
/// is a still mesh, a skin with blend shapes, or else a cache; and then, if it is a cache, to record that.
class UsdSurface {
public:
    /// With `ownCopy`, it is that one of the kinds of copy which an emitter or a crowd shows.
    UsdSurface(const Document& document, const Request& start, const Frame& first, ObjectId id, bool isFrozen,
               std::optional<std::size_t> ownCopy = {});

    void bind(const UsdLayout& layout, BindPoses& binds);
    /// The layout has followed the frame already. Joints may be off by `tolerance` metres.
    void survey(const Frame& frame, const Request& request, const UsdLayout& layout, const BindPoses& binds,
                float tolerance);
    bool isCached() const { return !isRigged_ && changes_; }
    /// Whether it has a skin or blend shapes that UsdSkel cannot play as they are here.
    bool losesRig() const { return hasRig_ && isCached(); }
    void record(const Frame& frame, double frameNumber, UsdMeshes& meshes);
    /// Adds it to the description of its node.
    void describe(Json& node, const UsdLayout& layout, std::span<const double> frames, UsdMeshes& meshes);

    ObjectId object;
    std::optional<std::size_t> copy;
    ObjectList materials;

private:
    Geometry geometryIn(const Frame& frame);
    void planRig(const Request& start, const Frame& first);
    void recordMesh(const Mesh& mesh, Json& sample, UsdMeshes& meshes);
    Json describeSkin(const UsdLayout& layout, UsdExchange& exchange) const;

    const Document* document_;
    bool isFrozen_;
    std::optional<Settings> subdivision_; ///< If USD can do it, from the cage.

    Geometry first_;
    bool changes_ = false;
    bool hasParticles_ = false;
    bool hasStrands_ = false;
    bool hasPoints_ = false;
    bool isInstanced_ = true; ///< It has had nothing but instances so far.

    bool hasRig_ = false;
    bool isRigged_ = false;
    Shared<Mesh> rest_;
    const Skin* skin_ = nullptr;
    FeatureId shapes_;
    std::vector<Box> reaches_; ///< Around the points that each joint moves.
    Affine geometryBind_ = Affine::Identity();
    SampledNumbers weights_;

    Json samples_ = Json::array();
    Shared<Mesh> faces_; ///< Of the last sample that had new ones.
};

/// How many different meshes an emitter's particles stand for.
std::size_t countCopied(const Frame& frame, ObjectId emitter);

} // namespace inbetween
