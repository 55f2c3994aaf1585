#include "core/io/project/saved_values.h"

#include "core/io/project/linked_files.h"
#include "core/io/project/saved_animation.h"
#include "core/io/video/linked_footage.h"

namespace inbetween {
namespace {

constexpr std::array<std::string_view, 3> wrapNames{"repeat", "clamp", "mirror"};
constexpr std::array<std::string_view, readingCount> readingNames{"asItIs", "grey", "inverted", "mask", "height"};

/// Calls `visit(name, buffer)` for each array of a mesh that is saved.
template <class AnyMesh, class Visit>
void forEachArray(AnyMesh& mesh, Visit&& visit) {
    visit("points", mesh.points);
    visit("faceStarts", mesh.faceStarts);
    visit("cornerPoints", mesh.cornerPoints);
    visit("faceMaterials", mesh.faceMaterials);
    visit("normals", mesh.normals.values);
    visit("cornerNormals", mesh.normals.indices);
    visit("uvs", mesh.uvs.values);
    visit("cornerUvs", mesh.uvs.indices);
    visit("secondUvs", mesh.secondUvs.values);
    visit("cornerSecondUvs", mesh.secondUvs.indices);
    visit("colours", mesh.colours);
    visit("alphas", mesh.alphas);
    visit("dualShares", mesh.dualShares);
    visit("influenceStarts", mesh.skin.starts);
    visit("influences", mesh.skin.influences);
    visit("creases", mesh.creases);
}

template <class AnySample, class Visit>
void forEachSampled(AnySample& sample, Visit&& visit) {
    visit("points", sample.points);
    visit("placings", sample.placings);
    visit("colours", sample.colours);
    visit("radii", sample.radii);
    visit("opacities", sample.opacities);
    visit("tails", sample.tails);
}

struct ValueSaver {
    ArrayWriter& arrays;

    Json operator()(bool value) const { return value; }
    Json operator()(int value) const { return value; }
    Json operator()(float value) const { return saveFloat(value); }
    Json operator()(const Vec3& value) const { return saveFloats({value.data(), 3}); }
    Json operator()(const Quat& value) const { return saveFloats({value.coeffs().data(), 4}); }
    Json operator()(const Colour& value) const { return (*this)(value.rgb); }
    Json operator()(const Mat4& value) const { return saveFloats({value.data(), 16}); }
    Json operator()(const std::string& value) const { return value; }
    Json operator()(ObjectId value) const { return value.value; }
    Json operator()(const Buffer<Affine>& value) const { return arrays.save(value); }
    Json operator()(const PointList& value) const { return arrays.save(value); }
    Json operator()(const Shared<Curve>& value) const { return value ? saveCurve(*value) : Json(); }

    Json operator()(const Weights& value) const {
        Json list = Json::array();
        for (const Weight& weight : value) {
            list.push_back({{"name", weight.name}, {"value", saveFloat(weight.value)}});
        }
        return list;
    }

    Json operator()(const Vectors& value) const {
        Json list = Json::array();
        for (const Element& element : value) {
            list.push_back({element.id, (*this)(element.value)});
        }
        return list;
    }

    Json operator()(const Pins& value) const {
        Json list = Json::array();
        for (const Pin& pin : value) {
            list.push_back({{"time", pin.time}, {"place", (*this)(pin.place)}, {"point", pin.point}});
        }
        return list;
    }

    Json operator()(const ObjectList& value) const {
        Json list = Json::array();
        std::ranges::transform(value, std::back_inserter(list), &ObjectId::value);
        return list;
    }

    Json operator()(const Component& value) const {
        Json json = saveChannel(value.channel);
        json["component"] = value.index;
        return json;
    }

