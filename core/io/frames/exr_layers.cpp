#include "core/io/frames/exr_layers.h"

#include "core/image/image_files.h"
#include "core/io/frames/seal.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>
#include <list>

namespace inbetween {
namespace {

class ExrLayers {
public:
    explicit ExrLayers(const RenderPasses& passes) : width_(passes.light.width), height_(passes.light.height) {
        add("", "RGB", passes.light.pixels.front().data());
        add("", "A", passes.opacity.pixels.data());
    }

    /// A channel for each letter, from numbers that lie side by side for each pixel. They must outlive it.
    void add(const std::string& prefix, std::string_view letters, const float* numbers) {
        for (const char letter : letters) {
            channels_.push_back({prefix + letter, numbers++, letters.size()});
        }
    }

    /// Each of its layers holds two ranks, as an id and a share each.
    void addCryptomatte(const std::string& name, const Raster<Coverage>& coverages, const Document& document) {
        nlohmann::json manifest = nlohmann::json::object();
        std::map<ObjectId, float> known;
        const auto numberOf = [&](ObjectId id) {
            const auto [entry, isNew] = known.try_emplace(id);
            if (isNew) {
                const std::string own = document.objects.find(id) ? document.object(id).name : "default";
                entry->second = std::bit_cast<float>(cryptomatteId(own));
                manifest[own] = hexOf(cryptomatteId(own));
            }
            return entry->second;
        };
        for (std::size_t layer = 0; layer < Coverage().parts.size() / 2; ++layer) {
            std::vector<float>& numbers = held_.emplace_back();
            numbers.reserve(4 * coverages.pixels.size());
            for (const Coverage& coverage : coverages.pixels) {
                for (const auto& [id, share] : std::span(coverage.parts).subspan(2 * layer, 2)) {
                    numbers.insert(numbers.end(), {share > 0 ? numberOf(id) : 0, share});
                }
            }
            add(name + "0" + std::to_string(layer) + ".", "RGBA", numbers.data());
        }
        const std::string key = "cryptomatte/" + hexOf(cryptomatteId(name)).substr(0, 7) + "/";
        attributes_.insert(
            {{key + "name", name},
             {key + "hash", "MurmurHash3_32"},
             {key + "conversion", "uint32_to_float32"},
             {key + "manifest", manifest.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)}});
    }

    std::string file() const { return encodeExr(width_, height_, channels_, attributes_); }

private:
    static std::string hexOf(std::uint32_t number) {
        std::array<char, 9> digits{};
        std::snprintf(digits.data(), digits.size(), "%08x", number);
        return digits.data();
    }

    int width_;
    int height_;
    std::vector<ExrChannel> channels_;
    std::list<std::vector<float>> held_;
    std::map<std::string, std::string> attributes_{{"comments", blankSeal()}};
};

} // namespace

std::uint32_t cryptomatteId(std::string_view name) {
    std::uint32_t hash = 0;
    for (std::size_t start = 0; start < name.size(); start += 4) {
        const std::string_view block = name.substr(start, 4);
        std::uint32_t word = 0;
        std::memcpy(&word, block.data(), block.size());
        hash ^= std::rotl(word * 0xCC9E2D51U, 15) * 0x1B873593U;
        hash = block.size() == 4 ? std::rotl(hash, 13) * 5 + 0xE6546B64U : hash;
    }
    hash = mixBits(hash ^ static_cast<std::uint32_t>(name.size()));
    const std::uint32_t exponent = hash >> 23U & 0xFFU;
    return exponent == 0 || exponent == 0xFF ? hash ^ 1U << 23U : hash;
}

std::string exrOf(const RenderPasses& passes) {
    return ExrLayers(passes).file();
}

std::string exrOf(const RenderPasses& passes, const CompositingPasses& more, const Document& document) {
    ExrLayers layers(passes);
    layers.add("albedo.", "RGB", passes.albedo.pixels.front().data());
    layers.add("normal.", "XYZ", passes.normal.pixels.front().data());
    layers.add("", "Z", passes.depth.pixels.data());
    layers.add("forward.", "uv", more.motion.pixels.front().data());
    if (const BackdropPasses* behind = passes.behind.get()) {
        layers.add("added.", "RGB", behind->added.pixels.front().data());
        layers.add("added.", "A", behind->addedOpacity.pixels.data());
        layers.add("shadow.", "RGB", behind->through.light.pixels.front().data());
        layers.add("plate.", "RGB", behind->backdrop.pixels.front().data());
    }
    layers.addCryptomatte("CryptoObject", more.objects, document);
    layers.addCryptomatte("CryptoMaterial", more.materials, document);
    return layers.file();
}

} // namespace inbetween
