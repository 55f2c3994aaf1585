#include "ui/state/channel_list.h"

#include "core/commands/keys.h"
#include "core/edit/rig/flesh.h"
#include "core/edit/shots/performer.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "core/features/rig/gaze.h"
#include "core/features/scene/sketch.h"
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

/// A region's address has its character's root joint, and counts the regions from one. Its character's has zero.
Channel characterAddress(Channel region) {
    region.element = 0;
    return region;
}

/// Calls `visit` with each run of tracks for which `keyOf` is the same.
template <class KeyOf, class Visit>
void forEachRun(std::span<const ListedTrack> tracks, const KeyOf& keyOf, const Visit& visit) {
    while (!tracks.empty()) {
        const auto end =
            std::ranges::find_if(tracks, [&](const ListedTrack& own) { return keyOf(own) != keyOf(tracks.front()); });
        visit(std::span(tracks.begin(), end));
        tracks = {end, tracks.end()};
    }
}

/// The root joint of the character whose face an object is part of, or the null id.
ObjectId characterOfFacePart(const EditorSession& session, ObjectId id) {
    const Object& object = session.document().object(id);
    return object.find<Gaze>() || object.find<BlendShapes>() ? session.index().rootJoint(id) : ObjectId();
}

const Tracks& tracksOf(const Layer& layer, ObjectId object) {
    static const Tracks none;
    const Tracks* tracks = layer.tracks.find(object);
    return tracks ? *tracks : none;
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
    case ChannelRow::Kind::Character:
        return toQt(performerName(document, channel.object));
    case ChannelRow::Kind::Region:
        return toQt(regionName(static_cast<BodyRegion>(channel.element - 1)));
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
    const auto region = regions_.find(row);
    if (region != regions_.end() &&
        (picked_.contains({ChannelRow::Kind::Region, {region->second}}) ||
         picked_.contains({ChannelRow::Kind::Character, {characterAddress(region->second)}}))) {
        return true;
    }
    return picked_.empty() || picked_.contains({ChannelRow::Kind::Object, {{row}}}) ||
           picked_.contains({ChannelRow::Kind::Track, {channel}}) ||
           picked_.contains({ChannelRow::Kind::Component, {channel, component}});
}

