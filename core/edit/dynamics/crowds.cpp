#include "core/edit/dynamics/crowds.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/objects/copying.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/crowds/crowd_body.h"
#include "core/math/affine.h"
#include "core/math/hashed_random.h"

namespace inbetween {
namespace {

void refuseThrong(std::size_t count) {
    if (count > CrowdSettings::mostPeople) {
        throw Error("That would need %1 people, and the limit is %2.", count, CrowdSettings::mostPeople);
    }
}

/// One moment of one of the character's clips, and how much it counts in a pose.
struct ClipShare {
    const Gaits::Source* source;
    float into; ///< From 0 to 1.
    float weight;
};

std::vector<ClipShare> sharesOf(const Gaits& gaits, const Crowd::Member& member) {
    const GaitMix mix(gaits.strides, member.pace);
    std::vector<ClipShare> shares;
    for (const auto& [gait, weight] : {std::pair(mix.first, 1 - mix.share), {mix.second, mix.share}}) {
        const Gaits::Source& source = gaits.sources[gait];
        constexpr int meanOf = 8;
        for (int sample = 0; sample < (source.clip ? 1 : meanOf) && weight > 0; ++sample) {
            shares.push_back(source.clip ? ClipShare{&source, std::fmod(member.phase + source.phase, 1.0F), weight}
                                         : ClipShare{&gaits.sources[gait + 1], static_cast<float>(sample) / meanOf,
                                                     weight / meanOf});
        }
    }
    return shares;
}

Vec4 blendedNumbers(const Document& document, const Channel& channel, std::span<const ClipShare> shares) {
    Vec4 numbers = Vec4::Zero();
    float total = 0;
    for (const auto& [source, into, weight] : shares) {
        const Vec4 own = playedNumbers(document, {source->clip, source->start + into * source->seconds}, channel);
        numbers = mixNumbers(*document.findProperty(channel), numbers, own, weight / (total + weight));
        total += weight;
    }
    return numbers;
}

/// The transform of an object that carries others along. Each clip's is first brought to walk on the spot, the way that
/// `reference` faces.
Transform blendedOnTheSpot(const Document& document, ObjectId object, std::span<const ClipShare> shares,
                           const Gaits::Source& reference, Transform last) {
    Affine blended = Affine::Identity();
    float total = 0;
    for (const auto& [source, into, weight] : shares) {
        const Request request{
            .clip = source->clip, .time = source->start + into * source->seconds, .leftOutFrom = SolverOrder::Rigid};
        const Affine space = parentSpaceAt(document, request, object);
        const Affine own = safeInverse(reference.toGround * space) * source->toGround *
                           Eigen::Translation3f(-into * source->travel) * space *
                           transformAt(document, request, object).matrix();
        blended = mixed(blended, own, weight / (total + weight), last.pivot);
        total += weight;
    }
    last.setRotation(decompose(blended).rotation);
    last.position += blended * last.pivot - last.matrix() * last.pivot;
    return last;
}

/// The copy of a character, and where its values come from.
struct Understudy {
    Understudy(Document& document, const Document& before, const Gaits& gaits, ObjectId character) {
        const ObjectIds family = familyOf(before, character);
        const ObjectIds tops = duplicateObjects(document, topmost(before, family));
        const ObjectIds copies = withDescendants(document, tops);
        if (copies.size() != family.size()) {
            throw Error("The character cannot be copied whole. Make its link local first.");
        }
        carrier =
            addObject(document, spatialObject("Person", ObjectKind::Empty, {.rotationMode = RotationMode::Quaternion}));
        for (const ObjectId top : tops) {
            document.update(top, [this](Object& object) { object.parent = carrier; });
            setStored(document, transformChannel(top, "visible"), true);
        }
        for (std::size_t member = 0; member < family.size(); ++member) {
            forgetAnimation(document, copies[member]);
            for (const Gaits::Source& source : std::span(gaits.sources).subspan(gaits.sources.front().clip ? 0 : 1)) {
                for (const Channel& own : keyedChannels(before, source.clip, family[member])) {
                    originals[{copies[member], own.feature, own.property, own.element}] = own;
                    const auto carries = [&](const auto& mover) {
                        return isWithin(before, own.object, mover.second.original);
                    };
                    if (own.feature == Transform::id && std::ranges::none_of(movers, carries)) {
                        movers[copies[member]] = {own.object, *before.object(own.object).find<Transform>()};
                    }
                }
            }
        }
    }

