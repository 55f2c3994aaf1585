#include "ui/timeline/row_switches.h"

#include "core/edit/keys/curves.h"
#include "core/edit/keys/rotation.h"
#include "ui/widgets/text.h"

namespace inbetween {

bool isOn(const Session& session, const ChannelRow& row, RowSwitch which) {
    const std::set<Channel>& solo = session.clip().solo;
    if (which == RowSwitch::Solo && row.kind == ChannelRow::Kind::Summary) {
        return !solo.empty();
    }
    return !row.tracks.empty() && std::ranges::all_of(row.tracks, [&](const ListedTrack& listed) {
        if (which == RowSwitch::Solo) {
            return solo.contains(*listed.channel);
        }
        return which == RowSwitch::Mute ? listed.track->muted : listed.track->locked;
    });
}

void toggle(Session& session, const ChannelRow& row, RowSwitch which) {
    const bool on = !isOn(session, row, which);
    const QString name = std::array{"Mute", "Solo", "Lock"}.at(static_cast<std::size_t>(which));
    session.run(on ? name : "Un" + name.toLower(), [on, which, channels = row.channels(),
                                                    all = row.kind == ChannelRow::Kind::Summary](Draft& draft) {
        std::set<Channel>& solo = draft.document.clip(draft.focus.clip).solo;
        if (which != RowSwitch::Solo) {
            changeTrackSettings(draft.document, draft.context, channels,
                                [&](Track& track) { (which == RowSwitch::Mute ? track.muted : track.locked) = on; });
        } else if (on) {
            solo.insert(channels.begin(), channels.end());
        } else {
            std::erase_if(
                solo, [&](const Channel& own) { return all || std::ranges::find(channels, own) != channels.end(); });
        }
    });
}

std::vector<FrameRange> gimbalLockedFrames(const Session& session, const ChannelRow& row) {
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

void cureGimbalLock(Session& session, ObjectId object) {
    session.run("Cure gimbal lock", [object](Draft& draft) {
        const auto mode = static_cast<std::size_t>(cureGimbalLock(draft.document, draft.context, object));
        draft.choose({});
        draft.notice = "The rotation mode is now " +
                       toQt(schemaOf<Transform>().find("rotationMode")->choices.at(mode).label) +
                       ". Every key keeps its pose.";
    });
}

} // namespace inbetween