    Json operator()(const Shared<Mesh>& value) const {
        Json json;
        if (value) {
            json = Json::object();
            forEachArray(*value, [&](const char* name, const auto& array) {
                if (!array.empty()) {
                    json[name] = arrays.save(array);
                }
            });
            for (const Buffer<float>& mask : value->masks) {
                json["masks"].push_back(arrays.save(mask));
            }
            for (const Shape& shape : value->shapes) {
                json["shapes"].push_back({{"name", shape.name}, {"offsets", arrays.save(shape.offsets)}});
                for (const InBetween& own : shape.inBetweens) {
                    json["shapes"].back()["inBetweens"].push_back(
                        {{"weight", saveFloat(own.weight)}, {"offsets", arrays.save(own.offsets)}});
                }
            }
            if (value->hasAuthoredNormals) {
                json["authoredNormals"] = true;
            }
        }
        return json;
    }

    Json operator()(const Shared<GeometryCache>& value) const {
        if (!value) {
            return {};
        }
        Json json{{"instanced", value->isInstanced}};
        for (const Mesh* before = nullptr; const CacheSample& sample : value->samples) {
            Json& own = json["samples"].emplace_back(Json{{"time", sample.time}});
            if (std::exchange(before, sample.mesh.get()) != sample.mesh.get()) {
                own["mesh"] = (*this)(sample.mesh);
            }
            forEachSampled(sample, [&](const char* name, const auto& array) {
                array.empty() ? void() : void(own[name] = arrays.save(array));
            });
        }
        return json;
    }

    Json operator()(const Shared<Footage>& value) const {
        if (!value) {
            return {};
        }
        Json json{{"name", value->name}, {"fps", value->fps}, {"aspect", saveFloat(value->aspect)}};
        if (const std::optional<FootageFile>& file = value->file) {
            json["link"] = {{"file", savedLinkPath(file->path, arrays.file())},
                            {"count", file->count},
                            {"size", {file->width, file->height}}};
            if (file->firstNumber) {
                json["link"]["first"] = *file->firstNumber;
            }
        }
        for (const Shared<Picture>& frame : value->frames) {
            json["frames"].push_back(arrays.save(frame->file));
        }
        return json;
    }

    Json operator()(const Shared<MeasuredBrdf>& value) const {
        if (!value) {
            return {};
        }
        const auto& [colour, metallic, roughness, specular, coat, coatRoughness] = value->fit;
        return {{"name", value->name},
                {"cells", arrays.save(value->cells)},
                {"colour", (*this)(colour)},
                {"fit", saveFloats(std::array{metallic, roughness, specular, coat, coatRoughness})}};
    }

    Json operator()(const Texture& value) const {
        if (!value.picture) {
            return {};
        }
        Json json{{"name", value.picture->name}, {"file", arrays.save(value.picture->file)}};
        json.update(savePlacing(value));
        for (const PictureTile& tile : value.picture->tiles) {
            json["tiles"].push_back({{"number", tile.number}, {"file", arrays.save(tile.file)}});
        }
        return json;
    }
};

struct ValueLoader {
    const Json& json;
    ArrayReader& arrays;

    void operator()(bool& value) const { value = json.get<bool>(); }
    void operator()(int& value) const { value = loadInteger(json, -(1 << 30), 1 << 30); }
    void operator()(float& value) const { value = loadFloat(json); }
    void operator()(Vec3& value) const { loadFloats(json, {value.data(), 3}); }
    void operator()(Quat& value) const { loadFloats(json, {value.coeffs().data(), 4}); }
    void operator()(Colour& value) const { (*this)(value.rgb); }
    void operator()(Mat4& value) const { loadFloats(json, {value.data(), 16}); }
    void operator()(std::string& value) const { value = json.get<std::string>(); }
    void operator()(ObjectId& value) const { value = loadId<ObjectId>(json); }
    void operator()(Buffer<Affine>& value) const { value = arrays.load<Affine>(json); }
    void operator()(Component& value) const { value = {loadChannel(json), loadInteger(json.at("component"), 0, 3)}; }

    void operator()(PointList& value) const {
        value = arrays.load<Vec4>(json);
        if (!std::ranges::all_of(value,
                                 [](const Vec4& point) { return (point.array().abs() <= Property::largest).all(); })) {
            throw Error("a number is out of range.");
        }
    }

    void operator()(Shared<Curve>& value) const {
        Warnings repairs;
        value = json.is_null() ? Shared<Curve>() : Shared(loadCurve(json, translate("the curve"), repairs));
        if (!repairs.empty()) {
            throw Error(repairs.front());
        }
    }

