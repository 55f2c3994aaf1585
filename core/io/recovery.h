#pragma once

#include "core/io/project/project_file.h"
#include "core/io/system/folder_lock.h"

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

namespace inbetween {

/// A folder in which one editor keeps its unsaved work. Whenever that editor dies, the folder holds a whole project.
/// Meshes, pictures and tracks go once into packs, and only a small file that names them is replaced after each edit.
/// One thread uses it at a time, and each failure throws an Error.
class RecoveryStore {
public:
    /// Makes a new one under `root`.
    static std::shared_ptr<RecoveryStore> create(const std::filesystem::path& root);
    /// Those under `root` that hold work and that no running editor has, the latest first.
    static std::vector<std::shared_ptr<RecoveryStore>> claimAbandoned(const std::filesystem::path& root);

    RecoveryStore(std::filesystem::path folder, FolderLock lock) : folder_(std::move(folder)), lock_(std::move(lock)) {}
    /// Removes the folder unless it holds work.
    ~RecoveryStore();
    RecoveryStore(const RecoveryStore&) = delete;
    RecoveryStore& operator=(const RecoveryStore&) = delete;

    /// `file` is where the project is saved, or empty.
    void keep(const SavedProject& project, const std::filesystem::path& file);
    void discard();

    // These are for one that holds work.
    std::filesystem::path file() const;
    std::filesystem::file_time_type keptAt() const;
    SavedProject restore(Warnings& warnings) const;

private:
    struct Place {
        std::string pack;
        std::size_t start = 0;
        std::size_t size = 0;
    };

    std::filesystem::path workFile() const { return folder_ / "work"; }
    bool holdsWork() const;
    void removeWhatIsUnused() const;

    std::filesystem::path folder_;
    FolderLock lock_;
    ArrayHashes hashes_;
    std::map<std::string, Place> places_; ///< Of the arrays and tracks that the work names.
};

} // namespace inbetween
