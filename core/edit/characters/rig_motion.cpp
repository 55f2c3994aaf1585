#include "core/edit/characters/rig_motion.h"

#include "core/animation/curve_fitting.h"
#include "core/base/parallel.h"
#include "core/evaluate/values.h"
#include "core/features/scene/scene.h"
#include "core/math/affine.h"
#include "core/rigging/chain.h"

namespace inbetween {
namespace {

Placing placingOf(const Affine& rigid) {
    return {rigid.translation(), Quat(rigid.linear()).normalized()};
}

Placing productOf(const Placing& outer, const Placing& inner) {
    return {outer.place + outer.rotation * inner.place, outer.rotation * inner.rotation};
}

Placing inverseOf(const Placing& placing) {
    return {placing.rotation.conjugate() * -placing.place, placing.rotation.conjugate()};
}

/// From 1 with the middle angle at zero, up to 20 in gimbal lock: how much faster than the joint its angles may turn.
float gimbalStrain(const Quat& rotation, EulerOrder order) {
    return 1 / std::max(std::abs(std::cos(toEuler(rotation, order)[axesOf(order)[1]])), 0.05F);
}

void appendMotion(FittedMotion& whole, const FittedMotion& next) {
    whole.error = std::max(whole.error, next.error);
    for (std::size_t link = 0; link < whole.tracks.size(); ++link) {
        for (std::size_t curve = 0; curve < 3 * std::tuple_size_v<LinkTracks>; ++curve) {
            appendFitted(whole.tracks[link].at(curve / 3).curves[curve % 3],
                         next.tracks[link].at(curve / 3).curves[curve % 3]);
        }
    }
}

} // namespace

/// Errors add up down a chain, but seldom all the same way. So each curve starts with most of the tolerance. Where the
/// whole strays too far, the curves that add most to that are fitted again, more tightly at just those times.
class RigMotion::Fitter {
public:
    Fitter(const RigMotion& motion, std::vector<Sample> samples, float tolerance)
        : motion_(&motion), samples_(std::move(samples)), tolerance_(tolerance), count_(motion.links_.size()),
          tracks_(count_), stale_(count_, true), allowances_(count_ * samples_.size(), 0.7F * tolerance),
          levers_(allowances_.size(), 0) {
        for (std::size_t index = 0; index < samples_.size(); ++index) {
            const std::vector<Vec3>& places = samples_[index].jointPlaces;
            const std::vector<Placing> worlds = worldsOf([&](std::size_t link) { return exactAt(index, link); });
            for (std::size_t joint = 0; joint < places.size(); ++joint) {
                for (auto link = motion.owners_[joint]; link; link = motion.links_[*link].parent) {
                    float& lever = levers_[index * count_ + *link];
                    lever = std::max(lever, (places[joint] - worlds[*link].place).norm() + motion.radii_[joint]);
                }
            }
        }
    }

    FittedMotion fit(Progress& progress) && {
        constexpr int mostRounds = 24;
        float error = 0;
        for (int round = 0; round < mostRounds && std::ranges::count(stale_, true) > 0; ++round) {
            for (std::size_t link = 0; link < count_; ++link) {
                progress.throwIfCancelled();
                tracks_[link] = stale_[link] ? tracksOf(link) : std::move(tracks_[link]);
            }
            stale_.assign(count_, false);
            error = 0;
            for (std::size_t index = 0; index < samples_.size(); ++index) {
                error = std::max(error, tighten(index));
            }
        }
        return {std::move(tracks_), error};
    }

private:
    Placing exactAt(std::size_t index, std::size_t link) const {
        return {samples_[index].locals[link].translation, samples_[index].locals[link].rotation};
    }

    Vec3 fittedAt(std::size_t index, std::size_t link, std::size_t track) const {
        return sampleNumbers(tracks_[link].at(track), samples_[index].time, Vec4::Zero()).head<3>();
    }

    template <class LocalOf>
    std::vector<Placing> worldsOf(const LocalOf& localOf) const {
        std::vector<Placing> worlds;
        worlds.reserve(count_);
        for (const RigLink& link : motion_->links_) {
            const Placing carry =
                link.parent ? productOf(worlds[*link.parent], inverseOf(placingOf(motion_->links_[*link.parent].rest)))
                            : Placing();
            worlds.push_back(productOf(productOf(carry, placingOf(link.rest)), localOf(worlds.size())));
        }
        return worlds;
    }

