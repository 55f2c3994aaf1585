#include "core/base/files.h"
#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/beside.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>

namespace inbetween {
namespace {

/// Assimp takes vertex colours only under their short names; photogrammetry tools write the long ones.
std::string withShortColourNames(std::string ply) {
    const std::size_t vertices = ply.find("element vertex");
    for (const std::string name : {"red", "green", "blue"}) {
        const std::size_t place = ply.find(" diffuse_" + name, vertices);
        if (place < std::min(ply.find("end_header"), ply.find("\nelement ", vertices))) {
            ply.erase(place + 1, std::string_view("diffuse_").size());
        }
    }
    return ply;
}

constexpr char heldSpace = '\x1F';

/// Assimp ends an object's name at its first space, and so would join "Chair leg" to "Chair seat".
std::string withSpacesHeld(std::string obj) {
    for (std::size_t start = obj.starts_with("\xEF\xBB\xBF") ? 3 : 0, end = 0; start < obj.size(); start = end + 1) {
        end = std::min(obj.find_first_of("\r\n", start), obj.size());
        if (const std::string_view line(&obj[start], end - start); line.starts_with("o ") || line.starts_with("o\t")) {
            const std::size_t last = line.find_last_not_of(" \t");
            for (std::size_t at = line.find_first_not_of(" \t", 1); at < last; ++at) {
                obj[start + at] = line[at] == ' ' ? heldSpace : line[at];
            }
        }
    }
    return obj;
}

std::string forAssimp(const SourceFile& file) {
    const std::string extension = extensionOf(file.path);
    if (extension == ".ply") {
        return withShortColourNames(file.bytes);
    }
    return extension == ".obj" ? withSpacesHeld(file.bytes) : file.bytes;
}

/// The model as Assimp is to see it, and the files that lie beside it.
class ModelFiles : public Assimp::IOSystem {
public:
    explicit ModelFiles(const SourceFile& file) : path_(file.path), bytes_(forAssimp(file)) {}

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
    std::string bytes_;
    Assimp::DefaultIOSystem disk_;
};

class Meter : public Assimp::ProgressHandler {
public:
    explicit Meter(std::function<void(double)> report) : report_(std::move(report)) {}

    bool Update(float share) override {
        report_(std::clamp(1.5 * share, 0.0, 1.0)); // Assimp keeps its second half for steps that are not used.
        return true;
    }

private:
    std::function<void(double)> report_;
};

} // namespace

std::unique_ptr<aiScene> readWithAssimp(const SourceFile& file, const std::function<void(double)>& report) {
    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFiles(file));
    importer.SetProgressHandler(new Meter(report));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    if (const aiScene* scene = importer.ReadFile(file.path, 0); scene && scene->mRootNode) {
        for (aiNode* node : std::span(scene->mRootNode->mChildren, scene->mRootNode->mNumChildren)) {
            std::ranges::replace(std::span(node->mName.data, node->mName.length), heldSpace, ' ');
        }
        return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
    }
    const std::string cause = importer.GetErrorString();
    using std::string_view_literals::operator""sv;
    if (file.bytes.starts_with("Kaydara FBX Binary  \0\x1A\x01"sv)) {
        throw Error("Its numbers are big-endian, which cannot be read. Export it again, or as ASCII FBX.");
    }
    if (cause.find("old format") != std::string::npos) {
        throw Error("Its FBX version is too old. Export it again as FBX 2011 (version 7.1) or later.");
    }
    throw Error("It is damaged, cut short or of another type: " + cause.substr(0, 200));
}

} // namespace inbetween
