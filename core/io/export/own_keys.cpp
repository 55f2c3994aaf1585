#include "core/io/export/own_keys.h"

#include "core/animation/curve_tools.h"
#include "core/document/strip_fit.h"
#include "core/evaluate/values.h"
#include "core/features/framework/driver.h"
#include "core/io/export/node_form.h"

namespace inbetween {

namespace {

bool isBezier(const Curve& curve) {
    return !curve.noise && std::ranges::none_of(curve.keys, [](const Key& key) {
        return key.interpolation == Interpolation::Eased || std::max(key.in.weight, key.out.weight) > 1;
    });
}

bool linesUp(const Curve& one, const Curve& other) {
    const auto timingOf = [](const Key& key) {
        return std::tuple(key.time, key.interpolation, key.in.weight, key.out.weight);
    };
    return one.before == other.before && one.after == other.after &&
           std::ranges::equal(one.keys, other.keys, {}, timingOf, timingOf);
}

} // namespace

bool hasOwnKeys(const Document& document, ClipId clip, const Channel& channel) {
    const Clip& own = document.clip(clip);
    return stripsMoving(own, channel.object).all().empty() && !document.object(channel.object).find<Driver>() &&
           std::ranges::all_of(own.layerIds(), [&](ObjectId layer) {
               const Track* track = own.layer(layer).find(channel);
               return !track || (!track->isRotation() && track->blend == ColourBlend::Rgb &&
                                 std::ranges::all_of(track->curves, isBezier));
           });
}

bool hasOwnKeys(const Document& document, ClipId clip, ObjectId object) {
    const Mat3 folded = compose(NodeForm(document.object(object)).folded).linear();
    const Clip& own = document.clip(clip);
    return std::ranges::all_of(animatedChannels(document, clip, object), [&](const Channel& channel) {
        const std::string& name = channel.property;
        if (channel.feature != Transform::id || name == "visible") {
            return name != "weights" || hasOwnKeys(document, clip, channel);
        }
        const auto folds = [&](ObjectId layer) {
            return !own.layer(layer).find(channel) || mappedTrack(*own.layer(layer).find(channel), folded);
        };
        return hasOwnKeys(document, clip, channel) &&
               (name == "euler" || name == "scale" ||
                (name == "position" && std::ranges::all_of(own.layerIds(), folds)));
    });
}

std::optional<Track> mappedTrack(const Track& track, const Mat3& map) {
    Track mapped{std::vector<Curve>(3)};
    for (int row = 0; row < 3; ++row) {
        Curve& sum = mapped.curves[row];
        bool isFirst = true;
        for (int column = 0; column < 3; ++column) {
            const float factor = map(row, column);
            const Curve& term = track.curves[column];
            if (std::abs(factor) < 1e-6F * map.norm()) {
                continue;
            }
            if (std::exchange(isFirst, false)) {
                sum = rescaled(term, factor);
                continue;
            }
            if (!linesUp(sum, term)) {
                return std::nullopt;
            }
            for (std::size_t index = 0; index < term.keys.size(); ++index) {
                sum.keys[index].value += factor * term.keys[index].value;
                sum.keys[index].in.slope += factor * term.keys[index].in.slope;
                sum.keys[index].out.slope += factor * term.keys[index].out.slope;
            }
        }
    }
    return mapped;
}

} // namespace inbetween