    struct Mover {
        ObjectId original;
        Transform last;
    };

    ObjectId carrier;
    std::map<Channel, Channel> originals;
    std::map<ObjectId, Mover> movers; ///< Those that are keyed, and hang from none that is.
};

void addLinearKey(Track& track, const Property& property, double time, const Vec4& numbers) {
    track.curves.resize(property.components);
    for (int component = 0; component < property.components; ++component) {
        track.curves[component].keys.push_back(
            Key{.time = time, .value = numbers[component], .interpolation = Interpolation::Linear});
    }
}

} // namespace

ObjectId addCrowd(Document& document, ObjectId character, ObjectId goal, int count) {
    refuseThrong(count);
    Crowd crowd{.character = character, .goal = goal};
    if (character) {
        const Shared<Gaits> gaits = sampledGaits(document, character);
        Box box;
        std::ranges::for_each(
            gaits->parts, [&](const Gaits::Part& part) { box.extend(boundsOf(part.poses.front().front().points)); });
        crowd.radius = std::max(0.145F * box.sizes().y(), 0.35F * std::max(box.sizes().x(), box.sizes().z()));
        crowd.speed = gaits->strides[1].speed();
    }
    const int across = static_cast<int>(std::ceil(std::sqrt(count)));
    const float spacing = 4.5F * crowd.radius;
    std::vector<Vec4> places(count);
    for (int index = 0; index < count; ++index) {
        const Vec3 cell = Eigen::Vector3i(index % across, 0, index / across).cast<float>() +
                          Vec3(0.5F, 0, 0.5F).cwiseProduct(HashedRandom(0, index).inUnitCube());
        places[index] << spacing * (cell - (static_cast<float>(across) - 0.5F) / 2 * Vec3(1, 0, 1)), 0;
    }
    crowd.places = PointList(std::move(places));
    const float half = spacing * static_cast<float>(across) / 2;
    Vec3 start(-half - 1, 0, 0);
    if (goal) {
        Placer placer(document, {.clip = document.clips.front().id, .leftOutFrom = SolverOrder::Rigid});
        start = document.object(goal).kind == ObjectKind::Path
                    ? Vec3(placer.courseOf(goal).rail->stations().front().point.cast<float>())
                    : start;
    } else {
        crowd.goal =
            addObject(document, spatialObject("Goal", ObjectKind::Empty, {.position = {half + 5 * crowd.speed, 0, 0}}));
    }
    Object object = spatialObject("Crowd", ObjectKind::Mesh, {.position = start});
    object.add(crowd);
    return addObject(document, std::move(object));
}

void paintPeople(Document& document, const EditContext& context, ObjectId crowd, std::span<const Vec3> stroke,
                 float radius, float spacing, bool erases) {
    const Feature feature = *document.object(crowd).featureOf<Crowd>();
    const Affine world = worldAt(document, context.request(), crowd);
    std::vector<Vec4> places = feature.settings.as<Crowd>()->places.copy();
    const auto isWithin = [&](const Vec3& centre, float reach) {
        return [&world, centre, reach](const Vec4& place) {
            return inPlan(world * place.head<3>() - centre).norm() < reach;
        };
    };
    for (const Vec3& centre : stroke) {
        requireTame(centre);
        if (erases) {
            std::erase_if(places, isWithin(centre, radius));
            continue;
        }
        const float room = std::pow(radius / spacing, 2.0F);
        refuseThrong(places.size() + static_cast<std::size_t>(std::min(2 * room, 1e9F)));
        // Darts are thrown, and the first at the very middle, so that a click with a small brush places just one.
        HashedRandom chance(0, places.size());
        for (int dart = 0; dart <= static_cast<int>(12 * room); ++dart) {
            const float angle = 2 * pi * chance.share();
            const Vec3 place = centre + (dart == 0 ? 0 : radius * std::sqrt(chance.share())) *
                                            Vec3(std::cos(angle), 0, std::sin(angle));
            if (const Vec3 own = safeInverse(world) * place;
                own.norm() < Property::largest && std::ranges::none_of(places, isWithin(place, spacing))) {
                places.emplace_back(own.x(), own.y(), own.z(), 0);
            }
        }
    }
    setStored(document, {crowd, feature.id, "places"}, PointList(std::move(places)));
}

ObjectId releasePerson(Document& document, const EditContext& context, ObjectId crowd, std::size_t person) {
    const Document before = withKeysAlone(document);
    const Feature& feature = *before.object(crowd).featureOf<Crowd>();
    const Crowd& settings = *feature.settings.as<Crowd>();
    if (!settings.character) {
        throw Error("A plain figure has no skeleton to key. Give the crowd a character first.");
    }
    std::vector<Vec4> places = settings.places.copy();
    const auto chosen =
        std::ranges::find_if(places, [&person](const Vec4& place) { return place.w() <= 0 && person-- == 0; });
    if (chosen == places.end()) {
        throw Error("The crowd has no such person.");
    }
    chosen->w() = 1;
    const std::size_t index = chosen - places.begin();

    const Shared<Gaits> gaits = sampledGaits(before, settings.character);
    Understudy copy(document, before, *gaits, settings.character);
    std::map<Channel, Track> tracks;
    const FrameRange range = before.clip(context.clip).range;
    for (int frame = range.first; frame <= range.last; ++frame) {
        context.progress.reach(frame - range.first, range.count());
        const Request request{context.clip, before.rate.timeOf(frame)};
        Placer placer(before, request);
        const std::vector<Crowd::Member> members = Crowd::membersOf(placer, crowd);
        if (members.size() <= index) {
            throw Error(placer.snapshotOf(crowd, schemaOf<Crowd>()).failure);
        }
        const std::vector<ClipShare> shares = sharesOf(*gaits, members[index]);
        std::map<Channel, Vec4> values;
        for (const auto& [channel, original] : copy.originals) {
            values[channel] = blendedNumbers(before, original, shares);
        }
        const auto place = [&](ObjectId id, const Transform& transform) {
            values[transformChannel(id, "position")] = Numbers<Vec3>::read(transform.position, 0);
            for (const std::string& key : transform.rotationProperties()) {
                values[transformChannel(id, key)] = schemaOf<Transform>().find(key)->read(&transform, 0);
            }
        };
        for (auto& [id, mover] : copy.movers) {
            place(id, mover.last = blendedOnTheSpot(before, mover.original, shares, gaits->sources[1], mover.last));
        }
        const Trs placing = decompose(members[index].world * gaits->sources[1].toGround);
        place(copy.carrier, {.position = placing.translation,
                             .rotationMode = RotationMode::Quaternion,
                             .quaternion = placing.rotation});
        setStored(document, transformChannel(copy.carrier, "scale"), placing.scale);
        for (const auto& [channel, numbers] : values) {
            addLinearKey(tracks[channel], *document.findProperty(channel), request.time, numbers);
        }
    }
    for (auto& [channel, track] : tracks) {
        refreshTrack(track);
        document.clip(context.clip).base.set(channel, std::move(track));
    }
    setStored(document, {crowd, feature.id, "places"}, PointList(std::move(places)));
    return copy.carrier;
}

} // namespace inbetween
