#pragma once

#include "core/edit/rig/character.h"

#include <map>
#include <unordered_map>

namespace inbetween {

/// Answers about how a document's objects hang together. Each would take a search of the whole scene, so they are kept
/// for as long as only transforms and keys change.
class SceneIndex {
public:
    /// Gives whether objects have come or gone, or changed their parent or name.
    bool follow(const Document& document);

    const std::unordered_map<ObjectId, ObjectIds>& children() const { return children_; }
    const ObjectIds& ofKind(ObjectKind kind) const { return kinds_.at(static_cast<std::size_t>(kind)); }
    /// As `rootJointOf`.
    ObjectId rootJoint(ObjectId object) const;
    /// As `chainsAmong`.
    const std::vector<IkChain>& chains(ObjectId object) const;

private:
    Document document_;
    std::unordered_map<ObjectId, ObjectIds> children_;
    std::array<ObjectIds, kindNames.size()> kinds_;
    mutable std::map<ObjectId, ObjectId> rootJoints_;
    mutable std::map<ObjectId, std::vector<IkChain>> chains_;
};

} // namespace inbetween
