#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/io/import/fbx/fbx_takes.h"

namespace inbetween {

// How the layers of a take combine.

namespace {

/// One rotation or scale of one object, through the layers of a take.
class LayeredValue {
public:
    LayeredValue(const FbxTake& take, FbxAddress address, Vec3d stored, std::optional<EulerOrder> order)
        : take_(&take), address_(std::move(address)), stored_(std::move(stored)), order_(order) {}

    /// What a layer's curves must hold at a time, if they are added or mixed number by number.
    Vec3d separated(std::size_t index, double time) const {
        Vec3d below = stored_;
        for (const FbxLayer& layer : std::span(take_->layers).first(index)) {
            below = layer.muted ? below : through(layer, time, below, weightOf(layer, time));
        }
        const FbxLayer& layer = take_->layers[index];
        const double weight = std::max(weightOf(layer, time), 0.01);
        const Vec3d change = (through(layer, time, below, weight) - below) / weight;
        return layer.settings.mode == LayerMode::Additive ? change : Vec3d(below + change);
    }

private:
    static double weightOf(const FbxLayer& layer, double time) {
        return layer.weight.keys.empty() ? layer.settings.weight : std::clamp(sample(layer.weight, time), 0.0F, 1.0F);
    }

    Vec3d through(const FbxLayer& layer, double time, const Vec3d& below, double weight) const {
        const auto channel = layer.channels.find(address_);
        if (channel == layer.channels.end()) {
            return below;
        }
        const bool adds = layer.settings.mode == LayerMode::Additive;
        const bool multiplies = !order_ && layer.multipliesScales;
        Vec3d own = channel->second.at(time, adds ? Vec3d::Constant(multiplies ? 1 : 0) : below);
        Vec3d plain = below + weight * (adds ? own : Vec3d(own - below));
        if (!adds && weight == 1) {
            return own;
        }
        if (multiplies) {
            const auto power = [](const Vec3d& base, double exponent) -> Eigen::Array3d {
                return base.array().sign() * base.array().abs().pow(exponent);
            };
            return power(below, adds ? 1 : 1 - weight) * power(own, weight);
        }
        if (!order_ || !layer.composesRotations) {
            return plain;
        }
        const auto turnOf = [&](const Vec3d& angles) { return fromEuler(radians(1) * angles.cast<float>(), *order_); };
        const auto share = static_cast<float>(weight);
        const Quat turn = adds ? turnOf(below) * slerp(Quat::Identity(), turnOf(own), share)
                               : slerp(turnOf(below), turnOf(own), share);
        return (degrees(1) * toEuler(turn, *order_, radians(1) * plain.cast<float>())).cast<double>();
    }

    const FbxTake* take_;
    FbxAddress address_;
    Vec3d stored_;
    std::optional<EulerOrder> order_; ///< Nothing for a scale.
};

/// Twice in each frame of the take, and at each key.
std::vector<double> timesToSeparate(const FbxTake& take, const FbxAddress& address, const Rate& rate) {
    constexpr int mostSteps = 200'000;
    std::vector<double> times{take.span.first, take.span.second};
    for (const FbxLayer& layer : take.layers) {
        const auto channel = layer.channels.find(address);
        for (const Curve& curve : channel == layer.channels.end() ? std::span<const Curve>() : channel->second.curves) {
            std::ranges::transform(curve.keys, std::back_inserter(times), &Key::time);
        }
    }
    const auto [first, last] = std::ranges::minmax(times);
    for (int step = 0; step < mostSteps && first + rate.timeOf(step / 2.0) < last; ++step) {
        times.push_back(first + rate.timeOf(step / 2.0));
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times, [](double one, double next) { return next <= one + sameTime; }).begin(),
                times.end());
    return times;
}

} // namespace

void separateLayers(FbxTake& take, const FbxAddress& address, const Vec3d& stored, std::optional<EulerOrder> order,
                    const Rate& rate, Warnings& warnings) {
    const LayeredValue layered(take, address, stored, order);
    const double tolerance = order ? 2e-3 : 1e-5 * stored.norm();
    // From the top, since each is worked out from those under it as the file has them.
    for (std::size_t index = take.layers.size() - 1; index > 0; --index) {
        FbxLayer& layer = take.layers[index];
        const auto channel = layer.channels.find(address);
        if (channel == layer.channels.end() || !(order ? layer.composesRotations : layer.multipliesScales)) {
            continue;
        }
        FbxChannel baked;
        bool differs = false;
        for (const double time : timesToSeparate(take, address, rate)) {
            const Vec3d wanted = layered.separated(index, time);
            differs = differs || (wanted - channel->second.at(time, wanted)).norm() > tolerance;
            for (int axis = 0; axis < 3 && wanted.cast<float>().allFinite(); ++axis) {
                baked.curves.at(axis).keys.push_back(Key{
                    .time = time, .value = static_cast<float>(wanted[axis]), .interpolation = Interpolation::Linear});
            }
        }
        if (!differs || baked.curves[0].keys.empty()) {
            continue;
        }
        std::ranges::for_each(baked.curves, [&](Curve& curve) {
            simplify(curve, {0, curve.keys.size() - 1}, static_cast<float>(tolerance));
        });
        if (std::ranges::any_of(baked.curves, [](const Curve& curve) { return curve.keys.size() > 2; })) {
            const char* english =
                order
                    ? translatable("The layer %1 has new keys for the rotation of %2, since layers here combine number "
                                   "by number.")
                    : translatable(
                          "The layer %1 has new keys for the scale of %2, since layers here combine number by number.");
            warnOnce(warnings, english, inQuotes(layer.name), inQuotes(address.first->name));
        }
        channel->second = std::move(baked);
    }
}

} // namespace inbetween
