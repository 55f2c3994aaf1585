#include "core/io/project/key_columns.h"

#include "core/animation/tangents.h"
#include "core/base/base64.h"
#include "core/io/project/deflated_columns.h"

#include <cstring>

namespace inbetween {

namespace {

/// It bounds what a few deflated bytes can ask for. A day at 120 frames a second has 10 million.
constexpr int mostDeflated = 1 << 24;

/// A short curve gains little.
bool isDeflated(const Curve& curve) {
    return curve.keys.size() >= 1000 && curve.keys.size() <= mostDeflated;
}

template <class Read>
std::string savedColumn(const Curve& curve, Read&& read) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Read, const Key&>>> items(curve.keys.size());
    std::ranges::transform(curve.keys, items.begin(), read);
    const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
    return isDeflated(curve) ? toBase64(deflateColumn(bytes, sizeof items[0])) : toBase64(bytes);
}

/// Calls `write(key, item)` for each key, if the column is there.
template <class Item, class Write>
void readColumn(const Json& json, const char* name, std::span<Key> keys, Write&& write) {
    if (!json.contains(name)) {
        return;
    }
    std::string bytes = fromBase64(json.at(name).get_ref<const std::string&>());
    if (json.contains("count")) {
        bytes = inflateColumn(bytes, sizeof(Item), keys.size());
    }
    if (bytes.size() != keys.size() * sizeof(Item)) {
        throw Error("it has not as many %1 as values.", name);
    }
    for (std::size_t index = 0; index < keys.size(); ++index) {
        Item item{};
        std::memcpy(&item, &bytes[index * sizeof item], sizeof item);
        write(keys[index], item);
    }
}

using KeyKind = std::array<std::uint8_t, 2>;
using KeySlopes = std::array<float, 2>;

} // namespace

bool isDense(const Curve& curve) {
    constexpr std::size_t fewestKeys = 12;
    constexpr double widestMeanGap = 0.06; // Seconds. It excludes keys on every second frame at 30 frames a second.
    const KeyList& keys = curve.keys;
    return keys.size() >= fewestKeys &&
           keys.back().time - keys.front().time < widestMeanGap * static_cast<double>(keys.size() - 1);
}

bool fitsColumns(const Curve& curve) {
    return !curve.keys.empty() && std::ranges::all_of(curve.keys, [plain = Key()](const Key& key) {
        return key.in.weight == Handle::unweighted && key.out.weight == Handle::unweighted && !key.weighted &&
               key.easing == plain.easing && key.side == plain.side && key.purpose == plain.purpose;
    });
}

void saveColumns(const Curve& curve, const Curve* neighbour, Interpolation usual, Json& json) {
    if (isDeflated(curve)) {
        json["count"] = curve.keys.size();
    }
    if (!neighbour || !curve.keys.hasTimesOf(neighbour->keys)) {
        json["times"] = savedColumn(curve, &Key::time);
    }
    json["values"] = savedColumn(curve, &Key::value);
    if (std::ranges::any_of(curve.keys, [usual](const Key& key) {
            return key.interpolation != usual || key.tangents != Tangents::Auto;
        })) {
        json["kinds"] = savedColumn(curve, [](const Key& key) {
            return KeyKind{static_cast<std::uint8_t>(key.interpolation), static_cast<std::uint8_t>(key.tangents)};
        });
    }
    if (std::ranges::any_of(curve.keys, isHandSet, &Key::tangents)) {
        json["slopes"] = savedColumn(curve, [](const Key& key) {
            return isHandSet(key.tangents) ? KeySlopes{key.in.slope, key.out.slope} : KeySlopes{};
        });
    }
}

std::vector<Key> loadColumns(const Json& json, const Curve* neighbour, Interpolation usual) {
    const std::string_view digits = json.at("values").get_ref<const std::string&>();
    const std::size_t count = json.contains("count")
                                  ? loadInteger(json.at("count"), 0, mostDeflated)
                                  : digits.substr(0, digits.find('=')).size() * 3 / 4 / sizeof(float);
    std::vector<Key> keys(count, Key{.interpolation = usual});
    if (!json.contains("times")) {
        if (!neighbour || neighbour->keys.size() != keys.size()) {
            throw Error("it has no times.");
        }
        for (std::size_t index = 0; index < keys.size(); ++index) {
            keys[index].time = neighbour->keys.timeAt(index);
        }
    }
    readColumn<double>(json, "times", keys, [](Key& key, double time) { key.time = time; });
    readColumn<float>(json, "values", keys, [](Key& key, float value) { key.value = value; });
    readColumn<KeySlopes>(json, "slopes", keys, [](Key& key, const KeySlopes& slopes) {
        key.in.slope = slopes[0];
        key.out.slope = slopes[1];
    });
    readColumn<KeyKind>(json, "kinds", keys, [](Key& key, const KeyKind& kind) {
        key.interpolation = static_cast<Interpolation>(kind[0]);
        key.tangents = static_cast<Tangents>(kind[1]);
    });
    if (!std::ranges::all_of(keys, [](const Key& key) {
            return std::abs(key.time) <= latestSavedTime && std::abs(key.value) <= largestSavedNumber &&
                   std::abs(key.in.slope) <= largestSavedNumber && std::abs(key.out.slope) <= largestSavedNumber &&
                   key.interpolation <= Interpolation::Squad && key.tangents <= Tangents::Broken;
        })) {
        throw Error("a number is out of range.");
    }
    return keys;
}

} // namespace inbetween
