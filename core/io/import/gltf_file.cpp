#include "core/io/import/gltf_file.h"

#include "core/base/files.h"
#include "core/document/limits.h"
#include "core/io/import/beside.h"

#include <cstring>

namespace inbetween {
namespace {

bool isGlb(std::string_view bytes) {
    return bytes.starts_with("glTF");
}

std::string_view jsonOfGltf(std::string_view bytes) {
    constexpr std::size_t lengthAt = 12;
    constexpr std::size_t textAt = 20;
    if (!isGlb(bytes) || bytes.size() < textAt) {
        return bytes;
    }
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[lengthAt], sizeof length);
    return bytes.substr(textAt, length);
}

/// The reader copies "extras" and extensions by recursion.
void refuseDeepNesting(std::string_view json) {
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char sign = json[at];
        if (inString || sign == '"') {
            at += sign == '\\' ? 1 : 0;
            inString = inString != (sign == '"');
        } else if (sign == '[' || sign == '{') {
            refuseMoreThan(limits::nesting, ++depth, "levels of brackets");
        } else if ((sign == ']' || sign == '}') && depth > 0) {
            --depth;
        }
    }
}

/// The reader joins each address to the folder that it is given. Given none, it passes the address on as it is.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks filesBeside(std::filesystem::path& folder) {
    Callbacks files{};
    files.user_data = &folder;
    files.ExpandFilePath = [](const std::string& address, void* place) {
        return findBeside(*static_cast<std::filesystem::path*>(place), address).value_or("").string();
    };
    files.FileExists = [](const std::string& path, void*) { return !path.empty(); };
    files.ReadWholeFile = [](std::vector<unsigned char>* into, std::string*, const std::string& path, void*) {
        const std::string bytes = readFile(path);
        into->assign(bytes.begin(), bytes.end());
        return true;
    };
    files.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { files.GetFileSizeInBytes; }) { // Since version 2.8.
        files.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void*) {
            *size = std::filesystem::file_size(path);
            return true;
        };
    }
    return files;
}

/// Pictures are kept as the files that they are. The reader does not check that one lies within its buffer.
bool keepPicture(tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes,
                 int size, void* owner) {
    const auto& model = *static_cast<const tinygltf::Model*>(owner);
    if (image->bufferView >= 0) {
        const tinygltf::BufferView& view = gltfItem(model.bufferViews, image->bufferView, "a buffer view");
        const std::size_t whole = gltfItem(model.buffers, view.buffer, "a buffer").data.size();
        if (view.byteOffset > whole || view.byteLength > whole - view.byteOffset) {
            throw Error("A picture reaches past the end of its buffer.");
        }
    }
    image->image.assign(bytes, bytes + size);
    return true;
}

} // namespace

bool usesDraco(const SourceFile& file) {
    return jsonOfGltf(file.bytes).find("KHR_draco_mesh_compression") != std::string_view::npos;
}

tinygltf::Model parseGltf(const SourceFile& file) {
    refuseDeepNesting(jsonOfGltf(file.bytes));
    tinygltf::Model model;
    std::filesystem::path folder = file.path.parent_path();
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(keepPicture, &model);
    loader.SetFsCallbacks(filesBeside(folder));
    std::string error;
    std::string ignored;
    const auto size = static_cast<unsigned>(file.bytes.size());
    const bool read =
        isGlb(file.bytes)
            ? loader.LoadBinaryFromMemory(&model, &error, &ignored,
                                          reinterpret_cast<const unsigned char*>(file.bytes.data()), size, "")
            : loader.LoadASCIIFromString(&model, &error, &ignored, file.bytes.data(), size, "");
    if (!read) {
        throw Error("It is not a whole glTF 2 file: " + error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
    }
    return model;
}

} // namespace inbetween
