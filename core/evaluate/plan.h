#pragma once

#include "core/base/revision_cache.h"
#include "core/evaluate/islands.h"

namespace inbetween {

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

    const Islands& islands() const { return islands_; }
    /// The places of the spatial nodes that have a solver.
    std::span<const std::size_t> simulated() const { return simulated_; }

private:
    std::optional<std::size_t> placeOf(ObjectId id) const;
    void layOut();
    void shareMeshes();

    Document document_; ///< Keeps alive all that the nodes point to.
    ClipId clip_;
    std::vector<Node> nodes_;
    Islands islands_;
    std::vector<std::size_t> simulated_;
    Shared<std::unordered_map<ObjectId, std::size_t>> places_;
    RevisionCache<BoundedMesh> meshes_; ///< By generator, so that duplicates share one mesh.
};

} // namespace inbetween
