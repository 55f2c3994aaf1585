#pragma once

#include "core/document/hierarchy.h"

namespace inbetween {

/// From the ids that some objects and clips had to those that they get. Ids that are not in it stay as they are.
/// Each operator gives its argument with all the ids in it changed.
struct IdTable {
    std::unordered_map<ObjectId, ObjectId> objects{};
    std::map<ClipId, ClipId> clips{};
    std::map<std::pair<ObjectId, FeatureId>, FeatureId> features{}; ///< By the ids that they had.
    std::map<Channel, int> elements{};                              ///< The same.

    ObjectId operator()(ObjectId id) const;
    ClipId operator()(ClipId id) const;
    ObjectIds operator()(ObjectIds ids) const;
    Channel operator()(const Channel& channel) const;
    Settings operator()(Settings settings) const;
    Tracks operator()(const Tracks& tracks) const;
    Layer operator()(const Layer& layer) const;
    Strip operator()(Strip strip) const;
    Sound operator()(Sound sound) const;
    Clip operator()(Clip clip) const;
    /// `id` is the one that it had.
    Object operator()(ObjectId id, Object object) const;
};

/// Changes the ids that a document's properties name, and no others.
void redirectReferences(Document& document, const IdTable& table);

} // namespace inbetween
