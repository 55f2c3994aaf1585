#include "core/document/limits.h"
#include "core/io/import/beside.h"
#include "core/io/import/importers.h"
#include "core/io/import/obj_lines.h"
#include "core/io/import/obj_materials.h"
#include "core/io/import/polygon_mesh.h"
#include "core/io/import/scene_draft.h"

#include <charconv>

namespace inbetween {

namespace {

/// The faces of one object. Their corners name the whole file's points.
struct ObjPart {
    std::string name;
    std::vector<Index> starts{0};
    std::vector<Index> points{};
    std::vector<Vec2> uvs{};
    std::vector<Vec3> normals{};
    std::vector<std::uint16_t> faceSlots{};
    std::vector<std::uint32_t> smoothingGroups{}; ///< Of each corner.
    std::vector<std::string> materials{};
};

class ObjReader {
public:
    ObjReader(const SourceFile& file, Warnings& warnings)
        : path_(file.path), lines_(file.bytes, {}), warnings_(&warnings), name_(file.path.stem()) {}

    SceneDraft read(const ShareReport& report) {
        for (std::size_t count = 0; lines_.next(); ++count) {
            readStatement();
            if (count % 100'000 == 0) {
                report(0.7 * lines_.shareRead());
            }
        }
        for (ObjPart& part : parts_) {
            DraftNode node{part.name};
            std::ranges::for_each(part.materials,
                                  [&](const std::string& name) { node.materials.push_back(placeOfMaterial(name)); });
            node.mesh = Shared(meshOfPart(std::move(part)));
            draft_.nodes.push_back(std::move(node));
        }
        if (parts_.empty() && !points_.empty() && !hasLines_) {
            Mesh cloud{Buffer(points_)};
            colours_.resize(colours_.empty() ? 0 : points_.size(), Vec3::Ones());
            cloud.colours = Buffer(colours_);
            draft_.nodes.push_back(
                {.name = name_, .mesh = Shared(finished(std::move(cloud))), .materials = {placeOfMaterial({})}});
        }
        return std::move(draft_);
    }

private:
    void readStatement() {
        const std::string_view keyword = lines_.keyword();
        if (keyword == "v") {
            readPoint();
        } else if (keyword == "vt") {
            const float u = lines_.number();
            uvs_.emplace_back(u, 1 - lines_.takeNumber().value_or(0));
        } else if (keyword == "vn") {
            std::ranges::generate(normals_.emplace_back(), [this] { return lines_.takeNumber().value_or(0); });
        } else if (keyword == "f") {
            readFace();
        } else if (keyword == "o" || (keyword == "g" && !hasObjects_)) { // Within objects, groups only sort faces.
            hasObjects_ = keyword == "o";
            name_ = lines_.rest().empty() || lines_.rest() == "default" ? path_.stem().string()
                                                                        : std::string(lines_.rest());
            part_.reset();
        } else if (keyword == "usemtl") {
            material_ = lines_.rest();
            slot_.reset();
        } else if (keyword == "s") {
            smoothingGroup_ = static_cast<std::uint32_t>(std::hash<std::string_view>()(lines_.rest())) | 1U;
            smoothingGroup_ = lines_.rest() == "off" || lines_.rest() == "0" ? 0 : smoothingGroup_;
        } else if (keyword == "mtllib") {
            readLibraries();
        } else if (keyword == "l" || keyword == "curv" || keyword == "surf") {
            hasLines_ = true;
            warnOnce(*warnings_, "The lines, curves or free-form surfaces of %1 were left out.", inQuotes(name_));
        }
    }

    void readPoint() {
        Vec3& point = points_.emplace_back();
        std::ranges::generate(point, [this] { return lines_.number(); });
        if (!point.allFinite()) {
            lines_.fail(translate("a point is not a finite number"));
        }
        const std::array<std::optional<float>, 3> colour{lines_.takeNumber(), lines_.takeNumber(), lines_.takeNumber()};
        if (colour[2]) { // Scans store the colours that the camera saw, some of them as bytes.
            const Vec3 given(*colour[0], *colour[1], *colour[2]);
            colours_.resize(points_.size() - 1, Vec3::Ones());
            colours_.emplace_back((given / (given.maxCoeff() > 1.5F ? 255 : 1)).unaryExpr(&decodeSrgb));
        }
    }

    /// Takes one of a corner's three numbers. They count from one, or back from the last so far.
    std::optional<std::size_t> takeIndex(std::string_view& corner, std::size_t count) const {
        const std::string_view digits = corner.substr(0, corner.find('/'));
        corner.remove_prefix(std::min(digits.size() + 1, corner.size()));
        std::int64_t given = 0;
        if (!digits.empty() && std::from_chars(digits.begin(), digits.end(), given).ptr != digits.end()) {
            lines_.fail(translate("%1 is not an index", inQuotes(digits.substr(0, 40))));
        }
        const std::size_t index = given < 0 ? count + given : given - 1;
        return index < count ? std::optional(index) : std::nullopt;
    }

    ObjPart& currentPart() {
        if (!part_) {
            // A repeated group name continues its group, but a repeated object name starts a new object.
            const auto [entry, isNew] = placesOfParts_.try_emplace(name_, parts_.size());
            part_ = isNew || hasObjects_ ? parts_.size() : entry->second;
            parts_.resize(std::max(parts_.size(), *part_ + 1), {name_});
            refuseMoreThan("It passes the limit of %1 objects.", limits::objects, parts_.size());
            slot_.reset();
        }
        ObjPart& part = parts_[*part_];
        if (!slot_) {
            slot_ = std::ranges::find(part.materials, material_) - part.materials.begin();
            part.materials.resize(std::max(part.materials.size(), *slot_ + 1), material_);
            refuseMoreThan("It passes the limit of %1 materials on one mesh.", UINT16_MAX, part.materials.size());
        }
        return part;
    }

