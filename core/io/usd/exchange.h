#pragma once

#include "core/document/settings.h"
#include "core/io/project/json.h"

#include <cstring>
#include <filesystem>
#include <set>

namespace inbetween {

/// A scene on its way to or from the USD program. `python/usd/exchange.py` describes it.
struct UsdExchange {
    Json scene = Json::object();
    std::string arrays{};

    /// Gives where the items lie among the arrays, or null if there are none.
    template <std::ranges::contiguous_range Items>
    Json put(const Items& items) {
        return putBytes({reinterpret_cast<const char*>(std::ranges::data(items)),
                         std::ranges::size(items) * sizeof(std::ranges::range_value_t<Items>)});
    }
    Json putBytes(std::string_view bytes);

    /// Empty if the holder lacks the key.
    template <class T>
    std::vector<T> take(const Json& holder, const char* key) const {
        const std::string_view bytes = takeBytes(holder, key);
        std::vector<T> items(bytes.size() / sizeof(T));
        std::copy_n(bytes.begin(), items.size() * sizeof(T), reinterpret_cast<char*>(items.data()));
        return items;
    }
    std::string_view takeBytes(const Json& holder, const char* key) const;
};

/// Some numbers at each of a series of times.
class SampledNumbers {
public:
    void add(std::span<const float> numbers);
    /// Just the first, if they never change. `frames` are those of the samples, as the file numbers them.
    Json putInto(UsdExchange& exchange, std::span<const double> frames) const;

private:
    std::vector<float> numbers_; ///< Until they first change, they are held once.
    std::size_t frames_ = 0;
    bool changes_ = false;
};

/// The values of a feature that USD has no place for, and that differ from the defaults. They ride along as custom
/// data.
Json ownValuesOf(const Settings& settings, const std::set<std::string_view>& except = {});
/// What is not valid is passed over.
Settings withOwnValues(Settings settings, const Json& values);

/// `watch` is told the share that is done every few milliseconds, and stops the program by throwing.
UsdExchange readWithOpenUsd(const std::filesystem::path& file, const std::function<void(double)>& watch);
void writeWithOpenUsd(const UsdExchange& exchange, const std::filesystem::path& file,
                      const std::function<void(double)>& watch);
/// Throws the Error that either would, if OpenUSD is missing.
void requireOpenUsd();

} // namespace inbetween
