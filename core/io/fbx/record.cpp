#include "core/io/fbx/record.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/fbx/ascii.h"
#include "core/io/fbx/binary.h"

#include <algorithm>
#include <cmath>

namespace inbetween {

double numberOf(const FbxValue& value) {
    return std::visit(
        []<class T>(const T& own) -> double {
            if constexpr (std::is_arithmetic_v<T>) {
                return static_cast<double>(own);
            } else {
                return 0;
            }
        },
        value);
}

std::int64_t integerOf(const FbxValue& value) {
    const auto* exact = std::get_if<std::int64_t>(&value);
    const double fitting = std::abs(numberOf(value)) < 9e18 ? numberOf(value) : 0;
    return exact ? *exact : static_cast<std::int64_t>(fitting);
}

std::string_view textOf(const FbxValue& value) {
    if (const auto* blob = std::get_if<FbxBlob>(&value)) {
        return blob->bytes;
    }
    const auto* text = std::get_if<std::string>(&value);
    return text ? std::string_view(*text) : "";
}

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
    static const FbxRecord absent;
    const auto found = std::ranges::find(children, child, &FbxRecord::name);
    return found == children.end() ? absent : *found;
}

std::vector<double> FbxRecord::numbers() const {
    std::vector<double> all;
    const auto append = [&all]<class T>(const T& own) {
        if constexpr (std::is_arithmetic_v<T>) {
            all.push_back(static_cast<double>(own));
        } else if constexpr (!std::is_same_v<T, std::string> && !std::is_same_v<T, FbxBlob>) {
            all.insert(all.end(), own.begin(), own.end());
        }
    };
    std::ranges::for_each(values, [&](const FbxValue& value) { std::visit(append, value); });
    return all;
}

std::vector<std::int32_t> FbxRecord::indices() const {
    if (const auto* given = values.size() == 1 ? std::get_if<std::vector<std::int32_t>>(values.data()) : nullptr) {
        return *given;
    }
    std::vector<std::int32_t> all;
    for (const double own : numbers()) {
        if (!(std::abs(own) <= INT32_MAX)) {
            throw Error("Its list %1 holds an impossible index.", inQuotes(name));
        }
        all.push_back(static_cast<std::int32_t>(own));
    }
    return all;
}

FbxTree parseFbx(std::string_view bytes) {
    return isBinaryFbx(bytes) ? parseBinaryFbx(bytes) : parseAsciiFbx(withoutByteOrderMark(bytes));
}

} // namespace inbetween
