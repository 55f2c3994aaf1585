#include "core/io/import/gltf/gltf_file.h"

#include "core/base/files.h"
#include "core/document/limits.h"
#include "core/io/import/beside.h"
#include "core/io/import/gltf/gltf_parts.h"

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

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
            refuseMoreThan("It passes the limit of %1 levels of brackets.", limits::nesting, ++depth);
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
        const tinygltf::BufferView& view =
            gltfItem(model.bufferViews, image->bufferView, "It refers to a buffer view that does not exist.");
        const std::size_t whole =
            gltfItem(model.buffers, view.buffer, "It refers to a buffer that does not exist.").data.size();
        if (view.byteOffset > whole || view.byteLength > whole - view.byteOffset) {
            throw Error("A picture reaches past the end of its buffer.");
        }
    }
    image->image.assign(bytes, bytes + size);
    return true;
}

/// The reader takes a plus in an address for a space, and knows only some types of embedded file.
std::string withPlainAddresses(std::string_view json) {
    std::string mended;
    for (std::size_t at = 0; (at = json.find("\"uri\"")) != std::string_view::npos;) {
        const std::size_t start = std::min(json.find('"', at + 5), json.size() - 1) + 1;
        mended += json.substr(0, start);
        json.remove_prefix(start);
        const std::string_view address = json.substr(0, json.find('"'));
        if (address.starts_with("data:")) {
            mended += "data:application/octet-stream";
            json.remove_prefix(std::min(address.find(";base64"), address.size()));
        } else {
            std::ranges::for_each(address, [&](char sign) { mended += sign == '+' ? "%2B" : std::string(1, sign); });
            json.remove_prefix(address.size());
        }
    }
    return mended += json;
}

constexpr const char* meshopt = "EXT_meshopt_compression";

/// A buffer that only stands for the decompressed data has no bytes, which the reader refuses.
std::string withoutFallbackBuffers(const std::string& text) {
    nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
    if (!json.contains("buffers")) {
        return text;
    }
    for (nlohmann::json& buffer : json["buffers"]) {
        if (buffer.contains("extensions") && buffer["extensions"].contains(meshopt)) {
            buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
        }
    }
    return json.dump();
}

/// Nothing if the reader can take the file as it is.
std::optional<std::string> mendedGltf(std::string_view bytes) {
    const std::string_view given = jsonOfGltf(bytes);
    std::string json = withPlainAddresses(given);
    json = json.find(meshopt) == std::string::npos ? json : withoutFallbackBuffers(json);
    if (json == given || !isGlb(bytes)) {
        return json == given ? std::nullopt : std::optional(json);
    }
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string glb = std::string(bytes.begin(), given.begin()) + json + std::string(given.end(), bytes.end());
    const std::array lengths{static_cast<std::uint32_t>(glb.size()), static_cast<std::uint32_t>(json.size())};
    std::memcpy(&glb[8], lengths.data(), sizeof lengths);
    return glb;
}

std::vector<unsigned char> decompressed(const tinygltf::Model& model, const tinygltf::Value& packing) {
    const std::vector<unsigned char>& buffer =
        gltfItem(model.buffers, gltfIndex(packing, "buffer"), "It refers to a buffer that does not exist.").data;
    const auto size = [&](const char* key) { return static_cast<std::size_t>(std::max(gltfIndex(packing, key), 0)); };
    const auto is = [&](const char* key, const char* word) {
        return gltfMember(packing, key) == tinygltf::Value(std::string(word));
    };
    const std::size_t count = size("count");
    const std::size_t stride = size("byteStride");
    const bool hasVertices = is("mode", "ATTRIBUTES");
    constexpr std::size_t bestCompression = 128;
    const bool fits = size("byteOffset") + size("byteLength") <= buffer.size() &&
                      count * stride <= bestCompression * size("byteLength") &&
                      (hasVertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4) &&
                      (!is("mode", "TRIANGLES") || count % 3 == 0) &&
                      (!is("filter", "OCTAHEDRAL") || stride == 4 || stride == 8) &&
                      (!is("filter", "QUATERNION") || stride == 8) && (!is("filter", "EXPONENTIAL") || hasVertices);
    std::vector<unsigned char> bytes(fits ? count * stride : 0);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder decodeList = meshopt_decodeVertexBuffer;
    if (!hasVertices) {
        decodeList =
            is("mode", "TRIANGLES") ? Decoder{meshopt_decodeIndexBuffer} : Decoder{meshopt_decodeIndexSequence};
    }
    if (!fits || decodeList(bytes.data(), count, stride, buffer.data() + size("byteOffset"), size("byteLength")) != 0) {
        throw Error("It is damaged: its %1 data does not decompress.", meshopt);
    }
    for (const auto& [name, filter] : {std::pair("OCTAHEDRAL", &meshopt_decodeFilterOct),
                                       {"QUATERNION", &meshopt_decodeFilterQuat},
                                       {"EXPONENTIAL", &meshopt_decodeFilterExp}}) {
        if (is("filter", name)) {
            filter(bytes.data(), count, stride);
        }
    }
    return bytes;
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
    const std::optional<std::string> mended = mendedGltf(file.bytes);
    const std::string& bytes = mended ? *mended : file.bytes;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool read = isGlb(file.bytes)
                          ? loader.LoadBinaryFromMemory(&model, &error, &ignored,
                                                        reinterpret_cast<const unsigned char*>(bytes.data()), size, "")
                          : loader.LoadASCIIFromString(&model, &error, &ignored, bytes.data(), size, "");
    if (!read) {
        throw Error("It is not a whole glTF 2 file: %1", error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
    }
    for (tinygltf::BufferView& view : model.bufferViews) {
        if (view.extensions.contains(meshopt)) {
            std::vector<unsigned char> data = decompressed(model, view.extensions.at(meshopt));
            view.buffer = static_cast<int>(model.buffers.size());
            view.byteOffset = 0;
            model.buffers.emplace_back().data = std::move(data);
        }
    }
    return model;
}

} // namespace inbetween