    void operator()(Weights& value) const {
        for (const Json& weight : loadList(json)) {
            value.push_back({weight.at("name").get<std::string>(), loadFloat(weight.at("value"))});
        }
    }

    void operator()(Vectors& value) const {
        const std::size_t standardLength = std::exchange(value, {}).size();
        std::set<int> ids;
        for (const Json& saved : loadList(json)) {
            const int id = loadInteger(saved.at(0), 0, 1 << 30);
            if (!ids.insert(id).second) {
                if (value.size() == standardLength) {
                    return; // Some files of format 1 hold a stale second copy after a list that starts with items.
                }
                throw Error("two of its items have the same id.");
            }
            loadFloats(saved.at(1), {value.emplace_back(Element{id}).value.data(), 3});
        }
    }

    void operator()(Pins& value) const {
        for (const Json& saved : loadList(json)) {
            Pin& pin = value.emplace_back(
                Pin{.time = loadTime(saved.at("time")), .point = loadInteger(saved.at("point"), -1, 1 << 30)});
            loadFloats(saved.at("place"), {pin.place.data(), 3});
        }
    }

    void operator()(ObjectList& value) const {
        std::vector<ObjectId> ids;
        std::ranges::transform(loadList(json), std::back_inserter(ids), loadId<ObjectId>);
        value = ObjectList(std::move(ids));
    }

    void operator()(Shared<Mesh>& value) const {
        if (json.is_null()) {
            return;
        }
        value = arrays.once<Shared<Mesh>>(json, [&] {
            Mesh mesh;
            forEachArray(mesh, [&]<class T>(const char* name, Buffer<T>& array) {
                array = arrays.load<T>(json.value(name, Json()));
            });
            for (const Json& mask : listIn(json, "masks")) {
                mesh.masks.push_back(arrays.load<float>(mask));
            }
            for (const Json& shape : listIn(json, "shapes")) {
                mesh.shapes.push_back({shape.at("name").get<std::string>(), arrays.load<Vec3>(shape.at("offsets"))});
                for (const Json& own : listIn(shape, "inBetweens")) {
                    mesh.shapes.back().inBetweens.push_back(
                        {loadFloat(own.at("weight")), arrays.load<Vec3>(own.at("offsets"))});
                }
            }
            mesh.hasAuthoredNormals = json.value("authoredNormals", false);
            return Shared(finished(std::move(mesh)));
        });
    }

    void operator()(Shared<GeometryCache>& value) const {
        if (json.is_null()) {
            return;
        }
        GeometryCache cache{.isInstanced = json.at("instanced").get<bool>()};
        for (const Json& saved : loadList(json.at("samples"))) {
            CacheSample sample{loadTime(saved.at("time"))};
            if (saved.contains("mesh")) {
                ValueLoader{saved.at("mesh"), arrays}(sample.mesh);
            } else if (!cache.samples.empty()) {
                sample.mesh = cache.samples.back().mesh;
            }
            forEachSampled(sample, [&]<class T>(const char* name, Buffer<T>& array) {
                array = arrays.load<T>(saved.value(name, Json()));
            });
            cache.samples.push_back(std::move(sample));
        }
        value = checkedCache(std::move(cache));
    }

    void operator()(Shared<Footage>& value) const {
        if (json.is_null()) {
            return;
        }
        if (const auto link = json.find("link"); link != json.end()) {
            const FootageFile file{
                resolvedLinkPath(link->at("file").get<std::string>(), arrays.file()).lexically_normal(),
                link->contains("first") ? std::optional(loadInteger(link->at("first"), 0, 1 << 30)) : std::nullopt,
                loadInteger(link->at("count"), 1, FrameRange::limit), loadInteger(link->at("size").at(0), 1, 1 << 16),
                loadInteger(link->at("size").at(1), 1, 1 << 16)};
            value = linkedFootage(file, loadNumber(json.at("fps"), 1e-3, 1e6));
            return;
        }
        Footage footage{json.at("name").get<std::string>(),
                        {},
                        loadNumber(json.at("fps"), 1e-3, 1e6),
                        static_cast<float>(loadNumber(json.at("aspect"), 1e-6, 1e6))};
        for (const Json& frame : loadList(json.at("frames"))) {
            footage.frames.emplace_back(Picture{footage.name, arrays.load<std::uint8_t>(frame)});
        }
        if (footage.frames.empty()) {
            throw Error("it has no frames.");
        }
        value = Shared(std::move(footage));
    }

