#include "ui/timeline/row_switches.h"

#include "core/edit/keys/rotation.h"
#include "ui/widgets/text.h"

namespace inbetween {

bool isOn(const EditorSession& session, const ChannelRow& row, TrackSwitch which) {
    const std::set<Channel>& solo = session.clip().solo;
    if (which == TrackSwitch::Solo && row.kind == ChannelRow::Kind::Summary) {
        return !solo.empty();
    }
    return !row.tracks.empty() && std::ranges::all_of(row.tracks, [&](const ListedTrack& listed) {
        if (which == TrackSwitch::Solo) {
            return solo.contains(*listed.channel);
        }
        return which == TrackSwitch::Mute ? listed.track->muted : listed.track->locked;
    });
}

void toggle(EditorSession& session, const ChannelRow& row, TrackSwitch which) {
    const bool on = !isOn(session, row, which);
    constexpr std::array names{translatable("Unmute"), translatable("Mute"),   translatable("Unsolo"),
                               translatable("Solo"),   translatable("Unlock"), translatable("Lock")};
    session.run({SwitchTracks{which, on, row.channels(), row.kind == ChannelRow::Kind::Summary},
                 translate(names.at(2 * static_cast<std::size_t>(which) + (on ? 1 : 0)))});
}

std::vector<FrameRange> gimbalLockedFrames(const EditorSession& session, const ChannelRow& row) {
    const bool shows = row.kind == ChannelRow::Kind::Track || (row.kind == ChannelRow::Kind::Object && !*row.open);
    for (const ListedTrack& listed : shows ? row.tracks : std::span<const ListedTrack>()) {
        if (std::vector<FrameRange> runs =
                gimbalLockedFrames(session.document(), *listed.channel, *listed.track, session.clip().range);
            !runs.empty()) {
            return runs;
        }
    }
    return {};
}

} // namespace inbetween
