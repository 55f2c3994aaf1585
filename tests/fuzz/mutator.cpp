// Most changes of bytes only break the syntax. These keep it, and so reach the code that judges values.

#include <array>
#include <cstdint>
#include <random>
#include <string>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
    // NOLINTEND(readability-identifier-naming)
    constexpr std::array values{"0",    "1",    "2",     "3",          "7",    "-1",   "0.5", "1e-30", "1e9",
                                "-1e9", "1e30", "65536", "1073741824", "null", "true", "[]",  "{}"};
    std::minstd_rand random(seed);
    if (size == 0 || random() % 5 == 0) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    std::string text(bytes, bytes + size);
    const auto valueAfter = [&text](std::size_t from) {
        const std::size_t start = std::min(text.find_first_of(":,[", from), text.size() - 1) + 1;
        return std::pair(start, std::min(text.find_first_of(":,[]{}", start), text.size()) - start);
    };
    const auto [start, length] = valueAfter(random() % size);
    if (const auto choice = random() % 8; choice == 0) {
        const std::size_t line = text.rfind('\n', start) + 1;
        // Losing many lines at once leads to small projects, which run far faster.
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
    return text.copy(reinterpret_cast<char*>(bytes), room);
}
