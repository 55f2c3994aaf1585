#include "core/io/import/assimp/assimp_parts.h"

#include <set>

namespace inbetween {
namespace {

/// The keys of one link of a chain. A track with none leaves the link as it stands.
struct LinkMotion {
    Trs still;
    Track position{};
    Track rotation{};
    Track scale{};

    Trs at(double time) const {
        const auto vector = [time](const Track& track, const Vec3& stored) -> Vec3 {
            return sampleNumbers(track, time, stored.homogeneous()).head<3>();
        };
        return {vector(position, still.translation),
                rotation.hasKeys() ? sampleRotation(rotation, time) : still.rotation, vector(scale, still.scale)};
    }
};

Key linearKey(double time) {
    return Key{.time = time, .interpolation = Interpolation::Linear};
}

double secondsOf(const aiAnimation& animation, double ticks) {
    return ticks / (animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25);
}

void readLinkKeys(const AssimpSource& source, const aiAnimation& animation, const aiNodeAnim& channel,
                  LinkMotion& link) {
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
        appendKeys(link.position, {source.length(key.mValue).data(), 3}, linearKey(secondsOf(animation, key.mTime)));
    }
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
        appendKeys(link.rotation, std::array{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w},
                   linearKey(secondsOf(animation, key.mTime)));
    }
    for (const aiVectorKey& key : std::span(channel.mScalingKeys, channel.mNumScalingKeys)) {
        appendKeys(link.scale, {toVec3(key.mValue).data(), 3}, linearKey(secondsOf(animation, key.mTime)));
    }
}

/// Whether a track ever leaves a stored value.
bool departsFrom(const Track& track, const float* stored, float tolerance) {
    for (const Curve& curve : track.curves) {
        const float value = *stored++;
        if (std::ranges::any_of(curve.keys, [&](const Key& key) { return std::abs(key.value - value) > tolerance; })) {
            return true;
        }
    }
    return false;
}

/// Keys the folded chain wherever any link has a key. Assimp fills in what the file does not animate, so tracks
/// that never leave the stored value are dropped.
void addChainTracks(std::span<const LinkMotion> links, std::size_t place, const Transform& stored, DraftClip& clip) {
    std::set<double> times;
    for (const LinkMotion& link : links) {
        for (const Track* track : {&link.position, &link.rotation, &link.scale}) {
            if (track->hasKeys()) {
                std::ranges::transform(track->curves[0].keys, std::inserter(times, times.end()), &Key::time);
            }
        }
    }
    LinkMotion folded;
    std::vector<Trs> poses(links.size());
    DraftNode posed{.transform = stored};
    for (const double time : times) {
        std::ranges::transform(links, poses.begin(), [time](const LinkMotion& link) { return link.at(time); });
        const Quat previous = posed.transform.quaternion;
        posed.place(foldLinks(poses), stored.pivot);
        posed.transform.quaternion = alignedWith(posed.transform.quaternion, previous);
        appendKeys(folded.position, {posed.transform.position.data(), 3}, linearKey(time));
        appendKeys(folded.rotation, {posed.transform.quaternion.coeffs().data(), 4}, linearKey(time));
        appendKeys(folded.scale, {posed.transform.scale.data(), 3}, linearKey(time));
    }
    if (departsFrom(folded.position, stored.position.data(), 1e-6F * (stored.position.norm() + stored.pivot.norm()))) {
        clip.tracks.push_back({place, "position", 0, std::move(folded.position)});
    }
    if (departsFrom(folded.rotation, stored.quaternion.coeffs().data(), 1e-6F)) {
        clip.tracks.push_back({place, "quaternion", 0, std::move(folded.rotation)});
    }
    if (departsFrom(folded.scale, stored.scale.data(), 1e-5F * stored.scale.norm())) {
        clip.tracks.push_back({place, "scale", 0, std::move(folded.scale)});
    }
}

void addShapeTracks(const AssimpSource& source, const aiAnimation& animation, const aiMeshMorphAnim& channel,
                    DraftClip& clip) {
    // The FBX reader names the channel after its node, with a star and the mesh's number.
    const std::string name = channel.mName.C_Str();
    const auto place = source.places.find(source.places.contains(name) ? name : name.substr(0, name.rfind('*')));
    if (place == source.places.end()) {
        return;
    }
    std::map<unsigned, Track> tracks;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        for (unsigned item = 0; item < key.mNumValuesAndWeights; ++item) {
            appendKeys(tracks[key.mValues[item]], std::array{static_cast<float>(key.mWeights[item])},
                       linearKey(secondsOf(animation, key.mTime)));
        }
    }
    for (auto& [shape, track] : tracks) {
        clip.tracks.push_back({place->second, "weights", static_cast<int>(shape), std::move(track)});
    }
}

} // namespace

DraftClip readAssimpClip(const AssimpSource& source, const aiAnimation& animation, const SceneDraft& draft) {
    std::map<std::string, const aiNodeAnim*> channels;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        channels[channel->mNodeName.C_Str()] = channel;
    }
    DraftClip clip{animation.mName.C_Str()};
    for (std::size_t place = 0; place < source.chains.size(); ++place) {
        std::vector<LinkMotion> links;
        for (const aiNode* node : source.chains[place].links) {
            LinkMotion& link = links.emplace_back(LinkMotion{linkPose(source, *node)});
            if (const auto channel = channels.find(node->mName.C_Str()); channel != channels.end()) {
                readLinkKeys(source, animation, *channel->second, link);
            }
        }
        addChainTracks(links, place, draft.nodes[place].transform, clip);
    }
    for (const aiMeshMorphAnim* channel : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
        addShapeTracks(source, animation, *channel, clip);
    }
    return clip;
}

void fitToTake(DraftClip& clip, const aiAnimation& animation, double start) {
    clip.span = {start, start + secondsOf(animation, animation.mDuration)};
    for (DraftTrack& own : clip.tracks) {
        for (Curve& curve : own.track.curves) {
            curve.keys.erase(curve.keys.begin(), curve.keys.begin() + std::ptrdiff_t(spanAt(curve.keys, sameTime)));
            std::ranges::for_each(curve.keys, [start](Key& key) { key.time += start; });
        }
    }
}

} // namespace inbetween
