#include "ui/state/channel_list.h"

#include "core/commands/keys.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/features/scene/surface.h"
#include "ui/session/display.h"
#include "ui/widgets/text.h"

#include <set>

namespace inbetween {
namespace {

/// A live shape stands for the hidden meshes that it is made from, so their keys are listed with its own.
void addHiddenSources(const Document& document, ObjectIds& objects) {
    for (std::size_t index = 0; index < objects.size(); ++index) {
        for (const Feature& feature : document.object(objects[index]).features) {
            for (const ObjectId id : typeOf(feature).build ? feature.settings.namedObjects(true) : ObjectIds()) {
                const Object* source = document.objects.find(id);
                if (const auto* transform = source ? source->find<Transform>() : nullptr;
                    transform && !transform->visible && std::ranges::count(objects, id) == 0) {
                    objects.push_back(id);
                }
            }
        }
    }
}

} // namespace

KeySelection ChannelRow::keysBetween(double from, double to) const {
    KeySelection chosen;
    forEachCurve([&](const Channel& channel, const Track& track, int component) {
        chooseBetween(chosen, channel, track, component, from, to);
    });
    return chosen;
}

std::optional<double> ChannelRow::keyBeside(double time, bool after) const {
    std::optional<double> nearest;
    for (const ListedTrack& listed : tracks) {
        const std::optional<double> own = inbetween::keyBeside(*listed.track, time, after);
        nearest = own && (!nearest || (*own < *nearest) == after) ? own : nearest;
    }
    return nearest;
}

std::vector<Channel> ChannelRow::channels() const {
    std::vector<Channel> all(tracks.size());
    std::ranges::transform(tracks, all.begin(), [](const ListedTrack& listed) { return *listed.channel; });
    return all;
}

ChannelList::ChannelList(EditorSession& session) : session_(&session) {
    session.watch(this, Change::File, [this] { opened_.clear(); });
    session.watch(this, Change::Objects | Change::Clip | Change::Layer, [this] { picked_.clear(); });
    session.watch(this, Change::Document | Change::Objects | Change::Clip | Change::Layer, [this] { rebuild(); });
}

QString ChannelList::labelOf(const ChannelRow& row) const {
    const Document& document = session_->document();
    const Channel& channel = row.address.channel;
    switch (row.kind) {
    case ChannelRow::Kind::Summary:
        return session_->selection().empty() ? uiText("Everything") : uiText("Selection");
    case ChannelRow::Kind::Object:
        return toQt(document.object(channel.object).name);
    case ChannelRow::Kind::Track:
        return channelLabel(document, channel);
    case ChannelRow::Kind::Component:
        break;
    }
    return componentLabel(*document.findProperty(channel), row.address.index);
}

void ChannelList::pick(const ChannelRow& row, bool toggle) {
    if (!toggle || row.kind == ChannelRow::Kind::Summary) {
        picked_.clear();
    }
    if (row.kind != ChannelRow::Kind::Summary && picked_.erase({row.kind, row.address}) == 0) {
        picked_.emplace(row.kind, row.address);
    }
    emit changed();
    emit picked();
}

bool ChannelList::isPicked(const ChannelRow& row) const {
    return picked_.contains({row.kind, row.address});
}

bool ChannelList::showsCurve(const Channel& channel, int component) const {
    const ObjectId row = blends_.contains(channel) ? blends_.at(channel) : channel.object;
    return picked_.empty() || picked_.contains({ChannelRow::Kind::Object, {{row}}}) ||
           picked_.contains({ChannelRow::Kind::Track, {channel}}) ||
           picked_.contains({ChannelRow::Kind::Component, {channel, component}});
}

KeySelection ChannelList::shownCurves() const {
    KeySelection keys;
    summary().forEachCurve([&](const Channel& channel, const Track& track, int component) {
        if (const std::vector<Key>& own = track.curves[component].keys;
            showsCurve(channel, component) && !own.empty()) {
            chooseBetween(keys, channel, track, component, own.front().time, own.front().time);
        }
    });
    return keys;
}

void ChannelList::selectKeys(bool shownOnly) const {
    std::vector<Component> curves;
    summary().forEachCurve([&](const Channel& channel, const Track&, int component) {
        if (!shownOnly || showsCurve(channel, component)) {
            curves.push_back({channel, component});
        }
    });
    session_->setMode([](Mode& mode) { mode.subject = Subject::Keys; });
    session_->run(SelectKeys{std::move(curves)});
}

void ChannelList::toggleOpen(const ChannelRow& row) {
    opened_[row.address.channel] = !row.open.value_or(true);
    rebuild();
}

void ChannelList::search(const QString& text) {
    search_ = text.trimmed();
    rebuild();
}

void ChannelList::listChildren(bool lists) {
    listsChildren_ = lists;
    session_->selectKeys({}); // Their rows may go out of sight.
    rebuild();
}

QString ChannelList::advice() const {
    const auto hasKeys = [this](ObjectId id) { return layer_.tracks.find(id) != nullptr; };
    return !listsChildren_ && search_.isEmpty() && std::ranges::any_of(listedObjects(true), hasKeys)
               ? uiText("The selection has no keys of its own. The button beside Search lists those of its children.")
               : "";
}

std::map<Channel, ObjectId> ChannelList::blendsOfControls(const ObjectIds& objects) const {
    const Document& document = session_->document();
    std::map<Channel, ObjectId> blends;
    for (const auto& [id, tracks] : layer_.tracks) {
        const Feature* feature = document.objects.find(id) ? document.object(id).featureOf<Ik>() : nullptr;
        const Ik* ik = feature ? feature->settings.as<Ik>() : nullptr;
        for (const ObjectId control : ik ? ObjectIds{ik->target, ik->pole} : ObjectIds()) {
            if (const Channel blend{id, feature->id, "blend"};
                tracks.contains(blend) && std::ranges::count(objects, control) > 0) {
                blends.try_emplace(blend, control);
            }
        }
    }
    return blends;
}

ObjectIds ChannelList::listedObjects(bool withChildren) const {
    const Document& document = session_->document();
    const ObjectIds& selection = session_->selection();
    ObjectIds tops = selection;
    for (const ObjectId id : withChildren ? selection : ObjectIds()) {
        if (const ObjectId root = document.object(id).find<Skin>() ? session_->index().rootJoint(id) : ObjectId();
            root && std::ranges::count(tops, root) == 0) {
            tops.push_back(root);
        }
    }
    ObjectIds objects = selection.empty() ? hierarchyOrder(document)
                                          : depthFirst(session_->index().children(), topmost(document, tops));
    if (!selection.empty() && !withChildren) {
        std::erase_if(objects, [chosen = std::set(selection.begin(), selection.end())](ObjectId id) {
            return !chosen.contains(id);
        });
    }
    if (!selection.empty()) {
        addHiddenSources(document, objects);
    }
    std::set<ObjectId> others{session_->focus().layer};
    for (const ObjectId id : objects) {
        if (const auto* surface = document.object(id).find<Surface>()) {
            others.insert(surface->materials.begin(), surface->materials.end());
        }
    }
    others.insert(selection.begin(), selection.end());
    if (selection.empty()) {
        for (const auto& [id, tracks] : layer_.tracks) {
            others.insert(id);
        }
    }
    std::ranges::copy_if(others, std::back_inserter(objects),
                         [&](ObjectId id) { return layer_.tracks.find(id) && !isSpatial(document.object(id).kind); });
    return objects;
}

void ChannelList::addRows(std::span<const ListedTrack> tracks, bool openAtFirst) {
    const auto isOpen = [&](const Channel& channel, bool standard) {
        const auto found = opened_.find(channel);
        return found == opened_.end() ? standard : found->second;
    };
    const Channel whole{tracks.front().row};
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
    const ObjectIds objects = listedObjects(listsChildren_);
    blends_ = blendsOfControls(objects);
    for (const ObjectId id : objects) {
        const auto list = [&](const Channel& channel, const Shared<Track>& track) {
            const Property* property = document.findProperty(channel);
            const auto matches = [this](const QString& text) { return text.contains(search_, Qt::CaseInsensitive); };
            if (property && (search_.isEmpty() || matches(toQt(document.object(id).name)) ||
                             matches(channelLabel(document, channel)))) {
                tracks_.push_back({&channel, track.get(), property, track.revision(), id});
            }
        };
        if (const Tracks* tracks = layer_.tracks.find(id)) {
            for (const auto& [channel, track] : *tracks) {
                if (!blends_.contains(channel)) {
                    list(channel, track);
                }
            }
        }
        // In the inspector's order. The properties of one feature lie in one array.
        std::ranges::sort(std::span(tracks_).subspan(starts.back()), {}, [](const ListedTrack& listed) {
            return std::tuple(listed.channel->feature, listed.property, listed.channel->element);
        });
        for (const auto& [blend, control] : blends_) {
            if (control == id) {
                std::apply(list, *layer_.tracks.find(blend.object)->find(blend));
            }
        }
        if (tracks_.size() > starts.back()) {
            starts.push_back(tracks_.size());
        }
    }
    rows_ = {{ChannelRow::Kind::Summary, {}, tracks_}};
    for (std::size_t index = 1; index < starts.size(); ++index) {
        addRows(std::span(tracks_).subspan(starts[index - 1], starts[index] - starts[index - 1]),
                starts.size() <= 3 || !search_.isEmpty());
    }
    std::erase_if(picked_, [this](const auto& pick) {
        return std::ranges::none_of(
            rows_, [&](const ChannelRow& row) { return row.kind == pick.first && row.address == pick.second; });
    });
    emit changed();
}

} // namespace inbetween
