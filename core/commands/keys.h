#pragma once

#include "core/commands/framework/draft.h"
#include "core/edit/keys/curves.h"

namespace inbetween {

/// The channels that the timeline lists. Without them, those of the selected objects, or of everything.
using ListedChannels = std::optional<std::vector<Channel>>;
/// What a drag in the curve editor does to the values of each curve.
using ValueChanges = std::map<Channel, std::array<ValueChange, 4>>;

struct RemoveKeysHere {
    ListedChannels channels{};

    void run(Draft& draft) const;
};

struct InsertKeys {
    std::optional<KeySelection>
        curves{};                 ///< Without them, those of the selected keys, or else of the selected objects.
    std::optional<double> time{}; ///< In place of the playhead's.

    void run(Draft& draft) const;
};

struct MoveKeys {
    float frames = 0;
    bool copies = false;
    ValueChanges values{};

    void run(Draft& draft) const;
};

struct ScaleKeys {
    float factor = 1;
    float pivot = 0; ///< A frame.
    bool snaps = true;
    ValueChanges values{};

    void run(Draft& draft) const;
};

struct SetKeyValues {
    float value = 0; ///< As it is shown.

    void run(Draft& draft) const;
};

/// Inserts frames after the playhead, or takes them out. With nothing selected, markers move too.
struct Ripple {
    float frames = 1;
    ListedChannels channels{};
    std::optional<double> from{}; ///< The time that a drag began at. What it takes out lies before that.

    void run(Draft& draft) const;
};

struct Tween {
    float share = 0.5F;
    ListedChannels channels{};
    Tweening action = Tweening::Between;

    void run(Draft& draft) const;
};

enum class TrackSwitch : std::uint8_t { Mute, Solo, Lock };

struct SwitchTracks {
    TrackSwitch which = TrackSwitch::Mute;
    bool on = true;
    ListedChannels channels{};
    bool endsAllSolos = false; ///< Even those out of sight.

    void run(Draft& draft) const;
};

struct SelectKeys {
    std::optional<std::vector<Component>> curves{};

    void run(Draft& draft) const;
};

struct CureGimbalLock {
    ObjectId object{};

    void run(Draft& draft) const;
};

} // namespace inbetween
