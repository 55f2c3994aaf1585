#include "core/edit/characters/clip_transfer.h"

#include "core/base/parallel.h"
#include "core/edit/objects.h"
#include "core/edit/rig/switching.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/framework/layer_settings.h"
#include "core/features/rig/control.h"
#include "core/features/rig/follow_control.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

std::vector<RigLink> linksOfRig(const Document& document, const Request& request, const Character& character) {
    Placer rest(document, atRest(request));
    const auto primaryOf = [&](ObjectId id) {
        return document.object(id).find<RigControl>()->duty == ControlDuty::Secondary ? document.object(id).parent : id;
    };
    std::vector<RigLink> links;
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        if (const ObjectId followed = posingObjectOf(document, character.joints[joint]);
            followed != character.joints[joint]) {
            const ObjectId control = primaryOf(followed);
            const ObjectId above = document.object(control).parent;
            const bool isInRig = above && document.object(above).find<RigControl>();
            const auto parent = std::ranges::find(links, isInRig ? primaryOf(above) : ObjectId(), &RigLink::control);
            links.push_back({control, joint,
                             parent == links.end() ? std::nullopt : std::optional<std::size_t>(parent - links.begin()),
                             rest.worldOf(control), document.object(control).find<Transform>()->order()});
        }
    }
    return links;
}

bool isPoseTrack(const Channel& channel, const Track& track) {
    return channel.feature == Transform::id && channel.property != "visible" && !track.muted;
}

std::size_t keysIn(const Track& track) {
    std::size_t count = 0;
    for (const Curve& curve : std::span(track.curves).first(track.shownComponents())) {
        count += curve.keys.size();
    }
    return count;
}

class ClipMover {
public:
    ClipMover(Document& document, const Request& request, const UnriggedCharacter& source)
        : document_(&document), source_(&source), rigged_(document, request, source.character.joints.front()),
          motion_(source, request, linksOfRig(document, request, source.character)) {
        std::ranges::copy_if(source.document.clips, std::back_inserter(clips_), [this](const Clip& clip) {
            return std::ranges::any_of(clip.layerIds(), [&](ObjectId layer) { return movesAny(clip.layer(layer)); });
        });
        motion_.chooseOrders(clips_);
    }

    void moveStoredPose(const EditContext& context) {
        const std::vector<LinkValues> values = motion_.storedValues();
        for (std::size_t link = 0; link < values.size(); ++link) {
            const RigLink& own = motion_.links()[link];
            setStored(*document_, transformChannel(own.control, "rotationMode"), static_cast<int>(own.order));
            for (std::size_t track = 0; track < values[link].size(); ++track) {
                setStored(*document_, channelsOf(own).at(track), values[link].at(track));
            }
            if (!values[link][0].isZero(0)) {
                unlock(own.control);
            }
        }
        Document still = *document_;
        still.overrides = {};
        still.clip(context.clip) = {context.clip};
        for (const IkChain& chain : rigged_.chains) {
            const auto* control = still.object(chain.top).find<RigControl>();
            const auto limb = std::ranges::find(rigged_.anatomy.limbs, control ? Role(*control) : Role(),
                                                [this](const Limb& own) { return rigged_.anatomy.roles[own.top]; });
            if (limb != rigged_.anatomy.limbs.end() && limb->isLeg) {
                switchToIk(still, {context.clip}, chain);
                switchedOff_.push_back(chain.channel("blend"));
            }
        }
        document_->objects = still.objects;
    }

    TransferReport moveClips(const EditContext& context, float tolerance, const std::optional<Channel>& twist) {
        switchedOff_.insert(switchedOff_.end(), twist ? 1 : 0, twist.value_or(Channel()));
        std::vector<FittedMotion> fitted(clips_.size());
        std::atomic<std::size_t> done = 0;
        parallelFor(clips_.size(), 1, [&](std::size_t index) {
            fitted[index] = motion_.fit(clips_[index], tolerance, context.progress.whole());
            context.progress.reach(++done, clips_.size());
        });
        for (std::size_t index = 0; index < clips_.size(); ++index) {
            const Clip& clip = clips_[index];
            removeJointKeys(document_->clip(clip.id));
            keyBase(clip, std::move(fitted[index].tracks), tolerance);
            for (const Channel& channel : switchedOff_) {
                const Key off{.time = document_->rate.timeOf(clip.range.first), .interpolation = Interpolation::Step};
                document_->clip(clip.id).base.set(channel, {{Curve{{off}}}});
            }
            for (const auto& [layer, keys] : clip.layers) {
                if (movesAny(keys)) {
                    keyLayer(clip, layer);
                }
            }
            report_.error = std::max(report_.error, fitted[index].error);
        }
        report_.clips = clips_.size();
        return report_;
    }

    void moveOverrides() {
        const Overrides& overrides = source_->document.overrides;
        const auto count = std::erase_if(document_->overrides.values, [this](const auto& entry) {
            return posingObjectOf(*document_, entry.first.object) != entry.first.object &&
                   entry.first.property != "visible";
        });
        if (count > 0) {
            poseObjects(*document_, {overrides.clip, overrides.time}, {}, [&](Placer&) {
                Placer shown(source_->document, {overrides.clip, overrides.time});
                WantedWorlds wanted;
                std::ranges::for_each(motion_.links(), [&](const RigLink& link) {
                    wanted[jointOf(link)] = shown.worldOf(jointOf(link));
                });
                return wanted;
            });
        }
    }

private:
    ObjectId jointOf(const RigLink& link) const { return source_->character.joints[link.joint]; }

