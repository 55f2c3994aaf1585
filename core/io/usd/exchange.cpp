#include "core/io/usd/exchange.h"

#include "core/base/files.h"
#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"

#include <sys/wait.h>
#include <unistd.h>

namespace inbetween {
namespace {

std::filesystem::path pythonWithOpenUsd() {
    if (const char* chosen = std::getenv("INBETWEEN_USD_PYTHON")) {
        return chosen;
    }
    if (std::filesystem::path built = installedFile("lib/inbetween/openusd/bin/python"); exists(built)) {
        return built;
    }
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    return (cache ? cache : std::filesystem::path(home ? home : "") / ".cache") / "inbetween/usd/bin/python";
}

/// The description goes through descriptor 3, the arrays through 4, and the share that is done through 5.
void runUsdProgram(const char* task, const std::filesystem::path& file, const MemoryFile& scene,
                   const MemoryFile& arrays, const std::function<void(double)>& watch) {
    requireOpenUsd();
    const MemoryFile chatter;
    const MemoryFile complaint;
    const MemoryFile meter;
    const pid_t program =
        startProgram({pythonWithOpenUsd(), "-B", installedFile("lib/inbetween/usd/main.py"), task, absolute(file)},
                     std::array{chatter.descriptor(), complaint.descriptor(), chatter.descriptor(), scene.descriptor(),
                                arrays.descriptor(), meter.descriptor()},
                     translatable("USD needs the %1 program, which did not start: %2."));
    const int status = awaitProgram(program, Progress(), [&] {
        double share = 0;
        watch(pread(meter.descriptor(), &share, sizeof share, 0) == sizeof share ? share : 0);
    });
    if (status != 0) {
        const std::string cause = complaint.contents();
        throw WIFEXITED(status) ? Error("OpenUSD says: %1", cause.empty() ? chatter.contents().substr(0, 1000) : cause)
                                : Error("It is damaged, in a way that crashes its reader.");
    }
}

} // namespace

Json UsdExchange::putBytes(std::string_view bytes) {
    if (bytes.empty()) {
        return {};
    }
    arrays.resize((arrays.size() + 7) / 8 * 8);
    arrays += bytes;
    return Json::array({arrays.size() - bytes.size(), bytes.size()});
}

std::string_view UsdExchange::takeBytes(const Json& holder, const char* key) const {
    const Json place = holder.value(key, Json());
    return place.is_null() ? std::string_view() : std::string_view(arrays).substr(place.at(0), place.at(1));
}

void SampledNumbers::add(std::span<const float> numbers) {
    if (!changes_ && frames_ > 0 && !std::ranges::equal(numbers, numbers_)) {
        changes_ = true;
        const std::vector<float> first = numbers_;
        for (std::size_t frame = 1; frame < frames_; ++frame) {
            numbers_.insert(numbers_.end(), first.begin(), first.end());
        }
    }
    if (frames_++ == 0 || changes_) {
        numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
    }
}

Json SampledNumbers::putInto(UsdExchange& exchange, std::span<const double> frames) const {
    return {{"frames", exchange.put(frames.first(changes_ ? frames_ : 1))}, {"values", exchange.put(numbers_)}};
}

Json ownValuesOf(const Settings& settings, const std::set<std::string_view>& except) {
    Json values = Json::object();
    for (const Property& property : settings.schema().properties) {
        const Value value = settings.get(property);
        const std::string key(property.key);
        if (except.contains(property.key) || value == property.standard) {
            continue;
        }
        if (!property.choices.empty()) {
            values[key] = property.choices[std::get<int>(value)].key;
        } else if (property.read) {
            values[key] = saveFloats({settings.numbers(property).data(), 4});
        } else if (property.is<std::string>()) {
            values[key] = std::get<std::string>(value);
        }
    }
    return values;
}

Settings withOwnValues(Settings settings, const Json& values) {
    for (const Property& property : settings.schema().properties) {
        const Json given = values.is_object() ? values.value(std::string(property.key), Json()) : Json();
        const auto choice = std::ranges::find_if(property.choices, [&](const Choice& own) { return given == own.key; });
        if (choice != property.choices.end()) {
            settings = settings.with(property, static_cast<int>(choice - property.choices.begin()));
        } else if (property.read && given.size() == 4 && std::ranges::all_of(given, &Json::is_number)) {
            settings = settings.withNumbers(property, 0, Vec4(given.get<std::array<float, 4>>().data()));
        } else if (property.is<std::string>() && given.is_string()) {
            settings = settings.with(property, given.get<std::string>());
        }
    }
    return settings;
}

void requireOpenUsd() {
    if (const std::filesystem::path python = pythonWithOpenUsd(); !exists(python)) {
        throw Error("USD needs OpenUSD, which is not installed. Get it with:\n"
                    "    micromamba create -p ~/.cache/inbetween/usd -c conda-forge openusd numpy\n"
                    "Or set INBETWEEN_USD_PYTHON to the path of a Python that has pxr and numpy.");
    }
}

UsdExchange readWithOpenUsd(const std::filesystem::path& file, const std::function<void(double)>& watch) {
    const MemoryFile scene;
    const MemoryFile arrays;
    runUsdProgram("read", file, scene, arrays, watch);
    return {Json::parse(scene.contents()), arrays.contents()};
}

void writeWithOpenUsd(const UsdExchange& exchange, const std::filesystem::path& file,
                      const std::function<void(double)>& watch) {
    const std::string text = exchange.scene.dump(-1, ' ', false, Json::error_handler_t::replace);
    runUsdProgram("write", file, MemoryFile(std::as_bytes(std::span(text))),
                  MemoryFile(std::as_bytes(std::span(exchange.arrays))), watch);
}

} // namespace inbetween
