#include "core/io/fbx/binary.h"

#include "core/base/files.h"
#include "core/document/limits.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace inbetween {

namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view fbxMagic = "Kaydara FBX Binary  \0\x1A"sv;

/// A record is the place of its end, the number and the size of its values, its name, its values and its children.
/// One that is all zeros ends a list of children.
class BinaryFbxReader {
public:
    explicit BinaryFbxReader(std::string_view bytes) : bytes_(bytes), at_(fbxMagic.size()) {}

    FbxTree read() {
        isBigEndian_ = scalar<char>() != 0;
        FbxTree tree{.version = scalar<std::int32_t>()};
        isWide_ = tree.version >= 7500;
        while (std::optional<FbxRecord> own = record(bytes_.size(), 1)) {
            tree.root.children.push_back(std::move(*own));
        }
        return tree;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Error("It is damaged near byte %1: %2.", at_, cause);
    }

    void requireUpTo(std::uint64_t end) const {
        if (end > bytes_.size()) {
            throw Error("It is cut short or damaged: it ends after %1 bytes, in the middle of a record.",
                        bytes_.size());
        }
    }

    std::string_view take(std::size_t count) {
        requireUpTo(at_ + count);
        return bytes_.substr(std::exchange(at_, at_ + count), count);
    }

    template <class T>
    T inOwnOrder(T value) const {
        auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
        std::ranges::reverse(bytes);
        return isBigEndian_ ? std::bit_cast<T>(bytes) : value;
    }

    template <class T>
    T scalar() {
        T value{};
        std::ranges::copy(take(sizeof value), reinterpret_cast<char*>(&value));
        return inOwnOrder(value);
    }

    std::uint64_t size() { return isWide_ ? scalar<std::uint64_t>() : scalar<std::uint32_t>(); }

    template <class T>
    std::vector<T> array() {
        constexpr std::size_t bestCompression = 1032; // Deflate's highest possible ratio.
        const std::size_t count = scalar<std::uint32_t>();
        const auto encoding = scalar<std::uint32_t>();
        const std::string_view stored = take(scalar<std::uint32_t>());
        uLongf length = count * sizeof(T);
        if (encoding > 1 || (encoding == 0 ? length != stored.size() : length > bestCompression * stored.size())) {
            fail(translate("an array does not have the length that it declares"));
        }
        refuseMoreThan("It passes the limit of %1 bytes in one array.", largestFile, length);
        std::vector<T> items(count);
        auto* into = reinterpret_cast<Bytef*>(items.data());
        if (encoding == 0) {
            std::ranges::copy(stored, into);
        } else if (count > 0 &&
                   (uncompress(into, &length, reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK ||
                    length != count * sizeof(T))) {
            fail(translate("an array does not decompress"));
        }
        if (isBigEndian_) {
            std::ranges::transform(items, items.begin(), [this](T item) { return inOwnOrder(item); });
        }
        return items;
    }

    FbxValue value() {
        switch (scalar<char>()) {
        case 'B':
        case 'C':
        case 'Z':
            return scalar<char>();
        case 'Y':
            return std::int32_t{scalar<std::int16_t>()};
        case 'I':
            return scalar<std::int32_t>();
        case 'L':
            return scalar<std::int64_t>();
        case 'F':
            return double{scalar<float>()};
        case 'D':
            return scalar<double>();
        case 'S':
            return std::string(take(scalar<std::uint32_t>()));
        case 'R':
            return FbxBlob{std::string(take(scalar<std::uint32_t>()))};
        case 'b':
        case 'c': {
            const std::vector<std::uint8_t> bytes = array<std::uint8_t>();
            return std::vector<std::int32_t>(bytes.begin(), bytes.end());
        }
        case 'i':
            return array<std::int32_t>();
        case 'l':
            return array<std::int64_t>();
        case 'f':
            return array<float>();
        case 'd':
            return array<double>();
        default:
            fail(translate("a value is of no known type"));
        }
    }

    /// Nothing at the end of a list.
    std::optional<FbxRecord> record(std::size_t parentEnd, std::size_t depth) {
        const std::uint64_t end = size();
        const std::uint64_t count = size();
        size();
        FbxRecord own{std::string(take(scalar<std::uint8_t>()))};
        if (end == 0) {
            return std::nullopt;
        }
        requireUpTo(end);
        refuseMoreThan("It passes the limit of %1 records within records.", limits::nesting, depth);
        own.values.reserve(std::min<std::uint64_t>(count, 16));
        for (std::uint64_t index = 0; index < count && at_ < end; ++index) {
            own.values.push_back(value());
        }
        if (end > parentEnd || at_ > end || own.values.size() != count) {
            fail(translate("a record reaches past its end"));
        }
        while (std::optional<FbxRecord> child = at_ < end ? record(end, depth + 1) : std::nullopt) {
            own.children.push_back(std::move(*child));
        }
        at_ = end;
        return own;
    }

    std::string_view bytes_;
    std::size_t at_;
    bool isBigEndian_ = false;
    bool isWide_ = false;
};

class BinaryFbxWriter {
public:
    std::string write(const FbxRecord& root) {
        constexpr std::uint32_t version = 7400;
        bytes_ = std::string(fbxMagic) + '\0';
        put(version);
        putChildren(root);
        bytes_ += footerId;
        bytes_.append(4, '\0');
        bytes_.append(16 - bytes_.size() % 16, '\0');
        put(version);
        bytes_.append(120, '\0');
        bytes_ += "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
        return std::move(bytes_);
    }

