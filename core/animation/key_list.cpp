#include "core/animation/key_list.h"

#include "core/animation/tangents.h"
#include "core/base/memo.h"

#include <algorithm>

namespace inbetween {
namespace {

constexpr std::size_t fewestPacked = 256;

/// The column of one field of the keys, or an earlier one if it is the same.
template <class T, class Read>
Buffer<T> columnOf(std::span<const Key> keys, Read&& read, const Buffer<T>& earlier) {
    std::vector<T> items(keys.size());
    std::ranges::transform(keys, items.begin(), read);
    return std::ranges::equal(items, earlier) ? earlier : Buffer(std::move(items));
}

} // namespace

Buffer<double> sharedTimes(std::vector<double> times) {
    static Memo<Buffer<double>> recent([](const Buffer<double>& own) { return own.bytes(); });
    Buffer own(std::move(times));
    if (own.size() < fewestPacked) {
        return own;
    }
    const Buffer<double> known = recent.get(Fingerprint().add(hashOf(own)), [&] { return own; });
    return std::ranges::equal(known, own) ? known : own;
}

inline Key KeyList::Packed::usualKeyAt(std::size_t index) const {
    Key key = usual;
    key.time = times[index];
    key.value = values[index];
    if (!slopes.empty()) {
        key.in.slope = slopes[index][0];
        key.out.slope = slopes[index][1];
    } else if (index > 0 && index + 1 < values.size()) {
        setSlopes(key, {key.time - times[index - 1], key.value - values[index - 1]},
                  {times[index + 1] - key.time, values[index + 1] - key.value});
    }
    return key;
}

Key KeyList::Packed::keyAt(std::size_t index) const {
    const auto found = std::ranges::lower_bound(exceptions, index, {}, &std::pair<std::size_t, Key>::first);
    return found != exceptions.end() && found->first == index ? found->second : usualKeyAt(index);
}

KeyList& KeyList::operator=(KeyList other) noexcept {
    keys_ = std::move(other.keys_);
    packed_ = std::move(other.packed_);
    return *this;
}

std::vector<Key> KeyList::copy() const {
    if (!packed_) {
        return keys_;
    }
    std::vector<Key> keys;
    keys.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) {
        keys.push_back(packed_->usualKeyAt(index));
    }
    for (const auto& [index, key] : packed_->exceptions) {
        keys[index] = key;
    }
    return keys;
}

bool KeyList::hasTimesOf(const KeyList& other) const {
    bool isSame = size() == other.size();
    const bool isShared = packed_ && packed_->times == other.packedTimes();
    for (std::size_t index = 0; isSame && !isShared && index < size(); ++index) {
        isSame = timeAt(index) == other.timeAt(index);
    }
    return isSame;
}

bool KeyList::operator==(const KeyList& other) const {
    return packed_ || other.packed_ ? std::ranges::equal(*this, other) : keys_ == other.keys_;
}

std::vector<Key>& KeyList::edit() {
    if (packed_) {
        *this = copy();
    }
    return keys_;
}

void KeyList::pack(const KeyList* earlier) {
    if (packed_ || keys_.size() < fewestPacked) {
        return;
    }
    static const Packed none{};
    const Packed& lender = earlier && earlier->packed_ ? *earlier->packed_ : none;
    // Of three keys far apart, at least two are nearly sure to be of the usual kind.
    const auto kindAt = [this](std::size_t quarter) {
        Key kind = keys_[quarter * keys_.size() / 4 + quarter];
        kind.time = kind.value = kind.in.slope = kind.out.slope = 0;
        return kind;
    };
    std::vector<double> times(keys_.size());
    std::ranges::transform(keys_, times.begin(), &Key::time);
    Packed packed{kindAt(kindAt(1) == kindAt(2) ? 2 : 3),
                  std::ranges::equal(times, lender.times) ? lender.times : sharedTimes(std::move(times)),
                  columnOf(keys_, &Key::value, lender.values)};
    if (isHandSet(packed.usual.tangents)) {
        packed.slopes =
            columnOf(keys_, [](const Key& key) { return std::array{key.in.slope, key.out.slope}; }, lender.slopes);
    }
    for (std::size_t index = 0; index < keys_.size(); ++index) {
        if (packed.usualKeyAt(index) != keys_[index]) {
            packed.exceptions.emplace_back(index, keys_[index]);
            if (packed.exceptions.size() > keys_.size() / 4) {
                return;
            }
        }
    }
    packed_ = std::make_unique<const Packed>(std::move(packed));
    keys_ = std::vector<Key>();
}

std::size_t KeyList::bytesBeyond(const KeyList* other) const {
    if (!packed_) {
        return std::span(keys_).size_bytes();
    }
    const auto ownBytes = [&](auto column) {
        return other && other->packed_ && (*other->packed_).*column == (*packed_).*column
                   ? 0
                   : ((*packed_).*column).bytes();
    };
    return ownBytes(&Packed::values) + ownBytes(&Packed::slopes) + std::span(packed_->exceptions).size_bytes();
}

} // namespace inbetween
