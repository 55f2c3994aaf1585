#pragma once

#include "core/edit/context.h"
#include "core/edit/keys/key_copying.h"
#include "core/edit/rig/retargeting.h"
#include "core/edit/shots/performer.h"

namespace inbetween {

/// Moves animation from one character to another, part to part by role and else by name. Characters that are built
/// alike get the very keys, in proportion. Any other is posed as the first is, by a key on every frame.
class MotionTransfer {
public:
    /// Each character is given by its root joint.
    MotionTransfer(const Document& from, ObjectId actor, const Document& to, ObjectId character);

    /// For each part of the first that has one.
    const std::map<ObjectId, ObjectId>& counterparts() const { return counterparts_; }
    const std::unordered_map<ObjectId, RegionMask>& actorParts() const { return actorParts_; }
    bool keepsKeys() const { return keepsKeys_; }

    /// One layer's keys, as they are for the second character. Only if it `keepsKeys`.
    Layer keysOf(ClipId clip, ObjectId layer) const;
    /// All that a clip does to the first character, strips and layers too, as one layer.
    Layer flattened(ClipId clip, ProgressSpan progress) const;

private:
    void pairParts();
    bool isBuiltAlike() const;
    void addTrack(Layer& keys, const Channel& source, Track track, bool isAdditive) const;

    Document from_;
    Document to_;
    Character actor_;
    Character character_;
    JointMatch match_;
    std::unordered_map<ObjectId, RegionMask> actorParts_;
    std::map<ObjectId, ObjectId> counterparts_;
    bool keepsKeys_ = false;
};

/// Adds a clip in which a character does what another does in `clip`.
ClipId copyClipTo(Document& document, const MotionTransfer& transfer, ClipId clip, ObjectId character,
                  ProgressSpan progress);

/// The character that a clip moves most. Null if it moves none.
ObjectId leadOf(const Document& document, const Clip& clip);

/// Keys of several parts of one character, as they would be for the other character that `targets` are parts of.
/// Nothing if the keys or the targets are not like that.
std::optional<CopiedKeys> keysForCharacter(const Document& document, const CopiedKeys& copied,
                                           std::span<const ObjectId> targets, ProgressSpan progress);

} // namespace inbetween
