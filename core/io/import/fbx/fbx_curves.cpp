#include "core/io/import/fbx/fbx_curves.h"

#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/io/fbx/key_flags.h"

#include <bit>

namespace inbetween {

namespace {

/// A key as the file has it. It carries both handles of the span that it starts.
struct FileKey {
    double time = 0;
    float value = 0;
    std::uint32_t flags = 0;
    /// The slopes out of this key and into the next; or for an automatic key their biases, in percent; or the tension,
    /// continuity and bias of a TCB key.
    Vec3 data = Vec3::Zero();
    float outWeight = Handle::unweighted;
    float nextWeight = Handle::unweighted;

    bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
    bool isCubic() const { return has(fbxKey::cubic) && !has(fbxKey::constant); }
    bool isAutomatic() const { return isCubic() && !has(fbxKey::tcb | fbxKey::user); }
};

[[noreturn]] void refuseCurve() {
    throw Error("It is damaged: the lists of an animation curve do not fit together.");
}

/// Files round a third to four or six digits.
float handleWeight(double given) {
    return std::abs(given - Handle::unweighted) < 2e-4 || !(given >= 0) ? Handle::unweighted
                                                                        : static_cast<float>(std::min(given, 1.0));
}

/// The bits of the floats that describe the keys. Text files from version 7.2 on print those as integers.
std::vector<std::uint32_t> attributeBits(const FbxFile& file, const FbxRecord& record) {
    std::vector<std::uint32_t> bits;
    if (const auto* floats = record.values.empty() ? nullptr : std::get_if<std::vector<float>>(record.values.data())) {
        std::ranges::transform(*floats, std::back_inserter(bits),
                               [](float own) { return std::bit_cast<std::uint32_t>(own); });
        return bits;
    }
    for (const double own : record.numbers()) {
        const bool isBits = file.tree.version >= 7200 && own == std::round(own) && std::abs(own) <= UINT32_MAX;
        bits.push_back(isBits ? static_cast<std::uint32_t>(static_cast<std::int64_t>(own))
                              : std::bit_cast<std::uint32_t>(static_cast<float>(own)));
    }
    return bits;
}

std::vector<FileKey> keysOfVersion7(const FbxFile& file, const FbxRecord& record) {
    const std::vector<double> times = record["KeyTime"].numbers();
    const std::vector<double> values = record["KeyValueFloat"].numbers();
    const std::vector<std::int32_t> flags = record["KeyAttrFlags"].indices();
    const std::vector<std::int32_t> counts = record["KeyAttrRefCount"].indices();
    const std::vector<std::uint32_t> bits = attributeBits(file, record["KeyAttrDataFloat"]);
    if (values.size() != times.size() || counts.size() != flags.size() || bits.size() != 4 * flags.size()) {
        refuseCurve();
    }
    std::vector<FileKey> keys(times.size());
    FileKey shape{.flags = fbxKey::linear};
    std::size_t next = 0;
    std::int64_t left = 0;
    for (std::size_t index = 0; index < keys.size(); ++index, --left) {
        for (; left <= 0 && next < flags.size(); left = counts[next++]) {
            const std::span own = std::span(bits).subspan(4 * next, 4);
            shape = {
                .flags = static_cast<std::uint32_t>(flags[next]),
                .data = {std::bit_cast<float>(own[0]), std::bit_cast<float>(own[1]), std::bit_cast<float>(own[2])}};
            if (!shape.has(fbxKey::tcb)) {
                shape.outWeight = shape.has(fbxKey::weightedOut) ? handleWeight((own[2] & 0xFFFFU) / fbxKey::weightUnit)
                                                                 : shape.outWeight;
                shape.nextWeight = shape.has(fbxKey::weightedNext) ? handleWeight((own[2] >> 16U) / fbxKey::weightUnit)
                                                                   : shape.nextWeight;
            }
        }
        keys[index] = shape;
        keys[index].time = file.secondsOf(times[index]);
        keys[index].value = static_cast<float>(values[index]);
    }
    return keys;
}

/// Version 6 has one list of times, values and letters, in which each letter says what follows it.
class OldKeyList {
public:
    explicit OldKeyList(const FbxRecord& channel)
        : numbers_(channel["Key"].numbers()), version_(channel["KeyVer"] ? channel["KeyVer"].number() : 4005) {}

