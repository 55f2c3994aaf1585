#include "core/edit/meshes/lattices.h"

#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/lattice.h"
#include "core/features/framework/driver.h"
#include "core/features/framework/layer_settings.h"
#include "core/geometry/half_edges.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

ObjectId commonAncestor(const Document& document, std::span<const ObjectId> objects) {
    ObjectId shared = objects.front();
    while (shared && !std::ranges::all_of(objects, [&](ObjectId id) { return isWithin(document, id, shared); })) {
        shared = document.object(shared).parent;
    }
    return shared;
}

/// One layer's keys of a lattice's points.
class KeyedPoints {
public:
    /// `unkeyed` is what points with no keys count as.
    KeyedPoints(const Layer& layer, Channel channel, std::vector<Vec3> unkeyed) : unkeyed_(std::move(unkeyed)) {
        for (channel.element = 0; channel.element < std::ssize(unkeyed_); ++channel.element) {
            if (const Track* track = tracks_.emplace_back(layer.find(channel))) {
                model_ = track;
                for (const Curve& curve : track->curves) {
                    std::ranges::copy(curve.keys, std::back_inserter(keys_));
                }
            }
        }
        std::ranges::stable_sort(keys_, {}, &Key::time);
        keys_.erase(
            std::ranges::unique(keys_, [](const Key& a, const Key& b) { return b.time - a.time <= sameTime; }).begin(),
            keys_.end());
    }

    /// Tracks for the points of another grid, with a key wherever any point had one.
    std::vector<Track> refitted(const LatticeRefit& refit) const {
        std::vector<Track> made;
        for (std::size_t index = 0; index < keys_.size(); ++index) {
            const std::vector<Vec3> values = refit(offsetsAt(keys_[index].time));
            const std::vector<Vec3> in = refit(slopesAt(index, index - 1));
            const std::vector<Vec3> out = refit(slopesAt(index, index + 1));
            const Curve blank{{}, model_->firstKeyed().before, model_->firstKeyed().after};
            made.resize(values.size(), Track{{blank, blank, blank}, model_->muted});
            for (std::size_t point = 0; point < values.size(); ++point) {
                for (int axis = 0; axis < 3; ++axis) {
                    Key key = keys_[index];
                    key.value = values[point][axis];
                    key.in = {in[point][axis]};
                    key.out = {out[point][axis]};
                    key.tangents = tangentsFor(key);
                    made[point].curves[axis].keys.push_back(key);
                }
            }
        }
        std::ranges::for_each(made, refreshTrack);
        return made;
    }

private:
    static constexpr float negligibleSlope = 1e-4F;

    /// Automatic tangents would differ from the refitted ones, unless those are level.
    static Tangents tangentsFor(const Key& key) {
        if (std::max(std::abs(key.in.slope), std::abs(key.out.slope)) < negligibleSlope) {
            return Tangents::Flat;
        }
        return std::abs(key.in.slope - key.out.slope) < negligibleSlope ? Tangents::Aligned : Tangents::Broken;
    }

    std::vector<Vec3> offsetsAt(double time) const {
        std::vector<Vec3> offsets = unkeyed_;
        for (std::size_t point = 0; point < offsets.size(); ++point) {
            if (tracks_[point]) {
                offsets[point] = sampleNumbers(*tracks_[point], time, offsets[point].homogeneous()).head<3>();
            }
        }
        return offsets;
    }

    /// At one key, of the cubic through four samples of the span toward another.
    std::vector<Vec3> slopesAt(std::size_t key, std::size_t toward) const {
        std::vector<Vec3> slopes(unkeyed_.size(), Vec3::Zero());
        const double step = toward < keys_.size() ? (keys_[toward].time - keys_[key].time) / 3 : 0;
        for (int place = 0; step != 0 && place < 4; ++place) {
            const auto weight = static_cast<float>(std::array{-11, 18, -9, 2}.at(place) / (6 * step));
            std::ranges::transform(
                slopes, offsetsAt(keys_[key].time + place * step), slopes.begin(),
                [weight](const Vec3& sum, const Vec3& offset) -> Vec3 { return sum + weight * offset; });
        }
        return slopes;
    }

    std::vector<Vec3> unkeyed_;
    std::vector<const Track*> tracks_;
    const Track* model_ = nullptr;
    std::vector<Key> keys_;
};