    LinkTracks tracksOf(std::size_t link) const {
        LinkTracks tracks;
        std::vector<FitSample> wanted(samples_.size());
        for (std::size_t track = 0; track < tracks.size(); ++track) {
            for (int axis = 0; axis < 3; ++axis) {
                for (std::size_t index = 0; index < samples_.size(); ++index) {
                    const Sample& own = samples_[index];
                    const std::array values{own.locals[link].translation[axis], own.angles[link][axis],
                                            own.locals[link].scale[axis], own.shears[link][axis]};
                    const float lever = track == 0 ? 1 : levers_[index * count_ + link];
                    wanted[index] = {own.time, values.at(track), allowances_[index * count_ + link] / lever,
                                     own.isKnot};
                }
                tracks.at(track).curves.push_back(fitCurve(wanted));
            }
        }
        return tracks;
    }

    /// Gives how far any flesh strays at a sample.
    float tighten(std::size_t index) {
        std::vector<Placing> fitted;
        std::vector<float> harms;
        for (std::size_t link = 0; link < count_; ++link) {
            const Placing& own = fitted.emplace_back(
                Placing{fittedAt(index, link, 0), fromEuler(fittedAt(index, link, 1), motion_->links_[link].order)});
            const Placing exact = exactAt(index, link);
            harms.push_back((own.place - exact.place).norm() +
                            own.rotation.angularDistance(exact.rotation) * levers_[index * count_ + link]);
        }
        const std::vector<Placing> exact = worldsOf([&](std::size_t link) { return exactAt(index, link); });
        const std::vector<Placing> worlds = worldsOf([&](std::size_t link) { return fitted[link]; });
        const std::vector<Vec3>& places = samples_[index].jointPlaces;
        float worst = 0;
        for (std::size_t joint = 0; joint < places.size(); ++joint) {
            if (const std::optional<std::size_t> owner = motion_->owners_[joint]) {
                const Placing slip = productOf(worlds[*owner], inverseOf(exact[*owner]));
                const float swelling =
                    (fittedAt(index, *owner, 2) - samples_[index].locals[*owner].scale).cwiseAbs().maxCoeff() +
                    (fittedAt(index, *owner, 3) - samples_[index].shears[*owner]).cwiseAbs().maxCoeff();
                const float error = (slip.place + slip.rotation * places[joint] - places[joint]).norm() +
                                    (2 * slip.rotation.vec().norm() + swelling) * motion_->radii_[joint];
                worst = std::max(worst, error);
                // The margin covers what lies between the samples.
                if (error > 0.85F * tolerance_) {
                    blame(index, *owner, harms);
                }
            }
        }
        return worst;
    }

    void blame(std::size_t index, std::size_t owner, std::span<const float> harms) {
        float most = 0;
        for (std::optional link = owner; link; link = motion_->links_[*link].parent) {
            most = std::max(most, harms[*link]);
        }
        for (std::optional link = owner; link; link = motion_->links_[*link].parent) {
            if (harms[*link] >= 0.6F * most) {
                float& allowance = allowances_[index * count_ + *link];
                allowance = std::max(std::min(allowance, 0.45F * harms[*link]), 0.005F * tolerance_);
                stale_[*link] = true;
            }
        }
    }