KeySelection ChannelList::shownCurves() const {
    KeySelection keys;
    summary().forEachCurve([&](const Channel& channel, const Track& track, int component) {
        if (const KeyList& own = track.curves[component].keys; showsCurve(channel, component) && !own.empty()) {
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
    for (const ObjectId id : chainTops_) {
        const Feature* feature = document.object(id).featureOf<Ik>();
        const Ik* ik = feature->settings.as<Ik>();
        for (const ObjectId control : {ik->target, ik->pole}) {
            if (const Channel blend{id, feature->id, "blend"};
                layer_.find(blend) && std::ranges::count(objects, control) > 0) {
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
        addRiggedParts(objects);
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
    if (document.object(Document::scene).find<Sketch>()) { // So its drawings are retimed with whatever else is.
        others.insert(Document::scene);
    }
    std::ranges::copy_if(others, std::back_inserter(objects),
                         [&](ObjectId id) { return layer_.tracks.find(id) && !isSpatial(document.object(id).kind); });
    return objects;
}

void ChannelList::addRiggedParts(ObjectIds& objects) const {
    const Document& document = session_->document();
    std::set<ObjectId> roots;
    for (const ObjectId id : session_->selection()) {
        const Object& object = document.object(id);
        if (object.find<Skin>() || posingObjectOf(document, id) != id ||
            (object.kind == ObjectKind::Empty && !object.find<RigControl>() && !jointOver(document, id))) {
            roots.insert(session_->index().rootJoint(id));
        }
    }
    roots.erase(ObjectId());
    for (const ObjectKind kind : {ObjectKind::Empty, ObjectKind::Mesh}) {
        for (const ObjectId id : roots.empty() ? ObjectIds() : session_->index().ofKind(kind)) {
            const auto* control = document.object(id).find<RigControl>();
            if (roots.contains(control ? control->skeleton : characterOfFacePart(*session_, id)) &&
                std::ranges::count(objects, id) == 0) {
                objects.push_back(id);
            }
        }
    }
}

void ChannelList::groupCharacters(ObjectIds& objects) {
    constexpr int fewest = 5;
    const Document& document = session_->document();
    std::map<ObjectId, int> counts;
    regions_.clear();
    for (const ObjectId id : objects) {
        if (const auto* control = document.object(id).find<RigControl>();
            control && document.objects.find(control->skeleton)) {
            regions_[id] = {control->skeleton, {}, "region", 1 + static_cast<int>(regionOf(*control))};
            ++counts[control->skeleton];
        } else if (const ObjectId root = characterOfFacePart(*session_, id)) {
            regions_[id] = {root, {}, "region", 1 + static_cast<int>(BodyRegion::Head)};
        }
    }
    std::erase_if(regions_, [&](const auto& entry) { return counts[entry.second.object] < fewest; });
    std::ranges::stable_sort(objects, {}, [this](ObjectId id) {
        return regions_.contains(id) ? std::pair(0, regions_.at(id)) : std::pair(1, Channel());
    });
}

bool ChannelList::isOpen(const Channel& address, bool standard) const {
    const auto found = opened_.find(address);
    return found == opened_.end() ? standard : found->second;
}

void ChannelList::addCharacterRows(std::span<const ListedTrack> tracks) {
    const auto addGroup = [this](ChannelRow::Kind kind, const Channel& address, std::span<const ListedTrack> own,
                                 int depth) {
        return *rows_.emplace_back(ChannelRow{kind, {address}, own, isOpen(address, !search_.isEmpty()), depth}).open;
    };
    const auto regionOfTrack = [this](const ListedTrack& listed) { return regions_.at(listed.row); };
    if (addGroup(ChannelRow::Kind::Character, characterAddress(regionOfTrack(tracks.front())), tracks, 0)) {
        forEachRun(tracks, regionOfTrack, [&](std::span<const ListedTrack> region) {
            if (addGroup(ChannelRow::Kind::Region, regionOfTrack(region.front()), region, 1)) {
                forEachRun(region, std::mem_fn(&ListedTrack::row),
                           [this](std::span<const ListedTrack> own) { addRows(own, !search_.isEmpty(), 2); });
            }
        });
    }
}

void ChannelList::addRows(std::span<const ListedTrack> tracks, bool openAtFirst, int depth) {
    const Channel whole{tracks.front().row};
    rows_.push_back({ChannelRow::Kind::Object, {whole}, tracks, isOpen(whole, openAtFirst), depth});
    if (!*rows_.back().open) {
        return;
    }
    for (const ListedTrack& listed : tracks) {
        const int count = listed.track->shownComponents();
        const bool open = count > 1 && isOpen(*listed.channel, false);
        rows_.push_back({ChannelRow::Kind::Track,
                         {*listed.channel},
                         {&listed, 1},
                         count > 1 ? std::optional(open) : std::nullopt,
                         depth + 1});
        for (int component = 0; open && component < count; ++component) {
            rows_.push_back({ChannelRow::Kind::Component, {*listed.channel, component}, {&listed, 1}, {}, depth + 2});
        }
    }
}

void ChannelList::rebuild() {
    const Document& document = session_->document();
    layer_ = layerOf(document, session_->context());
    document.objects.forEachChangeSince(
        std::exchange(objects_, document.objects), [this](ObjectId id, const Object*, const Object* now) {
            now && now->find<Ik>() ? void(chainTops_.insert(id)) : void(chainTops_.erase(id));
        });
    tracks_.clear();
    std::vector<std::size_t> starts{0};
    ObjectIds objects = listedObjects(listsChildren_);
    groupCharacters(objects);
    blends_ = blendsOfControls(objects);
    const auto matches = [&](ObjectId id, const Channel& channel) {
        return search_.isEmpty() || toQt(document.object(id).name).contains(search_, Qt::CaseInsensitive) ||
               channelLabel(document, channel).contains(search_, Qt::CaseInsensitive);
    };
    for (const ObjectId id : objects) {
        const auto list = [&](const Channel& channel, const Shared<Track>& track) {
            const Property* property = document.findProperty(channel);
            const bool isWanted = id != Document::scene || session_->selection().empty() ||
                                  (property && document.findFeature(channel)->settings.as<Sketch>());
            if (property && isWanted && matches(id, channel)) {
                tracks_.push_back({&channel, track.get(), property, track.revision(), id});
            }
        };
        for (const auto& [channel, track] : tracksOf(layer_, id)) {
            if (!blends_.contains(channel)) {
                list(channel, track);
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
    const auto topOf = [this](const ListedTrack& listed) {
        return regions_.contains(listed.row) ? characterAddress(regions_.at(listed.row)) : Channel{listed.row};
    };
    forEachRun(tracks_, topOf, [&](std::span<const ListedTrack> own) {
        regions_.contains(own.front().row) ? addCharacterRows(own)
                                           : addRows(own, starts.size() <= 3 || !search_.isEmpty());
    });
    std::erase_if(picked_, [this](const auto& pick) {
        return std::ranges::none_of(
            rows_, [&](const ChannelRow& row) { return row.kind == pick.first && row.address == pick.second; });
    });
    emit changed();
}

} // namespace inbetween
