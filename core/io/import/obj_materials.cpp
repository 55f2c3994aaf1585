#include "core/io/import/obj_materials.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/import/obj_lines.h"

namespace inbetween {

namespace {

/// One material's statements, by their keywords in lower case.
struct MtlEntry {
    std::map<std::string, Vec3> numbers;
    std::map<std::string, Texture> maps;
    float bumpDepth = 1;

    Vec3 colour(const std::string& key, float absent) const {
        return numbers.contains(key) ? numbers.at(key) : Vec3::Constant(absent);
    }
    float number(const std::string& key, float absent) const { return colour(key, absent).x(); }

    /// Takes the first of these that it has.
    Texture takeMap(std::initializer_list<const char*> keys) {
        Texture found;
        for (const char* key : keys) {
            const auto own = maps.extract(key);
            found = own && !found.picture ? own.mapped() : found;
        }
        return found;
    }
};

/// Options come first, and the rest of the line is the file's name, which may hold spaces.
Texture readMap(ObjLines& lines, ModelPictures& pictures, MtlEntry& entry) {
    std::map<std::string, Vec2> options{{"-s", Vec2::Ones()}, {"-o", Vec2::Zero()}};
    bool isClamped = false;
    while (lines.rest().starts_with('-') && lines.rest().find_first_of(" \t") != std::string_view::npos) {
        const std::string option(lines.word());
        if (const std::optional<float> first = lines.takeNumber()) {
            Vec2& own = options.try_emplace(option, Vec2::Zero()).first->second;
            own = {*first, lines.takeNumber().value_or(own.y())};
            lines.takeNumber();
        } else {
            isClamped = (lines.word() == "on" && option == "-clamp") || isClamped;
        }
    }
    entry.bumpDepth = options.contains("-bm") ? options.at("-bm").x() : entry.bumpDepth;
    std::string name(lines.rest());
    std::erase(name, '"');
    Texture texture = pictures.texture(name, Eigen::Translation2f(options.at("-o")) * Eigen::Scaling(options.at("-s")));
    texture.wrapU = texture.wrapV = isClamped && texture.picture ? Wrap::Clamp : Wrap::Repeat;
    return texture;
}

/// Blender spells its physical material in the old keywords, in a way of its own.
Material materialOf(MtlEntry& entry, bool isBlenders) {
    const float exponent = std::max(entry.number("ns", 30), 0.0F);
    Material made{.colour = {entry.colour("kd", 0.6F)},
                  .metallic = entry.number("pm", 0),
                  .roughness =
                      entry.number("pr", isBlenders ? 1 - std::sqrt(exponent / 1000) : roughnessOfPhong(exponent)),
                  .emission = {entry.colour("ke", 0)},
                  .specular = (isBlenders ? 2.0F : 4.0F) * entry.colour("ks", 0.5F).maxCoeff(),
                  .index = entry.number("ni", 1) > 1 ? entry.number("ni", 1) : 1.5F,
                  .coat = entry.number("pc", 0),
                  .coatRoughness = entry.number("pcr", 0.03F),
                  .sheen = Colour::grey(entry.number("ps", 0))};
    if (isBlenders && entry.number("illum", 2) == 3 && !entry.numbers.contains("pm")) {
        made.metallic = entry.number("ka", 0);
    }
    setColourMap(made.colour, made.colourMap, entry.takeMap({"map_kd"}));
    setColourMap(made.emission, made.emissionMap, entry.takeMap({"map_ke"}));
    setColourMap(made.sheen, made.sheenMap, entry.takeMap({"map_ps"}));
    setNumberMap(made.roughness, made.roughnessMap, entry.takeMap({"map_ns"}),
                 isBlenders ? Reading::Grey : Reading::Inverted);
    setNumberMap(made.roughness, made.roughnessMap, entry.takeMap({"map_pr"}));
    setNumberMap(made.metallic, made.metallicMap,
                 entry.takeMap({"map_pm", isBlenders ? "map_refl" : "", isBlenders ? "refl" : ""}));
    setNumberMap(made.specular, made.specularMap, entry.takeMap({"map_ks"}));
    setNumberMap(made.bump, made.normalMap, entry.takeMap({"norm", "map_kn", "map_bump", "bump"}), Reading::Height);
    made.bump = entry.bumpDepth;
    setOpacity(made, entry.number("d", 1 - entry.number("tr", 0)));
    setOpacityMap(made, entry.takeMap({"map_d"}));
    return made;
}

bool namesMap(const std::string& keyword) {
    return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
           keyword == "decal" || keyword == "refl";
}

} // namespace

void readObjMaterials(const std::filesystem::path& path, std::map<std::string, Material>& materials,
                      Warnings& warnings) {
    ModelPictures pictures(path.parent_path(), warnings);
    std::map<std::string, MtlEntry> entries;
    bool isBlenders = false;
    try {
        const std::string bytes = readFile(path);
        isBlenders = bytes.substr(0, 20).find("# Blender") != std::string::npos;
        MtlEntry* entry = nullptr;
        for (ObjLines lines(bytes, path.filename()); lines.next();) {
            const std::string keyword = lowerCase(lines.keyword());
            if (keyword == "newmtl") {
                entry = &entries[std::string(lines.rest())];
            } else if (entry && namesMap(keyword)) {
                entry->maps[keyword] = readMap(lines, pictures, *entry);
            } else if (const std::optional<float> first = entry ? lines.takeNumber() : std::nullopt) {
                entry->numbers[keyword] =
                    Vec3{*first, lines.takeNumber().value_or(*first), lines.takeNumber().value_or(*first)};
            } else if (entry && keyword == "kd") {
                lines.number();
            }
        }
    } catch (const Error& error) {
        warnOnce(warnings, "Some materials were left out. %1", error.what());
    }
    for (auto& [name, entry] : entries) {
        const Material& made = materials[name] = materialOf(entry, isBlenders);
        for (const auto& [keyword, unused] : entry.maps) {
            if (unused.picture && unused.picture != made.colourMap.picture) {
                warnOnce(warnings, "The texture %1, on %2 of the material %3, was left out.",
                         inQuotes(unused.picture->name), inQuotes(keyword), inQuotes(name));
            }
        }
    }
}

} // namespace inbetween
