#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/beside.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>

namespace inbetween {
namespace {

/// The model as Assimp is to see it, and the files that lie beside it.
class ModelFiles : public Assimp::IOSystem {
public:
    explicit ModelFiles(const SourceFile& file) : path_(file.path), bytes_(file.bytes) {}

    bool Exists(const char* name) const override { return find(name).has_value(); }

    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (name == path_) {
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
        }
        const std::optional<std::filesystem::path> found = find(name);
        return found ? disk_.Open(found->c_str(), mode) : nullptr;
    }

private:
    std::optional<std::filesystem::path> find(const char* name) const {
        return name == path_ ? path_ : findBeside(path_.parent_path(), name);
    }

    std::filesystem::path path_;
    std::string_view bytes_;
    Assimp::DefaultIOSystem disk_;
};

class Meter : public Assimp::ProgressHandler {
public:
    explicit Meter(std::function<void(double)> report) : report_(std::move(report)) {}

    bool Update(float share) override {
        report_(std::clamp(1.5 * share, 0.0, 1.0)); // Assimp reserves half its range for post-processing, which is off.
        return true;
    }

private:
    std::function<void(double)> report_;
};

} // namespace

std::unique_ptr<aiScene> readWithAssimp(const SourceFile& file, const ShareReport& report) {
    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFiles(file));
    importer.SetProgressHandler(new Meter(report));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    if (const aiScene* scene = importer.ReadFile(file.path, 0); scene && scene->mRootNode) {
        return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
    }
    const std::string cause = importer.GetErrorString();
    throw Error("It is damaged, cut short or of another type: %1", cause.substr(0, 200));
}

} // namespace inbetween