    std::vector<FileKey> keys(const FbxFile& file) {
        std::vector<FileKey> all;
        while (at_ < numbers_.size()) {
            FileKey& key = all.emplace_back(FileKey{file.secondsOf(number()), static_cast<float>(number())});
            const double kind = number();
            if (kind == 'U') {
                readTangents(key);
            } else if (kind == 'C') {
                key.flags = fbxKey::constant | (version_ >= 4004 && number() == 'n' ? fbxKey::constantNext : 0);
            } else if (kind != 'L') {
                refuseCurve();
            }
        }
        return all;
    }

private:
    double number() {
        if (at_ == numbers_.size()) {
            refuseCurve();
        }
        return numbers_[at_++];
    }

    void readTangents(FileKey& key) {
        struct Layout {
            char letter;
            int numbers;
            std::array<int, 3> weights; ///< How many groups of weights follow, in key versions 4003 to 4005.
        };
        constexpr std::array layouts{Layout{'s', 2, {0, 1, 1}}, Layout{'b', 2, {0, 1, 1}}, Layout{'a', 0, {0, 0, 1}},
                                     Layout{'p', 2, {1, 1, 2}}, Layout{'q', 2, {1, 1, 2}}, Layout{'t', 3, {0, 0, 0}},
                                     Layout{'d', 1, {1, 1, 1}}};
        const auto* layout = std::ranges::find(layouts, number(), &Layout::letter);
        if (layout == layouts.end()) {
            refuseCurve();
        }
        Vec3 data = Vec3::Zero();
        std::generate_n(data.data(), layout->numbers, [this] { return static_cast<float>(number()); });
        if (layout->letter == 's' || layout->letter == 'b' || layout->letter == 't') {
            key.flags = fbxKey::cubic | (layout->letter == 't' ? fbxKey::tcb : fbxKey::user);
            key.data = data;
        } else {
            key.flags = fbxKey::cubic | fbxKey::timeIndependent | fbxKey::progressive;
        }
        for (int group = layout->weights.at(version_ >= 4005 ? 2 : static_cast<std::size_t>(version_ >= 4004));
             group > 0; --group) {
            const double sides = number();
            key.outWeight = sides == 'a' || sides == 'r' ? handleWeight(number()) : key.outWeight;
            key.nextWeight = sides == 'a' || sides == 'l' ? handleWeight(number()) : key.nextWeight;
        }
    }

    std::vector<double> numbers_;
    double version_;
    std::size_t at_ = 0;
};

/// The straight lines from a key to its neighbours. One that is not there has no duration.
struct Chords {
    Chords(std::span<const FileKey> keys, std::size_t index) {
        for (const std::size_t side : {0U, 1U}) {
            if (index + side > 0 && index + side < keys.size()) {
                durations[side] = keys[index + side].time - keys[index + side - 1].time;
                slopes[side] = (keys[index + side].value - keys[index + side - 1].value) / durations[side];
            }
        }
    }

    bool isAtEnd() const { return durations[0] == 0 || durations[1] == 0; }