    void readFace() {
        ObjPart& part = currentPart();
        for (std::string_view corner = lines_.word(); !corner.empty() && !corner.starts_with('#');
             corner = lines_.word()) {
            const std::optional<std::size_t> point = takeIndex(corner, points_.size());
            if (!point) {
                lines_.fail(translate("a face uses a vertex that does not exist"));
            }
            if (const std::optional<std::size_t> uv = takeIndex(corner, uvs_.size())) {
                part.uvs.resize(part.points.size(), Vec2::Zero());
                part.uvs.push_back(uvs_[*uv]);
            }
            if (const std::optional<std::size_t> normal = takeIndex(corner, normals_.size())) {
                part.normals.resize(part.points.size(), Vec3::Zero());
                part.normals.push_back(normals_[*normal]);
            }
            part.points.push_back(*point);
        }
        if (part.points.size() < part.starts.back() + 3) {
            warnOnce(*warnings_, "Faces of %1 that have fewer than three corners were left out.", inQuotes(name_));
            part.points.resize(part.starts.back());
            part.uvs.resize(std::min(part.uvs.size(), part.points.size()));
            part.normals.resize(std::min(part.normals.size(), part.points.size()));
            return;
        }
        part.starts.push_back(part.points.size());
        part.faceSlots.push_back(*slot_);
        part.smoothingGroups.resize(part.points.size(), smoothingGroup_);
    }

    /// The line is one name, which may hold spaces, or else several.
    void readLibraries() {
        const std::string whole(lines_.rest());
        std::vector<std::string> names{whole};
        if (!findBeside(path_.parent_path(), whole) && whole.find(".mtl ") != std::string::npos) {
            for (names.clear(); !lines_.rest().empty();) {
                names.emplace_back(lines_.word());
            }
        }
        for (const std::string& name : names) {
            if (const std::optional<std::filesystem::path> path = findBeside(path_.parent_path(), name)) {
                readObjMaterials(*path, materials_, *warnings_);
            } else {
                lacksLibrary_ = true;
                warnOnce(*warnings_, "The material file %1 is missing.", inQuotes(name.substr(0, 300)));
            }
        }
    }

    std::optional<std::size_t> placeOfMaterial(const std::string& name) {
        if (name.empty() && colours_.empty()) {
            return std::nullopt;
        }
        const auto [entry, isNew] = placesOfMaterials_.try_emplace(name, draft_.materials.size());
        if (isNew) {
            if (!name.empty() && !materials_.contains(name) && !lacksLibrary_) {
                warnOnce(*warnings_, "The material %1 is in no material file, so it is plain.", inQuotes(name));
            }
            Material material = materials_[name];
            material.colour = colours_.empty() ? material.colour : Colour::grey(1);
            draft_.materials.emplace_back(name, std::move(material));
        }
        return entry->second;
    }

    Mesh meshOfPart(ObjPart part) {
        PolygonMesh polygons{.normals = std::move(part.normals), .uvs = std::move(part.uvs)};
        polygons.normals.resize(polygons.normals.empty() ? 0 : part.points.size(), Vec3::Zero());
        polygons.uvs.resize(polygons.uvs.empty() ? 0 : part.points.size(), Vec2::Zero());
        for (const Index point : colours_.empty() ? std::span<const Index>() : part.points) {
            polygons.colours.emplace_back(point < colours_.size() ? Vec4(colours_[point].homogeneous()) : Vec4::Ones());
        }
        std::vector<Index> used = part.points;
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        std::vector<Vec3> points;
        renumbered_.resize(points_.size());
        for (const Index point : used) {
            renumbered_[point] = points.size();
            points.push_back(points_[point]);
        }
        std::ranges::for_each(part.points, [this](Index& point) { point = renumbered_[point]; });
        polygons.mesh = {Buffer(std::move(points)), Buffer(std::move(part.starts)), Buffer(std::move(part.points)),
                         part.materials.size() > 1 ? Buffer(std::move(part.faceSlots)) : Buffer<std::uint16_t>()};
        if (const std::vector<std::uint32_t>& groups = part.smoothingGroups;
            std::ranges::count(groups, 0U) < std::ssize(groups)) {
            polygons.isSmooth = [&groups](Index one, Index other) {
                return groups[one] != 0 && groups[one] == groups[other];
            };
        }
        return meshOf(std::move(polygons));
    }

    std::filesystem::path path_;
    ObjLines lines_;
    Warnings* warnings_;
    std::vector<Vec3> points_;
    std::vector<Vec3> colours_;
    std::vector<Vec2> uvs_;
    std::vector<Vec3> normals_;
    std::vector<ObjPart> parts_;
    std::map<std::string, Material> materials_;
    bool hasObjects_ = false;
    bool hasLines_ = false;
    bool lacksLibrary_ = false;

    // What the next face belongs to.
    std::string name_;
    std::string material_;
    std::uint32_t smoothingGroup_ = 0;
    std::optional<std::size_t> part_;
    std::optional<std::size_t> slot_;

    std::map<std::string, std::size_t> placesOfParts_;
    std::map<std::string, std::size_t> placesOfMaterials_;
    std::vector<Index> renumbered_;
    SceneDraft draft_;
};

} // namespace

Document importObj(const SourceFile& file, Warnings& warnings, const ShareReport& report) {
    return buildDocument(ObjReader(file, warnings).read(report), warnings);
}

} // namespace inbetween
