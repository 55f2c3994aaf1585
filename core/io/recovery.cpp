#include "core/io/recovery.h"

#include "core/base/files.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <fstream>
#include <numeric>
#include <set>
#include <sstream>

namespace inbetween {

// The work file is the project's path, a zero byte, a line "name pack start size" for each array and track, a zero
// byte, and then the project's text up to its arrays, without the tracks' curves.

std::shared_ptr<RecoveryStore> RecoveryStore::create(const std::filesystem::path& root) {
    std::error_code reportedByTheLocks;
    std::filesystem::create_directories(root, reportedByTheLocks);
    const FolderLock turn = FolderLock::take(root); // Nobody may claim the new folder before it is locked.
    const std::filesystem::path folder = root / randomName();
    std::filesystem::create_directory(folder, reportedByTheLocks);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, reportedByTheLocks);
    return std::make_shared<RecoveryStore>(folder, FolderLock::take(folder));
}

std::vector<std::shared_ptr<RecoveryStore>> RecoveryStore::claimAbandoned(const std::filesystem::path& root) {
    std::vector<std::shared_ptr<RecoveryStore>> stores;
    if (std::error_code ignored; std::filesystem::exists(root, ignored)) {
        const FolderLock turn = FolderLock::take(root);
        for (const auto& entry : std::filesystem::directory_iterator(root, ignored)) {
            if (std::optional<FolderLock> lock = FolderLock::tryToTake(entry)) {
                stores.push_back(std::make_shared<RecoveryStore>(entry, std::move(*lock)));
            }
        }
        std::erase_if(stores, [](const auto& store) { return !store->holdsWork(); });
    }
    std::ranges::sort(stores, std::greater(), &RecoveryStore::keptAt);
    return stores;
}

RecoveryStore::~RecoveryStore() {
    if (std::error_code ignored; !holdsWork()) {
        std::filesystem::remove_all(folder_, ignored);
    }
}

bool RecoveryStore::holdsWork() const {
    std::error_code ignored;
    return std::filesystem::status(workFile(), ignored).type() != std::filesystem::file_type::not_found;
}

void RecoveryStore::keep(const SavedProject& project, const std::filesystem::path& file) {
    NamedTracks tracks;
    ProjectParts parts = projectParts(project, hashes_, &tracks);
    const std::vector<NamedTracks::value_type> listed(tracks.begin(), tracks.end());
    std::vector<std::string> curves(listed.size()); // Empty for those that are on disk.
    parallelFor(listed.size(), 2, [&](std::size_t index) {
        curves[index] = places_.contains(listed[index].first) ? "" : curvesText(*listed[index].second);
    });
    for (std::size_t index = 0; index < listed.size(); ++index) {
        parts.arrays[listed[index].first] = curves[index];
    }
    const std::string packName = randomName();
    std::string pack;
    pack.reserve(std::accumulate(parts.arrays.begin(), parts.arrays.end(), std::size_t{0},
                                 [this](std::size_t sum, const auto& array) {
                                     return sum + (places_.contains(array.first) ? 0 : array.second.size());
                                 }));
    std::map<std::string, Place> places;
    std::string text = file.string() + '\0';
    for (const auto& [name, bytes] : parts.arrays) {
        const auto known = places_.find(name);
        const Place& place = places[name] =
            known == places_.end() ? Place{packName, pack.size(), bytes.size()} : known->second;
        pack += known == places_.end() ? bytes : std::string_view();
        text += name + ' ' + place.pack + ' ' + std::to_string(place.start) + ' ' + std::to_string(place.size) + '\n';
    }
    if (!pack.empty()) {
        writeFileAtomically(folder_ / packName, pack);
    }
    writeFileAtomically(workFile(), (text += '\0') += parts.head);
    places_ = std::move(places);
    removeWhatIsUnused();
}

void RecoveryStore::discard() {
    std::error_code ignored;
    std::filesystem::remove(workFile(), ignored);
}

void RecoveryStore::removeWhatIsUnused() const {
    std::set<std::string> used{"lock", workFile().filename()};
    for (const auto& [name, place] : places_) {
        used.insert(place.pack);
    }
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
        if (!used.contains(entry.path().filename())) {
            std::filesystem::remove(entry, ignored);
        }
    }
}

std::filesystem::path RecoveryStore::file() const {
    std::string path;
    std::getline(std::ifstream(workFile()), path, '\0');
    return path;
}

std::filesystem::file_time_type RecoveryStore::keptAt() const {
    std::error_code ignored;
    return std::filesystem::last_write_time(workFile(), ignored);
}

SavedProject RecoveryStore::restore(Warnings& warnings) const {
    const std::string text = readFile(workFile());
    const std::size_t listStart = text.find('\0') + 1;
    const std::size_t headStart = text.find('\0', listStart) + 1;
    ProjectParts parts{text.substr(headStart), {}};
    std::map<std::string, std::string> packs;
    std::istringstream list(text.substr(listStart, headStart - listStart));
    Place place;
    for (std::string name; list >> name >> place.pack >> place.start >> place.size;) {
        if (!packs.contains(place.pack)) {
            packs[place.pack] = stampOf(folder_ / place.pack) ? readFile(folder_ / place.pack) : "";
        }
        const std::string_view pack = packs[place.pack]; // Reading the project reports a part that is empty.
        parts.arrays[name] = pack.substr(std::min(place.start, pack.size()), place.size);
        if (parts.arrays[name].size() != place.size) {
            parts.arrays[name] = {};
        }
    }
    restoreCurves(parts);
    return parseSavedProject(projectText(std::move(parts)), warnings);
}

} // namespace inbetween
