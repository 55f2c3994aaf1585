// Most changes of bytes only break the syntax. These keep it, and so reach the code that judges values.

#include "core/base/error.h"
#include "core/io/fbx/binary.h"

#include <array>
#include <cmath>
#include <random>

namespace inbetween {
namespace {

/// For projects and ASCII FBX.
std::string mutatedText(std::string text, std::minstd_rand& random) {
    constexpr std::array values{"0",    "1",    "2",     "3",          "7",    "-1",   "0.5", "1e-30", "1e9",
                                "-1e9", "1e30", "65536", "1073741824", "null", "true", "[]",  "{}"};
    const std::size_t size = text.size();
    const auto valueAfter = [&text](std::size_t from) {
        const std::size_t start = std::min(text.find_first_of(":,[", from), text.size() - 1) + 1;
        return std::pair(start, std::min(text.find_first_of(":,[]{}\n", start), text.size()) - start);
    };
    const auto [start, length] = valueAfter(random() % size);
    if (const auto choice = random() % 8; choice == 0) {
        const std::size_t line = text.rfind('\n', start) + 1;
        // Losing many lines at once leads to small files, which run far faster.
        const std::size_t reach = random() % 2 == 0 ? 0 : random() % (size - line + 1);
        text.erase(line, text.find('\n', line + reach) + 1 - line);
    } else if (choice < 4) {
        // The value that the same field has elsewhere.
        const std::size_t lead = std::min<std::size_t>(start, 6);
        const auto [other, otherLength] =
            valueAfter(std::min(text.find(text.substr(start - lead, lead), random() % size), size) + lead - 1);
        text.replace(start, length, text.substr(other, otherLength));
    } else if (length > 0 && start + length < size && text[start + length] != ':') {
        text.replace(start, length, values.at(random() % values.size()));
    }
    return text;
}

template <class Number>
Number oddNumber(std::minstd_rand& random) {
    using Limits = std::numeric_limits<Number>;
    const std::array<Number, 9> odd{
        0, 1, 2, 7, Number(-1), Limits::lowest(), Limits::max(), Limits::quiet_NaN(), Limits::denorm_min()};
    return odd.at(random() % odd.size());
}

void mutateValue(FbxValue& value, std::minstd_rand& random) {
    std::visit(
        [&random]<class T>(T& own) {
            if constexpr (std::is_arithmetic_v<T>) {
                own = oddNumber<T>(random);
            } else if constexpr (!std::is_same_v<T, FbxBlob>) {
                if (own.empty() || random() % 3 == 0) {
                    own.resize(random() % (own.size() + 3));
                } else {
                    own[random() % own.size()] = oddNumber<typename T::value_type>(random);
                }
            }
        },
        value);
}

void listRecords(FbxRecord& parent, std::vector<FbxRecord*>& all) {
    for (FbxRecord& child : parent.children) {
        listRecords(*all.emplace_back(&child), all);
    }
}

/// Arrays are compressed and records hold offsets, so a binary FBX is changed as a tree.
std::string mutatedTree(FbxRecord root, std::minstd_rand& random) {
    std::vector<FbxRecord*> all{&root};
    listRecords(root, all);
    FbxRecord& record = *all[random() % all.size()];
    const std::size_t place = random() % std::max<std::size_t>(record.values.size(), 1);
    if (const auto choice = random() % 4; !record.children.empty() && (choice == 0 || record.values.empty())) {
        const auto child = record.children.begin() + static_cast<std::ptrdiff_t>(random() % record.children.size());
        random() % 4 == 0 ? record.children.insert(child, FbxRecord(*child)) : record.children.erase(child);
    } else if (choice == 1) {
        std::erase_if(all, [&](const FbxRecord* other) { return other->name != record.name; });
        if (const FbxRecord& other = *all[random() % all.size()];
            place < std::min(record.values.size(), other.values.size())) {
            record.values[place] = other.values[place];
        }
    } else if (!record.values.empty()) {
        mutateValue(record.values[place], random);
    }
    return binaryFbx(std::move(root));
}

} // namespace
} // namespace inbetween

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
    // NOLINTEND(readability-identifier-naming)
    using namespace inbetween;
    std::minstd_rand random(seed);
    if (size == 0 || random() % 5 == 0) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    try {
        const std::string text(bytes, bytes + size);
        return (isBinaryFbx(text) ? mutatedTree(parseBinaryFbx(text).root, random) : mutatedText(text, random))
            .copy(reinterpret_cast<char*>(bytes), room);
    } catch (const Error&) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
}