    const RigMotion* motion_;
    std::vector<Sample> samples_;
    float tolerance_;
    std::size_t count_; ///< Of the links.
    std::vector<LinkTracks> tracks_;
    std::vector<bool> stale_;
    std::vector<float> allowances_; ///< In metres, for each link at each sample, as are the next.
    std::vector<float> levers_;     ///< How far the furthest flesh that it carries is from it.
};

RigMotion::RigMotion(const UnriggedCharacter& source, const Request& request, std::vector<RigLink> links)
    : character_(&source.character), skeleton_(emptyDocument()), links_(std::move(links)),
      owners_(character_->joints.size()) {
    const ObjectId root = character_->joints.front();
    skeleton_.rate = source.document.rate;
    for (std::size_t joint = 0; joint < owners_.size(); ++joint) {
        for (const ObjectId id : lineBetween(source.document, character_->joints[character_->shape[joint].parent],
                                             character_->joints[joint])) {
            Object own = source.document.object(id);
            std::erase_if(own.features, [](const Feature& feature) {
                return feature.id != Transform::id && !feature.settings.as<Joint>();
            });
            skeleton_.objects.set(id, std::move(own));
        }
        const auto link = std::ranges::find(links_, joint, &RigLink::joint);
        owners_[joint] = link == links_.end() ? owners_[character_->shape[joint].parent]
                                              : std::optional<std::size_t>(link - links_.begin());
        radii_.push_back(std::max(character_->anatomy.size / 50, source.flesh.reachOf(character_->joints[joint])));
    }
    skeleton_.update(root, [&](Object& object) {
        object.offset = worldAt(source.document, atRest(request), object.parent) * object.offset;
        object.parent = {};
    });
}

Document RigMotion::playing(const Clip& clip) const {
    Document document = skeleton_;
    document.clips = {{.id = clip.id, .range = clip.range}};
    for (const auto& [id, tracks] : clip.base.tracks) {
        if (id != Document::scene && document.objects.find(id)) {
            document.clips.front().base.tracks.set(id, tracks);
        }
    }
    return document;
}

RigMotion::Sample RigMotion::sampleAt(Evaluator& evaluator, const Document& document, double time) const {
    const Frame frame = evaluator.place(document, {document.clips.front().id, time});
    Sample sample{time};
    std::ranges::transform(character_->joints, std::back_inserter(sample.jointPlaces),
                           [&](ObjectId id) { return frame.find(id)->pivot; });
    std::vector<Placing> shifts;
    for (const RigLink& link : links_) {
        const Affine& world = frame.find(character_->joints[link.joint])->world;
        const Trs now = decomposeSheared(world);
        const Trs rest = decomposeSheared(character_->rest[link.joint]);
        const Placing& shift = shifts.emplace_back(
            productOf(Placing{now.translation, now.rotation}, inverseOf({rest.translation, rest.rotation})));
        const Placing space = productOf(link.parent ? shifts[*link.parent] : Placing(), placingOf(link.rest));
        const Placing local = productOf(inverseOf(space), productOf(shift, placingOf(link.rest)));
        sample.locals.push_back(
            {local.place, local.rotation.normalized(),
             now.scale.binaryExpr(rest.scale, [](float own, float usual) { return usual == 0 ? 1 : own / usual; })});
        const Mat3 left = safeInverse(character_->rest[link.joint]).linear() *
                          shift.rotation.conjugate().toRotationMatrix() * world.linear();
        const Vec3 shear(left(0, 1) / left(0, 0), left(0, 2) / left(0, 0), left(1, 2) / left(1, 1));
        sample.shears.push_back(shear.allFinite() && !shear.isZero(1e-5F) ? shear : Vec3::Zero());
    }
    return sample;
}

void RigMotion::unwind(std::span<Sample> samples, std::vector<Vec3> angles) const {
    for (Sample& sample : samples) {
        for (std::size_t link = 0; link < links_.size(); ++link) {
            angles[link] = toEuler(sample.locals[link].rotation, links_[link].order, angles[link]);
        }
        sample.angles = angles;
    }
}

/// The times of the keys, and the frames that are far from any.
std::vector<double> RigMotion::knotsOf(const Clip& clip) const {
    std::set<double> times;
    const KeyList* seen = nullptr;
    for (const auto& [id, tracks] : clip.base.tracks) {
        for (const auto& [channel, track] : tracks) {
            for (const Curve& curve : std::span(track->curves).first(track->isRotation() ? 1 : track->curves.size())) {
                // Most curves of a take share their times.
                if (const KeyList* last = std::exchange(seen, &curve.keys); !last || !curve.keys.hasTimesOf(*last)) {
                    std::ranges::for_each(curve.keys, [&](const Key& key) { times.insert(times.end(), key.time); });
                }
            }
        }
    }
    const Rate& rate = skeleton_.rate;
    const int first = std::min(clip.range.first, times.empty() ? INT_MAX : rate.nearestFrame(*times.begin()) + 1);
    const int last = std::max(clip.range.last, times.empty() ? INT_MIN : rate.nearestFrame(*times.rbegin()) - 1);
    for (int frame = first; frame <= last; ++frame) {
        const auto next = times.lower_bound(rate.timeOf(frame - 0.7));
        if (next == times.end() || *next > rate.timeOf(frame + 0.7) ||
            (frame == last && *times.rbegin() < rate.timeOf(frame)) ||
            (frame == first && *times.begin() > rate.timeOf(frame))) {
            times.insert(rate.timeOf(frame));
        }
    }
    std::vector<double> knots;
    std::ranges::copy_if(times, std::back_inserter(knots),
                         [&](double time) { return knots.empty() || time > knots.back() + 2 * sameTime; });
    return knots;
}

std::vector<RigMotion::Sample> RigMotion::samplesOf(Evaluator& evaluator, const Document& document,
                                                    std::span<const double> knots,
                                                    const std::vector<Vec3>& angles) const {
    std::vector<Sample> samples;
    for (std::size_t knot = 0; knot < knots.size(); ++knot) {
        const double gap = knot > 0 ? knots[knot] - knots[knot - 1] : 0;
        const int steps = gap > 0.015 ? 4 : 1 + int{gap > 8 * sameTime};
        for (int step = steps - 1; step >= 0; --step) {
            samples.emplace_back(sampleAt(evaluator, document, knots[knot] - gap * step / steps)).isKnot = step == 0;
        }
    }
    // Euler angles swing fast near gimbal lock, and need more samples there.
    for (std::size_t count = 0; std::exchange(count, samples.size()) < samples.size();) {
        unwind(samples, angles);
        for (std::size_t index = 1; index < count; ++index) {
            const bool swings =
                !std::ranges::equal(samples[index].angles, samples[index - 1].angles,
                                    [](const Vec3& now, const Vec3& before) { return (now - before).isZero(0.06F); });
            if (const double gap = samples[index].time - samples[index - 1].time; swings && gap > 4 * sameTime) {
                samples.push_back(sampleAt(evaluator, document, samples[index].time - gap / 2));
            }
        }
        std::ranges::sort(samples, {}, &Sample::time);
    }
    return samples;
}

void RigMotion::chooseOrders(std::span<const Clip> clips) {
    constexpr int mostSamples = 48;
    std::vector<std::array<float, 6>> strains(links_.size());
    for (const Clip& clip : clips) {
        const Document document = playing(clip);
        Evaluator evaluator;
        for (int frame = clip.range.first; frame <= clip.range.last; frame += 1 + clip.range.count() / mostSamples) {
            const Sample sample = sampleAt(evaluator, document, document.rate.timeOf(frame));
            for (std::size_t link = 0; link < links_.size(); ++link) {
                for (std::size_t order = 0; order < 6; ++order) {
                    strains[link].at(order) +=
                        gimbalStrain(sample.locals[link].rotation, static_cast<EulerOrder>(order));
                }
            }
        }
    }
    for (std::size_t link = 0; link < links_.size(); ++link) {
        const auto* least = std::ranges::min_element(strains[link]);
        if (*least < 0.75F * strains[link].at(static_cast<std::size_t>(links_[link].order))) {
            links_[link].order = static_cast<EulerOrder>(least - strains[link].begin());
        }
    }
}

std::vector<LinkValues> RigMotion::storedValues() const {
    Evaluator evaluator;
    Sample sample = sampleAt(evaluator, skeleton_, 0);
    unwind({&sample, 1}, std::vector<Vec3>(links_.size(), Vec3::Zero()));
    // What is only rounding reads as zero.
    const auto tidied = [](const Vec3& values, float usual, float noise) {
        return (values.array() - usual).abs().maxCoeff() < noise ? Vec3::Constant(usual) : values;
    };
    std::vector<LinkValues> values;
    values.reserve(links_.size());
    for (std::size_t link = 0; link < links_.size(); ++link) {
        values.push_back({tidied(sample.locals[link].translation, 0, 1e-5F * character_->anatomy.size),
                          tidied(sample.angles[link], 0, 1e-5F), tidied(sample.locals[link].scale, 1, 1e-5F),
                          sample.shears[link]});
    }
    return values;
}

FittedMotion RigMotion::fit(const Clip& clip, float tolerance, Progress& progress) const {
    // A long take is fitted in stretches, several at a time. That bounds the memory, and the cost of fitting again.
    constexpr std::size_t stretch = 256;
    constexpr std::size_t batch = 8;
    const Document document = playing(clip);
    const std::vector<double> knots = knotsOf(document.clips.front());
    Evaluator evaluator;
    std::vector<Vec3> angles(links_.size(), Vec3::Zero());
    const Track empty{std::vector<Curve>(3)};
    FittedMotion whole{std::vector(links_.size(), LinkTracks{empty, empty, empty, empty})};
    for (std::size_t first = 0; first == 0 || first + 1 < knots.size();) {
        std::vector<std::vector<Sample>> samples;
        for (; samples.size() < batch && (first == 0 || first + 1 < knots.size()); first += stretch) {
            const std::span<const double> own =
                std::span(knots).subspan(first, std::min(stretch + 1, knots.size() - first));
            angles = samples.emplace_back(samplesOf(evaluator, document, own, angles)).back().angles;
        }
        std::vector<FittedMotion> parts(samples.size());
        parallelFor(parts.size(), 1, [&](std::size_t part) {
            parts[part] = Fitter(*this, std::move(samples[part]), tolerance).fit(progress);
        });
        std::ranges::for_each(parts, [&](const FittedMotion& part) { appendMotion(whole, part); });
    }
    return whole;
}

} // namespace inbetween