    std::array<double, 2> durations{};
    std::array<double, 2> slopes{};
};

/// Autodesk has not published this. It follows what the ufbx project has measured of their library.
double automaticSlope(const FileKey& given, const Key& key, const Chords& chords, double biasPercent) {
    const auto [before, after] = chords.slopes;
    const bool isLevelBeside = (chords.durations[0] > 0 && before == 0) || (chords.durations[1] > 0 && after == 0);
    if ((given.has(fbxKey::clamped) && isLevelBeside) || (given.has(fbxKey::progressive) && chords.isAtEnd())) {
        return 0;
    }
    if (chords.isAtEnd()) {
        return before + after;
    }
    const double share = chords.durations[0] / (chords.durations[0] + chords.durations[1]);
    double slope = std::lerp(after, before, share);
    if (!given.has(fbxKey::timeIndependent)) {
        slope = (slope + std::lerp(before, after, share)) / 2;
        const double bias = std::abs(biasPercent) / 100;
        const double toward = (biasPercent > 0 ? after : before) - slope;
        slope += bias * toward + std::copysign(40 * std::pow(std::max(bias - 5, 0.0), 2), toward);
    }
    if (given.has(fbxKey::progressive)) {
        const double sign = std::copysign(1.0, slope);
        const auto limit = [sign](double chord, float weight) {
            return weight > 0 ? std::max(sign * chord / weight, 0.0) : 0;
        };
        slope = sign * std::min({std::abs(slope), limit(before, key.in.weight), limit(after, key.out.weight)});
    }
    return slope;
}

/// `key.in` must already hold what the span before set.
void setSlopes(Key& key, const FileKey& given, const Chords& chords, float biasIn) {
    const auto [before, after] = chords.slopes;
    if (!given.isCubic()) {
        key.out.slope = given.has(fbxKey::constant) ? 0 : static_cast<float>(after);
    } else if (given.has(fbxKey::tcb)) { // Kochanek and Bartels 1984.
        const double continuity = given.data[1];
        const double bias = given.data[2];
        const double scale = (chords.isAtEnd() ? 1 : 0.5) * (1 - given.data[0]);
        const auto slopeFor = [&](double side) {
            return static_cast<float>(
                scale * ((1 + bias) * (1 + side * continuity) * before + (1 - bias) * (1 - side * continuity) * after));
        };
        key.in.slope = slopeFor(-1);
        key.out.slope = slopeFor(1);
    } else if (given.isAutomatic()) {
        key.in.slope = static_cast<float>(automaticSlope(given, key, chords, biasIn));
        key.out.slope = static_cast<float>(automaticSlope(given, key, chords, given.data[0]));
    } else {
        key.out.slope = given.data[0];
    }
}

Key keyOf(std::span<const FileKey> keys, std::size_t index) {
    const FileKey& given = keys[index];
    const Chords chords(keys, index);
    Key key{.time = given.time, .value = given.value};
    const FileKey* before = index > 0 && keys[index - 1].isCubic() ? &keys[index - 1] : nullptr;
    if (before && !before->has(fbxKey::tcb)) {
        key.in = {before->data[1], before->nextWeight};
    }
    key.out.weight = given.isCubic() ? given.outWeight : Handle::unweighted;
    setSlopes(key, given, chords, -key.in.slope);
    if (!given.isCubic()) {
        key.interpolation = given.has(fbxKey::constant) ? Interpolation::Step : Interpolation::Linear;
    }
    // A handle that shapes no span lines up with the other.
    key.in.slope = before ? key.in.slope : key.out.slope;
    key.out.slope = given.isCubic() && index + 1 < keys.size() ? key.out.slope : key.in.slope;
    if (!std::isfinite(key.in.slope + key.out.slope)) {
        key.in.slope = key.out.slope = 0;
    }
    if (before || given.isCubic()) {
        key.tangents = key.in.slope == key.out.slope ? Tangents::Aligned : Tangents::Broken;
    }
    key.weighted = key.in.weight != Handle::unweighted || key.out.weight != Handle::unweighted;
    return key;
}

/// Keys that were automatic stay so, wherever our rule gives the same slopes.
void keepAutomatic(Curve& curve, std::span<const FileKey> given) {
    Curve automatic = curve;
    std::ranges::for_each(automatic.keys, [](Key& key) { key.tangents = Tangents::Auto; });
    refreshTangents(automatic);
    for (std::size_t index = 0; index < given.size(); ++index) {
        const Key& key = curve.keys[index];
        if (given[index].isAutomatic() && key.tangents == Tangents::Aligned &&
            std::abs(automatic.keys[index].in.slope - key.in.slope) <= 1e-5F * std::abs(key.in.slope)) {
            curve.keys[index].tangents = Tangents::Auto;
        }
    }
}

/// The gap over which a curve jumps.
constexpr double jumpTime = 2 * sameTime;

/// A step to the next key's value becomes a further key, just after its own.
void addEarlySteps(Curve& curve, std::span<const FileKey> given) {
    std::vector<Key> keys;
    for (std::size_t index = 0; index < given.size(); ++index) {
        const Key& key = keys.emplace_back(curve.keys[index]);
        if (given[index].has(fbxKey::constant) && given[index].has(fbxKey::constantNext) && index + 1 < given.size() &&
            given[index + 1].time - key.time > 2 * jumpTime) {
            keys.push_back(Key{
                .time = key.time + jumpTime, .value = given[index + 1].value, .interpolation = Interpolation::Step});
        }
    }
    curve.keys = std::move(keys);
}

std::vector<Key> mirrored(const std::vector<Key>& keys) {
    std::vector<Key> back(keys.rbegin(), keys.rend());
    for (std::size_t index = 0; index < back.size(); ++index) {
        Key& key = back[index];
        key.time = keys.front().time + keys.back().time - key.time;
        std::swap(key.in, key.out);
        key.in.slope *= -1;
        key.out.slope *= -1;
        key.interpolation = back[std::min(index + 1, back.size() - 1)].interpolation;
    }
    return back;
}

/// Adds one pass through a curve. Where it starts at the value that the last ended on, the two share a key.
void appendCycle(std::vector<Key>& all, const std::vector<Key>& cycle, double delay, float rise) {
    const std::size_t seam = all.size();
    for (Key key : cycle) {
        key.time += delay;
        key.value += rise;
        key.tangents = isHandSet(key.tangents) ? key.tangents : Tangents::Broken;
        all.push_back(key);
    }
    if (seam == 0) {
        return;
    }
    if (std::abs(all[seam].value - all[seam - 1].value) > 1e-6F * std::abs(all[seam].value) &&
        all[seam - 1].time - all[seam - 2].time > 2 * jumpTime) {
        all[seam - 1].time -= jumpTime;
        all[seam - 1].interpolation = Interpolation::Step;
    } else {
        all[seam].in = all[seam - 1].in;
        all[seam].tangents = Tangents::Broken;
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(seam) - 1);
    }
}

struct Repeat {
    explicit Repeat(const FbxRecord& record) : count(record["Repetition"] ? record["Repetition"].number() : -1) {
        const std::map<double, Extrapolation> modes{{'K', Extrapolation::Linear},
                                                    {'R', Extrapolation::Cycle},
                                                    {'A', Extrapolation::CycleWithOffset},
                                                    {'M', Extrapolation::Mirror}};
        const double letter = record["Type"].number();
        mode = modes.contains(letter) && (count != 0 || letter == 'K') ? modes.at(letter) : Extrapolation::Hold;
    }

