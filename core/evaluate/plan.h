#pragma once

#include "core/base/revision_cache.h"
#include "core/evaluate/frame.h"
#include "core/evaluate/request.h"
#include "core/features/catalogue.h"

namespace inbetween {

/// A mesh with the box around it.
struct BoundedMesh {
    BoundedMesh() = default;
    explicit BoundedMesh(Shared<Mesh> made)
        : mesh(std::move(made)), bounds(mesh ? boundsOf(mesh->points.span()) : Box()) {}

    Shared<Mesh> mesh;
    Box bounds;
};

/// A feature, with room for its values at the time being evaluated if any of them is animated.
struct LiveFeature {
    FeatureId id;
    Settings stored;
    const FeatureType* type = nullptr;
    std::shared_ptr<void> animated{};

    const void* data() const { return animated ? animated.get() : stored.data(); }
};

/// Where one animated value is written each frame.
struct Binding {
    Channel channel;
    const Property* property;
    void* target;
    Vec4 stored;
    /// Set when one track alone decides the value, which then needs no search through the document.
    const Track* onlyTrack;
};

/// One object, ready to evaluate.
struct Node {
    ObjectId id;
    const Object* object = nullptr;
    std::optional<std::size_t> parent; ///< Its place among the nodes.
    std::vector<LiveFeature> features;
    std::vector<Binding> bindings;
    BoundedMesh generated; ///< Null when the generator is animated.
    ObjectList materials;
    bool guide = false;

    template <class T>
    const T* find() const {
        for (const LiveFeature& feature : features) {
            if (feature.stored.as<T>()) {
                return static_cast<const T*>(feature.data());
            }
        }
        return nullptr;
    }
};

/// A document and a clip laid out flat. It is made again only when objects come, go or change parent; other edits
/// remake just the nodes that they touch.
class Plan {
public:
    void update(const Document& document, ClipId clip);

    const Document& document() const { return document_; }
    /// The spatial objects, parents first, and then the others.
    std::span<Node> nodes() { return nodes_; }
    std::size_t spatialCount() const { return places_->size(); }
    const Shared<std::unordered_map<ObjectId, std::size_t>>& places() const { return places_; }

private:
    void layOut();
    void compile(Node& node);

    Document document_; ///< Keeps alive all that the nodes point to.
    ClipId clip_;
    std::vector<Node> nodes_;
    Shared<std::unordered_map<ObjectId, std::size_t>> places_;
    RevisionCache<BoundedMesh> meshes_; ///< By generator, so that duplicates share one mesh.
};

} // namespace inbetween
