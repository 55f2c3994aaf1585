#pragma once

#include "core/document/document.h"

#include <unordered_map>

namespace inbetween {

/// What a project does with objects and clips, apart from what its links bring along.
struct LinkUses {
    /// Of each object that is keyed or named: the channels that are.
    std::unordered_map<ObjectId, std::set<Channel>> objects{};
    std::set<ClipId> clips{};
};

LinkUses linkUsesOf(const Document& document);

/// How the project differs from a link's source now.
LinkRecord recordOf(const Document& document, ObjectId root, const LinkUses& uses);

/// Whether a clip is just as a link gives it, so that the project need not hold it.
bool isAsLinked(const Document& document, const Clip& clip);

} // namespace inbetween