    void operator()(Shared<MeasuredBrdf>& value) const {
        if (json.is_null()) {
            return;
        }
        value = arrays.once<Shared<MeasuredBrdf>>(json, [&] {
            Colour colour;
            std::array<float, 5> fit{};
            ValueLoader{json.at("colour"), arrays}(colour);
            loadFloats(json.at("fit"), fit);
            std::ranges::for_each(fit, [](float& own) { own = std::clamp(own, 0.0F, 1.0F); });
            return Shared(MeasuredBrdf(json.at("name").get<std::string>(),
                                       arrays.load<MeasuredBrdf::Cell>(json.at("cells")),
                                       {{colour.rgb.cwiseMax(0).cwiseMin(1)}, fit[0], fit[1], fit[2], fit[3], fit[4]}));
        });
    }

    void operator()(Texture& value) const {
        if (json.is_null()) {
            return;
        }
        const Json identity = Json::array({json.at("name"), json.at("file"), json.value("tiles", Json())});
        value.picture = arrays.once<Shared<Picture>>(identity, [&] {
            Picture picture{json.at("name").get<std::string>(), arrays.load<std::uint8_t>(json.at("file"))};
            for (const Json& tile : listIn(json, "tiles")) {
                picture.tiles.push_back({loadInteger(tile.at("number"), PictureTile::first, PictureTile::last),
                                         arrays.load<std::uint8_t>(tile.at("file"))});
            }
            return Shared(std::move(picture));
        });
        loadPlacing(json, value);
    }
};

} // namespace

Json saveValue(const Property& property, const Value& value, ArrayWriter& arrays) {
    return property.choices.empty() ? std::visit(ValueSaver{arrays}, value)
                                    : Json(property.choices[std::get<int>(value)].key);
}

Value loadValue(const Property& property, const Json& json, ArrayReader& arrays) {
    if (!property.choices.empty()) {
        std::vector<std::string_view> keys;
        std::ranges::transform(property.choices, std::back_inserter(keys), &Choice::key);
        return static_cast<int>(loadChoice(json, keys));
    }
    Value value = property.standard;
    std::visit(ValueLoader{json, arrays}, value);
    return value;
}

Json savePlacing(const Texture& value) {
    Json json{{"offset", saveFloats({value.offset.data(), 2})},
              {"scale", saveFloats({value.scale.data(), 2})},
              {"rotation", saveFloat(value.rotation)},
              {"wrapU", wrapNames.at(static_cast<std::size_t>(value.wrapU))},
              {"wrapV", wrapNames.at(static_cast<std::size_t>(value.wrapV))},
              {"smooth", value.smooth}};
    if (value.reading != Reading::AsItIs) {
        json["reading"] = readingNames.at(static_cast<std::size_t>(value.reading));
    }
    if (value.usesSecondUvs) {
        json["secondUvs"] = true;
    }
    return json;
}

void loadPlacing(const Json& json, Texture& value) {
    value.reading = static_cast<Reading>(loadChoice(json.value("reading", Json(readingNames[0])), readingNames));
    value.usesSecondUvs = json.value("secondUvs", false);
    loadFloats(json.at("offset"), {value.offset.data(), 2});
    loadFloats(json.at("scale"), {value.scale.data(), 2});
    value.rotation = loadFloat(json.at("rotation"));
    value.wrapU = static_cast<Wrap>(loadChoice(json.at("wrapU"), wrapNames));
    value.wrapV = static_cast<Wrap>(loadChoice(json.at("wrapV"), wrapNames));
    value.smooth = json.at("smooth").get<bool>();
}

} // namespace inbetween
