#pragma once

#include "core/animation/sound.h"
#include "core/document/channel.h"
#include "core/document/rate.h"

namespace inbetween {

/// Some frames of a clip, as one camera sees them.
struct SequenceShot {
    std::string name{};
    ClipId clip{};
    ObjectId camera{}; ///< With none, the clip's own cuts choose.
    FrameRange range{};

    bool operator==(const SequenceShot&) const = default;
};

/// Where a frame of the sequence comes from.
struct SequencePlace {
    std::size_t shot = 0;
    int frame = 0; ///< Of that shot's clip.
};

/// The film: shots that follow each other. Its frames count from 1.
struct Sequence {
    std::vector<SequenceShot> shots{};
    std::vector<Sound> sounds{}; ///< They run on across the cuts, beside those of the shots' clips.

    /// The frame at which a shot starts. For the count of shots, it is the one after the last.
    int startOf(std::size_t shot) const;
    FrameRange range() const { return {1, startOf(shots.size()) - 1}; }
    /// A frame outside it counts as its nearest. There must be a shot.
    SequencePlace placeOf(int frame) const;
    bool operator==(const Sequence&) const = default;
};

} // namespace inbetween