void requireFreePoints(const Document& document, const Channel& points) {
    const auto isPoint = [&](const Channel& channel) {
        return channel.feature == points.feature && channel.property == points.property;
    };
    for (const Feature& feature : document.object(points.object).features) {
        if (const auto* driver = feature.settings.as<Driver>(); driver && isPoint(driver->target.channel)) {
            throw Error("A point of the lattice has a driver. Remove that first.");
        }
    }
    for (const Clip& clip : document.clips) {
        for (const ObjectId layer : clip.layerIds()) {
            const Tracks* tracks = clip.layer(layer).tracks.find(points.object);
            if (tracks && std::ranges::any_of(
                              *tracks, [&](const auto& own) { return isPoint(own.first) && own.second->locked; })) {
                throw Error("The keys of a point of the lattice are locked.");
            }
        }
    }
}

} // namespace

ObjectId addLattice(Document& document, const EditContext& context, std::span<const ObjectId> meshes, bool carried) {
    const Frame frame = Evaluator().evaluate(document, context.request());
    const ObjectId parent = carried ? commonAncestor(document, meshes) : ObjectId();
    const Quat turn = meshes.size() == 1 ? decompose(frame.find(meshes.front())->world).rotation : Quat::Identity();
    Box box;
    for (const ObjectId id : meshes) {
        const Affine toBox = turn.conjugate() * frame.find(id)->world;
        std::ranges::for_each(frame.find(id)->cageOrMesh().points,
                              [&](const Vec3& point) { box.extend(toBox * point); });
    }
    Lattice lattice{.size = roomyBox(box, 1.04F).sizes()};
    lattice.falloff = lattice.size.maxCoeff() / 2;
    lattice.offsets = restOffsets(lattice.grid().count());
    Transform transform{.position = turn * box.center()};
    transform.setRotation(turn);
    Object object = spatialObject("Lattice", ObjectKind::Lattice, transform);
    object.add(std::move(lattice));
    const ObjectId id = addObject(document, std::move(object));
    setParent(document, context, {&id, 1}, parent, Reparenting::RideAlong);
    for (const ObjectId mesh : meshes) {
        addToStack(document, mesh, Settings::of(LatticeDeformer{{}, id}));
    }
    return id;
}

void regridLattice(Document& document, const EditContext& context, ObjectId lattice, const LatticeGrid& grid) {
    const Document before = document;
    const Feature& feature = *before.object(lattice).featureOf<Lattice>();
    Lattice changed = *feature.settings.as<Lattice>();
    const LatticeGrid old = changed.grid();
    if ((old.counts == grid.counts).all() && old.basis == grid.basis) {
        return;
    }
    Channel point{lattice, feature.id, std::string(offsetsKey)};
    requireFreePoints(before, point);
    const auto isPoint = [&](const Channel& channel) {
        return channel.object == lattice && channel.feature == feature.id && channel.property == offsetsKey;
    };
    const LatticeRefit refit(old, grid);
    const std::vector<Vec3> stored = denseOffsets(changed.offsets, old.count());
    changed = {grid.counts.x(), grid.counts.y(), grid.counts.z(), grid.basis, changed.size, changed.falloff};
    for (const Vec3& offset : refit(stored)) {
        changed.offsets.push_back({static_cast<int>(changed.offsets.size()), offset});
    }
    forgetChannels(document, lattice, isPoint);
    document.update(lattice, [&](Object& object) { object.set(feature.id, Settings::of(changed)); });

    for (Clip& clip : document.clips) {
        for (const ObjectId layer : clip.layerIds()) {
            const bool adds = layer && before.object(layer).find<LayerSettings>()->mode == LayerMode::Additive;
            const KeyedPoints keyed(before.clip(clip.id).layer(layer), point,
                                    adds ? denseOffsets({}, stored.size()) : stored);
            const Tracks* others = clip.layer(layer).tracks.find(lattice);
            Tracks tracks = others ? *others : Tracks();
            point.element = 0;
            for (Track& track : keyed.refitted(refit)) {
                tracks[point] = storedTrack(std::move(track));
                ++point.element;
            }
            if (point.element > 0) {
                clip.layer(layer).tracks.set(lattice, std::move(tracks));
            }
        }
    }
    if (std::ranges::any_of(before.overrides.values, [&](const auto& entry) { return isPoint(entry.first); })) {
        const Settings shown = settingsAt(before, context.request(), lattice, feature.id);
        point.element = 0;
        for (const Vec3& offset : refit(denseOffsets(shown.as<Lattice>()->offsets, stored.size()))) {
            setNumbers(document, {context.clip, context.time}, point, Numbers<Vec3>::read(offset, 0));
            ++point.element;
        }
    }
}

} // namespace inbetween
