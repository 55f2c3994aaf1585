#pragma once

#include "core/evaluate/frame.h"
#include "core/io/export/model_export.h"
#include "core/io/usd/exchange.h"

namespace inbetween {

/// An object, or else a skeleton, as a prim or as a joint.
struct UsdNode {
    ObjectId object{}; ///< Null for a skeleton.
    std::string name{};
    std::optional<std::size_t> parent{};   ///< It comes earlier.
    std::optional<std::size_t> skeleton{}; ///< The node of a joint's.
    Affine world = Affine::Identity();     ///< As USD will have it on the frame that was last followed.
    bool isVisible = true;
    SampledNumbers placing{}; ///< A column-major matrix; or a joint's translation, quaternion and scale.
    SampledNumbers visibility{};
};

/// The hierarchy as USD can hold it. Joints are not prims there, so they are gathered into skeletons, and what hangs
/// from one is moved beside its skeleton. Controls, paths and lattices are kept only where they hold something.
class UsdLayout {
public:
    UsdLayout(const Document& document, const Frame& first, const ModelExport& job);

    /// Adds the next frame's samples.
    void follow(const Frame& frame);

    std::vector<UsdNode> nodes;
    std::map<ObjectId, std::size_t> nodeOf;

private:
    std::optional<std::size_t> nearestAbove(const Document& document, ObjectId object, bool isJoint) const;
};

} // namespace inbetween
