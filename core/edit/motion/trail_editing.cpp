#include "core/edit/motion/trail_editing.h"

#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/rig/character.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/queries/trail.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

/// The key that starts a span which can bend at a time, or that lies at that time.
std::optional<std::size_t> keyToBend(const Curve& curve, double time) {
    if (const std::optional<std::size_t> own = keyAt(curve.keys, time)) {
        return own;
    }
    const bool isInside = !curve.keys.empty() && time > curve.keys.front().time && time < curve.keys.back().time;
    return isInside && curve.keys[spanAt(curve.keys, time)].interpolation != Interpolation::Step
               ? std::optional(spanAt(curve.keys, time))
               : std::nullopt;
}

/// Makes the spans at a time cubic, with handles of their own, and as near as that allows to what they were.
Track withOwnHandles(const Track& track, double time) {
    const Track plain = withoutNoise(track);
    Track result = track;
    for (std::size_t component = 0; component < track.curves.size(); ++component) {
        std::vector<Key>& keys = result.curves[component].keys;
        const std::optional<std::size_t> span = keyToBend(track.curves[component], time);
        if (!span || keyAt(keys, time)) {
            continue;
        }
        Key& from = keys[*span];
        Key& to = keys[*span + 1];
        const auto valueAt = [&](double share) {
            const double then = std::lerp(from.time, to.time, share);
            return track.isRotation()
                       ? alignedWith(sampleRotation(plain, then), rotationKey(plain, *span + (share > 0.5 ? 1 : 0)))
                             .coeffs()[static_cast<int>(component)]
                       : sample(plain.curves[component], then);
        };
        if (from.interpolation != Interpolation::Bezier) {
            const auto brief = static_cast<float>(0.01 * (to.time - from.time));
            from.out = {(valueAt(0.01) - from.value) / brief};
            to.in = {(to.value - valueAt(0.99)) / brief};
            from.interpolation = Interpolation::Bezier;
        }
        for (Key* key : {&from, &to}) {
            key->tangents = key->in.slope == key->out.slope && key->tangents != Tangents::Broken ? Tangents::Aligned
                                                                                                 : Tangents::Broken;
        }
    }
    return result;
}

/// A span's value is linear in its two slopes, so the least change of those is along their gradient.
void raiseAt(Curve& curve, double time, float rise) {
    const std::size_t index = *keyToBend(curve, time);
    Key& from = curve.keys[index];
    if (keyAt(curve.keys, time)) {
        from.value += rise;
        return;
    }
    Key& to = curve.keys[index + 1];
    const auto effectOf = [&](float leaving, float arriving) {
        return interpolate(Key{.time = from.time, .out = Handle{leaving, from.out.weight}},
                           Key{.time = to.time, .in = Handle{arriving, to.in.weight}}, time);
    };
    const Vec2 gradient(effectOf(1, 0), effectOf(0, 1));
    const Vec2 change = rise * gradient / std::max(gradient.squaredNorm(), 1e-12F);
    from.out.slope += change[0];
    to.in.slope += change[1];
    from.in.slope = from.tangents == Tangents::Aligned ? from.out.slope : from.in.slope;
    to.out.slope = to.tangents == Tangents::Aligned ? to.in.slope : to.out.slope;
}

struct TrailUnknown {
    Channel channel;
    int component;
    float freedom; ///< How readily it changes.
};

/// Damped least squares on the values at one time, which are tried out as overrides.
void solveValues(Document& trial, const Request& request, std::span<const TrailUnknown> unknowns, ObjectId object,
                 const Vec3& place) {
    constexpr float nudge = 2e-3F;
    std::map<Channel, Vec4>& values = trial.overrides.values;
    const auto missOf = [&]() -> Vec3 { return place - pivotAt(trial, request, object); };
    Vec3 miss = missOf();
    float damping = 1e-3F;
    for (int round = 0; round < 30 && miss.norm() > 2e-5F && damping < 1e3F; ++round) {
        std::vector<Vec3> columns;
        columns.reserve(unknowns.size());
        Mat3 normal = Mat3::Zero();
        for (const auto& [channel, component, freedom] : unknowns) {
            const float was = std::exchange(values[channel][component], values[channel][component] + nudge);
            const Vec3& column = columns.emplace_back(freedom / nudge * (miss - missOf()));
            values[channel][component] = was;
            normal += column * column.transpose();
        }
        const std::map<Channel, Vec4> before = values;
        for (bool isBetter = false; !isBetter && damping < 1e3F;) {
            const Vec3 pull = (normal + (damping * normal.trace() / 3 + 1e-12F) * Mat3::Identity()).inverse() * miss;
            for (std::size_t index = 0; index < unknowns.size(); ++index) {
                values[unknowns[index].channel][unknowns[index].component] +=
                    unknowns[index].freedom * columns[index].dot(pull);
            }
            const Vec3 left = missOf();
            isBetter = left.norm() < miss.norm();
            miss = isBetter ? left : miss;
            values = isBetter ? values : before;
            damping *= isBetter ? 0.2F : 10;
        }
    }
}

} // namespace

