#pragma once

#include "core/document/clip.h"
#include "core/document/link.h"
#include "core/document/object.h"
#include "core/document/sequence.h"

namespace inbetween {

/// Values changed on keyed properties and not keyed. They hold at one time of one clip.
struct Overrides {
    ClipId clip{};
    double time = 0;
    std::map<Channel, Vec4> values{};

    bool holdAt(ClipId atClip, double atTime) const { return clip == atClip && std::abs(time - atTime) < sameTime; }
    bool operator==(const Overrides&) const = default;
};

/// A whole project. A copy is cheap, and shares with the original all that neither changes.
struct Document {
    /// The object that holds the world and the output settings. Every document has it.
    static constexpr ObjectId scene{1};

    Rate rate{};
    IdMap<ObjectId, Object> objects{}; ///< Every parent exists, and no object is its own ancestor.
    std::vector<Clip> clips{};         ///< Never empty, once the document is made.
    Overrides overrides{};
    std::uint32_t nextId = 2;                ///< Objects and clips draw their ids from it, so none is used twice.
    std::map<ObjectId, ProjectLink> links{}; ///< By the object that each one's contents hang from.
    Sequence sequence{};

    /// These throw an Error for an id that names nothing.
    const Object& object(ObjectId id) const;
    const Clip& clip(ClipId id) const;
    Clip& clip(ClipId id);

    const Clip* findClip(ClipId id) const;
    /// Whether a clip is `part`, or plays it through its strips.
    bool clipPlays(ClipId whole, ClipId part) const;
    const Feature* findFeature(const Channel& channel) const;
    const Property* findProperty(const Channel& channel) const;

    /// The root of the link that an object or a clip comes from, or the null id.
    template <class Identity>
    ObjectId linkOf(Identity id) const {
        const auto found = std::ranges::find_if(links, [id](const auto& entry) { return entry.second.holds(id); });
        return found == links.end() ? ObjectId() : found->first;
    }

    ObjectId add(Object object);
    ClipId add(Clip clip);

    /// Replaces an object by a copy that `change` has altered.
    template <class Change>
    void update(ObjectId id, Change&& change) {
        Object changed = object(id);
        change(changed);
        objects.set(id, std::move(changed));
    }

    bool operator==(const Document&) const = default;
};

} // namespace inbetween
