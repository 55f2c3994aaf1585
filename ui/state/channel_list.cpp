#include "ui/state/channel_list.h"

#include "core/features/surface.h"
#include "ui/state/display.h"
#include "ui/widgets/text.h"

#include <set>

namespace inbetween {

KeySelection ChannelRow::keysBetween(double from, double to) const {
    KeySelection chosen;
    forEachCurve([&](const Channel& channel, const Track& track, int component) {
        chooseBetween(chosen, channel, track, component, from, to);
    });
    return chosen;
}

ChannelList::ChannelList(Session& session) : session_(&session) {
    session.watch(this, Change::File, [this] { opened_.clear(); });
    session.watch(this, Change::Document | Change::Objects | Change::Clip, [this] { rebuild(); });
}

QString ChannelList::labelOf(const ChannelRow& row) const {
    const Document& document = session_->document();
    const Channel& channel = row.address.channel;
    switch (row.kind) {
    case ChannelRow::Kind::Summary:
        return session_->selection().empty() ? "Everything" : "Selection";
    case ChannelRow::Kind::Object:
        return toQt(document.object(channel.object).name);
    case ChannelRow::Kind::Track:
        return channelLabel(document, channel);
    case ChannelRow::Kind::Component:
        break;
    }
    return componentLabel(*document.findProperty(channel), row.address.index);
}

void ChannelList::toggleOpen(const ChannelRow& row) {
    opened_[row.address.channel] = !row.open.value_or(true);
    rebuild();
}

void ChannelList::search(const QString& text) {
    search_ = text.trimmed();
    rebuild();
}

ObjectIds ChannelList::listedObjects() const {
    const Document& document = session_->document();
    const ObjectIds& selection = session_->selection();
    ObjectIds objects = selection.empty() ? hierarchyOrder(document) : withDescendants(document, selection);
    std::set<ObjectId> others;
    for (const ObjectId id : objects) {
        if (const auto* surface = document.object(id).find<Surface>()) {
            others.insert(surface->materials.begin(), surface->materials.end());
        }
    }
    for (const auto& [id, tracks] : layer_.tracks) {
        if (!isSpatial(document.object(id).kind) &&
            (selection.empty() || others.contains(id) || std::ranges::find(selection, id) != selection.end())) {
            std::erase(objects, id);
            objects.push_back(id);
        }
    }
    return objects;
}

void ChannelList::addRows(std::span<const ListedTrack> tracks, bool openAtFirst) {
    const auto isOpen = [&](const Channel& channel, bool standard) {
        const auto found = opened_.find(channel);
        return found == opened_.end() ? standard : found->second;
    };
    const Channel whole{tracks.front().channel->object};
    rows_.push_back({ChannelRow::Kind::Object, {whole}, tracks, isOpen(whole, openAtFirst)});
    if (!*rows_.back().open) {
        return;
    }
    for (const ListedTrack& listed : tracks) {
        const int count = listed.track->shownComponents();
        const bool open = count > 1 && isOpen(*listed.channel, false);
        rows_.push_back(
            {ChannelRow::Kind::Track, {*listed.channel}, {&listed, 1}, count > 1 ? std::optional(open) : std::nullopt});
        for (int component = 0; open && component < count; ++component) {
            rows_.push_back({ChannelRow::Kind::Component, {*listed.channel, component}, {&listed, 1}});
        }
    }
}

void ChannelList::rebuild() {
    const Document& document = session_->document();
    layer_ = layerOf(document, session_->context());
    tracks_.clear();
    std::vector<std::size_t> starts{0};
    for (const ObjectId id : listedObjects()) {
        const Tracks* tracks = layer_.tracks.find(id);
        if (!tracks) {
            continue;
        }
        const bool named = search_.isEmpty() || toQt(document.object(id).name).contains(search_, Qt::CaseInsensitive);
        for (const auto& [channel, track] : *tracks) {
            if (document.findProperty(channel) &&
                (named || channelLabel(document, channel).contains(search_, Qt::CaseInsensitive))) {
                tracks_.push_back({&channel, track.get()});
            }
        }
        // In the inspector's order. The properties of one feature lie in one array.
        std::ranges::sort(std::span(tracks_).subspan(starts.back()), {}, [&](const ListedTrack& listed) {
            return std::tuple(listed.channel->feature, document.findProperty(*listed.channel), listed.channel->element);
        });
        if (tracks_.size() > starts.back()) {
            starts.push_back(tracks_.size());
        }
    }
    rows_ = {{ChannelRow::Kind::Summary, {}, tracks_}};
    for (std::size_t index = 1; index < starts.size(); ++index) {
        addRows(std::span(tracks_).subspan(starts[index - 1], starts[index] - starts[index - 1]),
                starts.size() <= 3 || !search_.isEmpty());
    }
    emit changed();
}

} // namespace inbetween
