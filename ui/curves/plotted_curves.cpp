#include "ui/curves/plotted_curves.h"

#include "core/animation/tangents.h"
#include "core/base/parallel.h"

namespace inbetween {
namespace {

const Shared<Track>* sharedTrack(const Layer& layer, const Channel& channel) {
    const Tracks* tracks = layer.tracks.find(channel.object);
    return tracks && tracks->contains(channel) ? &tracks->at(channel) : nullptr;
}

Track packedAngles(const Track& track) {
    Track angles = readableAngles(track);
    std::ranges::for_each(angles.curves, refreshTangents);
    packKeys(angles);
    return angles;
}

} // namespace

PlottedCurves::PlottedCurves(Workspace& workspace) : workspace_(&workspace) {
    connect(&workspace.channels, &ChannelList::changed, this, [this] { stale_ = true; });
    workspace.session.watch(this, Change::Keys | Change::History, [this] { stale_ = true; });
}

std::span<const PlottedCurve> PlottedCurves::all() {
    if (std::exchange(stale_, false)) {
        rebuild();
    }
    return curves_;
}

const PlotBox& PlottedCurves::chosenBounds() {
    const std::span<const PlottedCurve> curves = all();
    if (!chosenBounds_) {
        chosenBounds_ = boundsOfKeys(curves, true);
    }
    return *chosenBounds_;
}

std::vector<PlottedCurve> PlottedCurves::differingIn(const Layer& other) {
    std::vector<PlottedCurve> differing;
    for (const PlottedCurve& own : all()) {
        const Shared<Track>* track = sharedTrack(other, *own.channel);
        if (!track || track->get() == own.track) {
            continue;
        }
        const PlottedCurve then{own.channel, track->get(), &readableOf(**track, track->revision()), own.component,
                                own.fit};
        if (!then.curve().keys.empty() && then.curve() != own.curve()) {
            differing.push_back(then);
        }
    }
    return differing;
}

void PlottedCurves::setNormalised(bool normalised) {
    normalised_ = normalised;
    stale_ = true;
}

const Track& PlottedCurves::readableOf(const Track& track, Revision revision) {
    return track.isRotation() ? angles_.get(revision, [&] { return packedAngles(track); }) : track;
}

Fit PlottedCurves::fitOf(const ListedTrack& listed, int component) {
    if (!normalised_) {
        return {listed.property->displayFactor()};
    }
    const EditorSession& session = workspace_->session;
    const Shared<Track>* before =
        session.inGesture() ? sharedTrack(layerOf(session.history().document(), session.context()), *listed.channel)
                            : nullptr;
    const Track& track = before && !(*before)->curves[component].keys.empty()
                             ? readableOf(**before, before->revision())
                             : readableOf(*listed.track, listed.revision);
    const auto [low, high] = std::ranges::minmax(track.curves[component].keys, {}, &Key::value);
    const double half = (static_cast<double>(high.value) - low.value) / 2;
    const double factor = half > 1e-5 ? 1 / half : 1;
    return {factor, -(low.value + half) * factor};
}

void PlottedCurves::rebuild() {
    const ChannelList& channels = workspace_->channels;
    const KeySelection& selection = workspace_->session.keys();
    curves_.clear();
    chosenBounds_.reset();
    std::vector<std::pair<const Track*, Track*>> toConvert;
    for (const ListedTrack& listed : channels.summary().tracks) {
        const auto chosen = selection.find(*listed.channel);
        const Track* readable = listed.track->isRotation() ? nullptr : listed.track;
        for (int component = 0; component < listed.track->shownComponents(); ++component) {
            const std::span<const double> times =
                chosen == selection.end() ? std::span<const double>() : chosen->second[component].span();
            if (listed.track->curves[component].keys.empty() ||
                (times.empty() && !channels.showsCurve(*listed.channel, component))) {
                continue;
            }
            if (!readable) {
                Track& angles = angles_.get(listed.revision, [] { return Track(); });
                if (angles.curves.empty()) {
                    toConvert.emplace_back(listed.track, &angles);
                }
                readable = &angles;
            }
            curves_.push_back({listed.channel, listed.track, readable, component, {}, times, listed.revision});
        }
    }
    parallelFor(toConvert.size(), 16,
                [&](std::size_t index) { *toConvert[index].second = packedAngles(*toConvert[index].first); });
    auto listed = channels.summary().tracks.begin();
    for (PlottedCurve& plotted : curves_) {
        while (listed->channel != plotted.channel) {
            ++listed;
        }
        plotted.fit = fitOf(*listed, plotted.component);
    }
    angles_.sweep();
}

} // namespace inbetween
