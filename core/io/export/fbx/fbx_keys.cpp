#include "core/io/export/fbx/fbx_keys.h"

#include "core/animation/curve_tools.h"
#include "core/io/fbx/conventions.h"
#include "core/io/fbx/key_flags.h"

#include <bit>

namespace inbetween {

namespace {

/// The flags of a span, and the bits of its four numbers.
using KeyAttributes = std::array<std::uint32_t, 5>;

KeyAttributes attributesOf(const Key& key, const Key& next) {
    const auto packed = [](const Handle& handle) {
        return static_cast<std::uint32_t>(
            std::lround(std::min(handle.weight * fbxKey::weightUnit, fbxKey::weightUnit - 1)));
    };
    if (key.interpolation == Interpolation::Step || key.interpolation == Interpolation::Linear) {
        return {key.interpolation == Interpolation::Step ? fbxKey::constant : fbxKey::linear, 0, 0,
                packed({}) | packed({}) << 16U, 0};
    }
    return {fbxKey::cubic | fbxKey::user | (key.in.slope == key.out.slope ? 0 : fbxKey::broken) |
                (key.out.weight == Handle::unweighted ? 0 : fbxKey::weightedOut) |
                (next.in.weight == Handle::unweighted ? 0 : fbxKey::weightedNext),
            std::bit_cast<std::uint32_t>(key.out.slope), std::bit_cast<std::uint32_t>(next.in.slope),
            packed(key.out) | packed(next.in) << 16U, 0};
}

Key straightKey(double time, float value) {
    return Key{.time = time, .value = value, .interpolation = Interpolation::Linear};
}

class AngleKeys {
public:
    AngleKeys(Transform form, float tolerance) : form_(std::move(form)), tolerance_(tolerance) {}

    void add(double time, const Quat& rotation) {
        form_.setRotation(rotation);
        for (int axis = 0; axis < 3; ++axis) {
            curves[axis].keys.push_back(straightKey(time, degrees(form_.euler[axis])));
        }
    }

    /// Goes on from the last key, which is at `from`.
    void reach(double from, double to, const std::function<Quat(double)>& rotationAt) {
        constexpr double shortestHalf = 2.5 * sameTime;
        Transform end = form_;
        end.setRotation(rotationAt(to));
        const auto strays = [&](float share) {
            Transform between = form_;
            between.euler += share * (end.euler - form_.euler);
            return between.rotation().angularDistance(rotationAt(std::lerp(from, to, share))) > tolerance_;
        };
        if (const double middle = (from + to) / 2; middle - from > shortestHalf && (strays(0.5F) || strays(0.25F))) {
            reach(from, middle, rotationAt);
            reach(middle, to, rotationAt);
        } else {
            add(to, rotationAt(to));
        }
    }

    std::vector<Curve> curves{3};

private:
    Transform form_; ///< As the last key has it.
    float tolerance_;
};

} // namespace

void addFbxCurve(FbxDraft& draft, FbxId curveNode, const std::string& number, const Curve& curve, double delay) {
    std::vector<std::int64_t> times;
    std::vector<float> values;
    std::vector<std::int32_t> flags;
    std::vector<float> data;
    std::vector<std::int32_t> counts;
    std::optional<KeyAttributes> last;
    for (std::size_t index = 0; index < curve.keys.size(); ++index) {
        const Key key = curve.keys[index];
        times.push_back(fbxTicksOf(key.time + delay));
        values.push_back(key.value);
        const KeyAttributes own = attributesOf(key, curve.keys[std::min(index + 1, curve.keys.size() - 1)]);
        if (std::exchange(last, own) != own) {
            flags.push_back(static_cast<std::int32_t>(own[0]));
            std::transform(own.begin() + 1, own.end(), std::back_inserter(data),
                           [](std::uint32_t bits) { return std::bit_cast<float>(bits); });
            counts.push_back(0);
        }
        ++counts.back();
    }
    FbxRecord& record = draft.addObject("AnimationCurve", "AnimCurve", "", "", curveNode, number);
    record.add("Default", double{values.front()});
    record.add("KeyVer", 4008);
    record.add("KeyTime", std::move(times));
    record.add("KeyValueFloat", std::move(values));
    record.add("KeyAttrFlags", std::move(flags));
    record.add("KeyAttrDataFloat", std::move(data));
    record.add("KeyAttrRefCount", std::move(counts));
    for (const auto& [name, mode] :
         {std::pair("Pre-Extrapolation", curve.before), {"Post-Extrapolation", curve.after}}) {
        if (mode != Extrapolation::Hold) {
            FbxRecord& beyond = record.add(name);
            beyond.add("Type", std::string_view("CKRAM")[static_cast<std::size_t>(mode)]);
            beyond.add("Repetition", -1);
        }
    }
}

std::vector<Curve> curvesOf(const Eigen::MatrixXf& values, std::span<const double> times) {
    std::vector<Curve> curves(values.rows());
    for (Eigen::Index row = 0; row < values.rows(); ++row) {
        for (Eigen::Index column = 0; column < values.cols(); ++column) {
            curves[row].keys.push_back(straightKey(times[column], values(row, column)));
        }
    }
    return curves;
}

std::vector<Curve> anglesOf(const TrackSampler& keys, Transform form, const Rate& rate) {
    const auto rotationOf = [&](Eigen::Index column) { return unitQuat(keys.values.col(column)); };
    AngleKeys angles(std::move(form), std::max(keys.angleTolerance, 2e-6F));
    angles.add(keys.times.front(), rotationOf(0));
    for (Eigen::Index index = 1; index < keys.values.cols(); ++index) {
        const double start = keys.times[index - 1];
        const double end = keys.times[index];
        const std::function<Quat(double)> rotationAt = [&](double time) {
            return slerp(rotationOf(index - 1), rotationOf(index), static_cast<float>((time - start) / (end - start)));
        };
        for (double from = start; from < end;) {
            const double frame = rate.timeOf(std::floor(rate.frameAt(from + 2 * sameTime)) + 1);
            const double to = frame < end - 2 * sameTime ? frame : end;
            angles.reach(std::exchange(from, to), to, rotationAt);
        }
    }
    return std::move(angles.curves);
}

std::vector<Curve> undoingAnglesOf(TrackSampler keys, const Transform& parent, const Rate& rate) {
    keys.values.topRows(3) *= -1;
    std::vector<Curve> curves = anglesOf(keys, parent, rate);
    std::ranges::for_each(curves, [](Curve& curve) { curve = rescaled(std::move(curve), -1); });
    return curves;
}

EulerOrder clearestOrderFor(std::span<const TrackSampler* const> rotations, const Quat& postRotation) {
    // The sine of the middle angle is the entry of the matrix that takes the first axis to the last.
    Mat3 sines = Mat3::Zero();
    for (const TrackSampler* keys : rotations) {
        for (const auto column : keys->values.colwise()) {
            sines = sines.cwiseMax((unitQuat(column) * postRotation.conjugate()).toRotationMatrix().cwiseAbs());
        }
    }
    const auto nearnessOf = [&](EulerOrder order) { return sines(axesOf(order)[2], axesOf(order)[0]); };
    return nearnessOf(EulerOrder::XYZ) < std::sin(radians(70)) ? EulerOrder::XYZ
                                                               : std::ranges::min(fbxOrders, {}, nearnessOf);
}

} // namespace inbetween