    bool cycles() const { return mode != Extrapolation::Hold && mode != Extrapolation::Linear; }
    bool ends() const { return cycles() && count > 0; }

    double count; ///< Negative for no end.
    Extrapolation mode = Extrapolation::Hold;
};

/// Our curves repeat without end, so a number of repeats becomes that many copies of the keys.
void writeOutRepeats(Curve& curve, const Repeat& before, const Repeat& after, std::pair<double, double> span) {
    constexpr double mostKeys = 100'000;
    const std::vector<Key> once = std::exchange(curve.keys, {});
    const double period = once.back().time - once.front().time;
    const auto copies = [&](const Repeat& repeat, double beyond) {
        const double wanted = repeat.ends() ? repeat.count : std::ceil(beyond / period);
        return repeat.cycles() && wanted > 0
                   ? static_cast<int>(std::min(wanted, mostKeys / static_cast<double>(once.size())))
                   : 0;
    };
    const int last = copies(after, span.second - once.back().time);
    for (int cycle = -copies(before, once.front().time - span.first); cycle <= last; ++cycle) {
        const Extrapolation mode = cycle < 0 ? before.mode : after.mode;
        appendCycle(curve.keys, mode == Extrapolation::Mirror && cycle % 2 != 0 ? mirrored(once) : once, cycle * period,
                    mode == Extrapolation::CycleWithOffset
                        ? static_cast<float>(cycle) * (once.back().value - once.front().value)
                        : 0);
    }
    curve.before = before.cycles() ? Extrapolation::Hold : before.mode;
    curve.after = after.cycles() ? Extrapolation::Hold : after.mode;
}

} // namespace

Curve readFbxCurve(const FbxFile& file, const FbxRecord& record, std::pair<double, double> span) {
    std::vector<FileKey> given = record["Key"] ? OldKeyList(record).keys(file) : keysOfVersion7(file, record);
    if (!std::ranges::all_of(given, [](const FileKey& key) { return std::isfinite(key.time + key.value); })) {
        throw Error("A key is not a finite number.");
    }
    if (!std::ranges::is_sorted(given, {}, &FileKey::time)) {
        std::ranges::stable_sort(given, {}, &FileKey::time);
    }
    given.erase(std::ranges::unique(
                    given, [](const FileKey& one, const FileKey& next) { return next.time <= one.time + sameTime; })
                    .begin(),
                given.end());
    const Repeat before(record["Pre-Extrapolation"]);
    const Repeat after(record["Post-Extrapolation"]);
    Curve curve{{}, before.mode, after.mode};
    curve.keys.edit().reserve(given.size());
    for (std::size_t index = 0; index < given.size(); ++index) {
        curve.keys.push_back(keyOf(given, index));
    }
    if (std::ranges::any_of(given, &FileKey::isAutomatic)) {
        keepAutomatic(curve, given);
    }
    addEarlySteps(curve, given);
    if (given.size() > 1 && (before.ends() || after.ends())) {
        writeOutRepeats(curve, before, after, span);
    }
    return curve;
}

} // namespace inbetween
