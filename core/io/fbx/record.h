#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace inbetween {

// The tree that an FBX file holds, in either of its two spellings, with no regard to what it means.

struct FbxBlob {
    std::string bytes;
};

/// A `char` is a truth value or a letter. A text file has only 64-bit integers, doubles, letters and strings.
using FbxValue = std::variant<char, std::int32_t, std::int64_t, double, std::string, FbxBlob, std::vector<std::int32_t>,
                              std::vector<std::int64_t>, std::vector<float>, std::vector<double>>;

/// Zero for a string or an array.
double numberOf(const FbxValue& value);
std::int64_t integerOf(const FbxValue& value);
/// Empty for anything but a string or a blob.
std::string_view textOf(const FbxValue& value);

struct FbxRecord {
    std::string name{};
    std::vector<FbxValue> values{};
    std::vector<FbxRecord> children{};

    /// The first child of a name, or a record with no name and nothing in it.
    const FbxRecord& operator[](std::string_view child) const;
    explicit operator bool() const { return !name.empty(); }

    double number(std::size_t place = 0) const { return place < values.size() ? numberOf(values[place]) : 0; }
    std::string_view text(std::size_t place = 0) const { return place < values.size() ? textOf(values[place]) : ""; }

    /// Its one array, or else all its values, as version 6 has them.
    std::vector<double> numbers() const;
    /// The same for indices. Throws an Error for one that 32 bits do not hold.
    std::vector<std::int32_t> indices() const;

    /// The reference lasts until the next child is added.
    template <class... Values>
    FbxRecord& add(std::string childName, Values&&... given) {
        FbxRecord& child = children.emplace_back(FbxRecord{std::move(childName)});
        (child.values.emplace_back(std::forward<Values>(given)), ...);
        return child;
    }
};

struct FbxTree {
    FbxRecord root;
    int version = 7400; ///< 7400 is 7.4.
    bool isBinary = true;
};

/// Throws an Error that says where the file is damaged or cut short.
FbxTree parseFbx(std::string_view bytes);

} // namespace inbetween