    // Autodesk's reader checks these three against each other, by a rule that is not published. They are the set that
    // independent writers use.
    static constexpr std::string_view creationTime = "1970-01-01 10:00:00:000";
    static constexpr std::string_view fileId = "\x28\xB3\x2A\xEB\xB6\x24\xCC\xC2\xBF\xC8\xB0\x2A\xA9\x2B\xFC\xF1";
    static constexpr std::string_view footerId = "\xFA\xBC\xAB\x09\xD0\xC8\xD4\x66\xB1\x76\xFB\x83\x1C\xF7\x26\x7E";

private:
    static constexpr std::size_t headerSize = 3 * sizeof(std::uint32_t);

    template <class T>
    void put(T value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }

    void putCounted(std::string_view bytes) {
        put(static_cast<std::uint32_t>(bytes.size()));
        bytes_ += bytes;
    }

    template <class T>
    void putArray(const std::vector<T>& items) {
        const std::string_view raw(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        uLongf length = compressBound(raw.size());
        std::string packed(length, '\0');
        const bool isPacked =
            raw.size() > 128 && compress2(reinterpret_cast<Bytef*>(packed.data()), &length,
                                          reinterpret_cast<const Bytef*>(raw.data()), raw.size(), Z_BEST_SPEED) == Z_OK;
        put(static_cast<std::uint32_t>(items.size()));
        put(std::uint32_t{isPacked ? 1U : 0U});
        putCounted(isPacked ? std::string_view(packed).substr(0, length) : raw);
    }

    void putValue(const FbxValue& value) {
        bytes_ += "CILDSRilfd"sv[value.index()];
        std::visit(
            [&]<class T>(const T& own) {
                if constexpr (std::is_arithmetic_v<T>) {
                    put(own);
                } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, FbxBlob>) {
                    putCounted(textOf(value));
                } else {
                    putArray(own);
                }
            },
            value);
    }

    void putChildren(const FbxRecord& parent) {
        std::ranges::for_each(parent.children, [this](const FbxRecord& child) { putRecord(child); });
        bytes_.append(headerSize + 1, '\0');
    }

    void putRecord(const FbxRecord& record) {
        const std::size_t start = bytes_.size();
        bytes_.append(headerSize, '\0');
        bytes_ += static_cast<char>(record.name.size()) + record.name;
        const std::size_t valuesStart = bytes_.size();
        std::ranges::for_each(record.values, [this](const FbxValue& value) { putValue(value); });
        const std::size_t valuesSize = bytes_.size() - valuesStart;
        // Autodesk's reader skips a stack or a layer that has no list of children, even an empty one.
        if (!record.children.empty() || record.values.empty() || record.name.starts_with("Animation")) {
            putChildren(record);
        }
        if (bytes_.size() >= largestFile) {
            throw Error("The scene is too large for an FBX file.");
        }
        const std::array header{static_cast<std::uint32_t>(bytes_.size()),
                                static_cast<std::uint32_t>(record.values.size()),
                                static_cast<std::uint32_t>(valuesSize)};
        std::memcpy(&bytes_[start], header.data(), headerSize);
    }

    std::string bytes_;
};

} // namespace

bool isBinaryFbx(std::string_view bytes) {
    return bytes.starts_with(fbxMagic);
}

FbxTree parseBinaryFbx(std::string_view bytes) {
    return BinaryFbxReader(bytes).read();
}

std::string binaryFbx(FbxRecord root) {
    FbxRecord stamps;
    stamps.add("FileId", FbxBlob{std::string(BinaryFbxWriter::fileId)});
    stamps.add("CreationTime", std::string(BinaryFbxWriter::creationTime));
    root.children.insert(root.children.begin() + (root.children.empty() ? 0 : 1), stamps.children.begin(),
                         stamps.children.end());
    return BinaryFbxWriter().write(root);
}

} // namespace inbetween