    std::array<Channel, 4> channelsOf(const RigLink& link) const {
        const FeatureId follow = document_->object(jointOf(link)).featureOf<FollowControl>()->id;
        return {transformChannel(link.control, "position"), transformChannel(link.control, "euler"),
                Channel{jointOf(link), follow, "stretch"}, Channel{jointOf(link), follow, "shear"}};
    }

    void unlock(ObjectId control) const {
        setStored(*document_, {control, document_->object(control).featureOf<Control>()->id, "moves"}, true);
    }

    static const Track* poseTrackIn(const Layer& layer, ObjectId joint) {
        if (const Tracks* tracks = layer.tracks.find(joint)) {
            for (const auto& [channel, track] : *tracks) {
                if (isPoseTrack(channel, *track)) {
                    return track.get();
                }
            }
        }
        return nullptr;
    }

    bool movesAny(const Layer& layer) const {
        const ObjectIds& joints = source_->character.joints;
        return std::ranges::any_of(motion_.links(), [&](const RigLink& link) {
            const ObjectId top = link.parent ? jointOf(motion_.links()[*link.parent]) : joints.front();
            return std::ranges::any_of(lineBetween(source_->document, top, jointOf(link)),
                                       [&](ObjectId id) { return poseTrackIn(layer, id); });
        });
    }

    void removeJointKeys(Clip& clip) {
        for (const ObjectId id : clip.layerIds()) {
            for (const RigLink& link : motion_.links()) {
                const Tracks* tracks = clip.layer(id).tracks.find(jointOf(link));
                for (const auto& [channel, track] : tracks ? Tracks(*tracks) : Tracks()) {
                    if (isPoseTrack(channel, *track)) {
                        report_.keysBefore += keysIn(*track);
                        clip.layer(id).set(channel, {});
                        clip.solo.erase(channel);
                    }
                }
            }
        }
    }

    /// A value that stays as it is stored needs no key, unless it must hide what the clip's strips play.
    void keyBase(const Clip& clip, std::vector<LinkTracks> tracks, float tolerance) {
        for (std::size_t link = 0; link < tracks.size(); ++link) {
            const RigLink& own = motion_.links()[link];
            const Track* original = poseTrackIn(clip.base, jointOf(own));
            for (std::size_t part = 0; part < tracks[link].size(); ++part) {
                const Channel channel = channelsOf(own).at(part);
                Track& track = tracks[link].at(part);
                const Vec4 stored =
                    document_->findFeature(channel)->settings.numbers(*document_->findProperty(channel));
                const float noise =
                    0.02F * tolerance / (part == 0 ? 1 : std::max(source_->character.anatomy.size, 1e-6F));
                if (keysIn(track) == 3 && (sampleNumbers(track, 0, stored) - stored).isZero(noise) &&
                    (part != 1 || !original || clip.strips.empty())) {
                    continue;
                }
                for (Curve& curve : original ? std::span(track.curves) : std::span<Curve>()) {
                    repeatLike(original->firstKeyed(), curve);
                }
                if (part == 0) {
                    unlock(own.control);
                }
                report_.keysAfter += keysIn(track);
                document_->clip(clip.id).base.set(channel, std::move(track));
            }
        }
    }

    /// A curve that was sampled over just one cycle goes on repeating.
    static void repeatLike(const Curve& original, Curve& curve) {
        if (std::abs(original.keys.front().time - curve.keys.front().time) < sameTime &&
            std::abs(original.keys.back().time - curve.keys.back().time) < sameTime) {
            curve.before = original.before;
            curve.after = original.after;
        }
    }

    /// The clip up to a layer, which has its whole weight.
    static Document withLayerOnTop(Document document, ClipId clip, ObjectId layer) {
        Clip& own = document.clip(clip);
        own.layers.erase(own.layers.upper_bound(layer), own.layers.end());
        own.solo.clear();
        const Channel weight{layer, document.object(layer).featureOf<LayerSettings>()->id, "weight"};
        own.layer(layer).set(weight, {});
        setStored(document, weight, 1.0F);
        document.overrides = {};
        return document;
    }

    /// A layer stays a layer. What it adds depends on all that lies under it, so it gets a key on every frame.
    void keyLayer(const Clip& clip, ObjectId layer) {
        const Document source = withLayerOnTop(source_->document, clip.id, layer);
        Document keyed = withLayerOnTop(*document_, clip.id, layer);
        poseObjects(keyed, {.clip = clip.id, .layer = layer}, clip.range, [&](Placer& rig) {
            Placer shown(source, {clip.id, rig.time()});
            WantedWorlds wanted;
            for (const RigLink& link : motion_.links()) {
                if (poseTrackIn(clip.layer(layer), jointOf(link))) {
                    wanted[jointOf(link)] = shown.worldOf(jointOf(link));
                }
            }
            return wanted;
        });
        for (const RigLink& link : motion_.links()) {
            if (const Tracks* tracks = keyed.clip(clip.id).layer(layer).tracks.find(link.control)) {
                document_->clip(clip.id).layer(layer).tracks.set(link.control, *tracks);
            }
        }
    }

    Document* document_;
    const UnriggedCharacter* source_;
    Character rigged_;
    RigMotion motion_;
    std::vector<Clip> clips_;          ///< Those that move the joints, as they were.
    std::vector<Channel> switchedOff_; ///< In each of them.
    TransferReport report_;
};

} // namespace

TransferReport transferClips(Document& document, const EditContext& context, const UnriggedCharacter& source,
                             float tolerance, const std::optional<Channel>& twist) {
    ClipMover mover(document, context.request(), source);
    mover.moveStoredPose(context);
    const TransferReport report = mover.moveClips(context, tolerance, twist);
    mover.moveOverrides();
    return report;
}

} // namespace inbetween