std::vector<Channel> trailChannels(const Document& document, const EditContext& context, ObjectId object) {
    constexpr std::size_t most = 6;
    ObjectId start = posingObjectOf(document, object);
    for (const IkChain& chain : chainsAmong(document, {&object, 1})) {
        const auto* ik = chain.settings(document).as<Ik>();
        start = ik && ik->end == start && document.objects.find(ik->target) &&
                        numbersAt(document, context.request(), chain.channel("blend"))[0] > 0.5F
                    ? ik->target
                    : start;
    }
    std::vector<Channel> channels;
    for (ObjectId id = start; id && channels.size() < most; id = document.object(id).parent) {
        for (const Channel& channel :
             document.object(id).locked ? std::vector<Channel>() : poseChannels(document, id)) {
            const Track* track = layerOf(document, context).find(channel);
            // A joint that moved from its parent would stretch its bone.
            const bool isBone = document.object(id).kind == ObjectKind::Joint && rootJointOf(document, id) != id;
            const bool counts = channel.property == "position" ? !isBone : id != start && channel.property != "scale";
            if (track && !track->locked && !track->muted && counts) {
                channels.push_back(channel);
            }
        }
        if (id == start && !channels.empty()) {
            break;
        }
    }
    return channels;
}

float dragTrail(Document& document, const EditContext& context, ObjectId object, const Vec3& place) {
    const Request request = EditContext{context.clip, context.time}.request();
    Document trial = withKeysAlone(document);
    std::vector<TrailUnknown> unknowns;
    Overrides values{context.clip, context.time};
    float freedom = 1;
    for (const Channel& channel : trailChannels(document, context, object)) {
        const Track track = withOwnHandles(*layerOf(document, context).find(channel), context.time);
        const float scale =
            channel.property == "position" ? parentSpaceAt(document, request, channel.object).linear().norm() : 1;
        layerOf(trial, context).set(channel, track);
        for (int component = 0; component < std::ssize(track.curves); ++component) {
            if (keyToBend(track.curves[component], context.time)) {
                unknowns.push_back({channel, component, freedom / std::max(scale, 1e-6F)});
                values.values[channel] = playedNumbers(trial, request, channel);
            }
        }
        // The two joints of a limb do most of it.
        freedom *= values.values.size() >= 2 ? 0.25F : 1;
    }
    if (unknowns.empty()) {
        throw Error("No keys on both sides of that frame move %1.", inQuotes(document.object(object).name));
    }
    const Document hardened = trial;
    trial.overrides = values;
    solveValues(trial, request, unknowns, object, place);

    for (const auto& [channel, solved] : trial.overrides.values) {
        Track track = *layerOf(hardened, context).find(channel);
        const Vec4 own = sampleNumbers(track, context.time, Vec4::Zero());
        const Vec4 was = numbersForLayer(hardened, request, context.layer, channel, values.values.at(channel));
        const Vec4 wanted = numbersForLayer(hardened, request, context.layer, channel,
                                            track.isRotation() ? unitQuat(solved).coeffs() : solved);
        const Vec4 rise =
            track.isRotation() ? Vec4(std::copysign(own.norm(), own.dot(wanted)) * wanted - own) : Vec4(wanted - was);
        for (const TrailUnknown& unknown : unknowns) {
            if (unknown.channel == channel) {
                raiseAt(track.curves[unknown.component], context.time, rise[unknown.component]);
            }
        }
        if (!rise.isZero(1e-7F)) {
            refreshTrack(track);
            setTrack(document, context, channel, std::move(track));
        }
    }
    return (place - pivotAt(withKeysAlone(document), request, object)).norm();
}

} // namespace inbetween
