#include "core/io/import/fbx/fbx_source.h"
#include "core/io/import/polygon_mesh.h"

namespace inbetween {

namespace {

/// The polygons that are kept, with the places that their faces and corners have in the file.
struct FilePolygons {
    explicit FilePolygons(const FbxRecord& geometry) : given(geometry["PolygonVertexIndex"].indices()) {
        Index face = 0;
        for (Index first = 0, corner = 0; corner < given.size(); ++corner) {
            if (given[corner] >= 0 && corner + 1 < given.size()) { // A face's last index is complemented.
                continue;
            }
            for (Index own = first; corner - first >= 2 && own <= corner; ++own) {
                corners.push_back(own);
                cornerFaces.push_back(face);
                points.push_back(pointAt(own));
            }
            if (corner - first >= 2) {
                starts.push_back(corners.size());
            }
            ++face;
            first = corner + 1;
        }
    }

    Index pointAt(Index corner) const { return given[corner] < 0 ? ~given[corner] : given[corner]; }

    std::vector<std::int32_t> given;
    std::vector<Index> starts{0};
    // For each corner that is kept.
    std::vector<Index> corners;
    std::vector<Index> cornerFaces;
    std::vector<Index> points;
};

/// A layer element: values that belong to corners, points, faces or the whole, directly or through indices.
template <int Size>
std::vector<Eigen::Vector<float, Size>> cornerValuesOf(const FilePolygons& polygons, const FbxRecord& element,
                                                       const std::string& list, const std::string& indexList) {
    using Item = Eigen::Vector<float, Size>;
    const std::vector<double> numbers = element[list].numbers();
    const std::vector<std::int32_t> indices = element[indexList].indices();
    const std::size_t count = numbers.size() / Size;
    const std::string_view mapping = element["MappingInformationType"].text();
    const std::size_t entries = indices.empty() ? count : indices.size();
    const std::vector<Index>* places = nullptr;
    if (mapping == "ByPolygonVertex" || (mapping == "ByPolygon" && entries == polygons.given.size())) {
        places = &polygons.corners;
    } else if (mapping == "ByPolygon") {
        places = &polygons.cornerFaces;
    } else if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
        places = &polygons.points;
    }
    std::vector<Item> values(count > 0 && (places || mapping == "AllSame") ? polygons.corners.size() : 0);
    for (std::size_t corner = 0; corner < values.size(); ++corner) {
        const std::size_t entry = std::min<std::size_t>(places ? (*places)[corner] : 0, entries - 1);
        const std::size_t item = indices.empty() ? entry : indices[entry];
        values[corner] = item < count ? Item(Eigen::Vector<double, Size>(&numbers[item * Size]).template cast<float>())
                                      : Item::Zero();
    }
    return values;
}

void readUvs(FbxSource& source, const FbxObject& model, const FbxRecord& geometry, const FilePolygons& file,
             PolygonMesh& polygons, FbxMesh& made) {
    std::vector<const FbxRecord*> sets;
    for (const FbxRecord& element : geometry.children) {
        if (element.name == "LayerElementUV" && std::isfinite(element.number())) {
            sets.push_back(&element);
        }
    }
    std::ranges::stable_sort(sets, {}, [](const FbxRecord* own) { return own->number(); });
    const auto uvsOf = [&](const FbxRecord& element) {
        std::vector<Vec2> uvs = cornerValuesOf<2>(file, element, "UV", "UVIndex");
        std::ranges::for_each(uvs, [](Vec2& uv) { uv.y() = 1 - uv.y(); });
        return uvs;
    };
    if (!sets.empty()) {
        polygons.uvs = uvsOf(*sets[0]);
    }
    if (sets.size() > 1) {
        const std::set<std::string_view> used = uvSetsUsedBy(model);
        std::stable_partition(sets.begin() + 1, sets.end(),
                              [&](const FbxRecord* own) { return used.contains((*own)["Name"].text()); });
        polygons.secondUvs = uvsOf(*sets[1]);
        made.secondUvs = (*sets[1])["Name"].text();
    }
    if (sets.size() > 2) {
        warnOnce(*source.warnings, "Meshes keep two sets of UVs. The further sets of %1 were left out.",
                 inQuotes(model.name));
    }
}

void readColours(FbxSource& source, const FbxObject& model, const FbxRecord& geometry, const FilePolygons& file,
                 PolygonMesh& polygons) {
    polygons.colours = cornerValuesOf<4>(file, geometry["LayerElementColor"], "Colors", "ColorIndex");
    std::ranges::for_each(polygons.colours,
                          [](Vec4& colour) { colour.head<3>() = colour.head<3>().unaryExpr(&decodeSrgb).eval(); });
    // Beside a texture they are masks for a game's shader, and the programs that write them do not show them.
    if (source.file.author != FbxAuthor::Inbetween && isTextured(model)) {
        if (std::ranges::any_of(polygons.colours, [](const Vec4& colour) { return !colour.isOnes(); })) {
            warnOnce(*source.warnings, "The vertex colours of %1 were left out, since it has a texture.",
                     inQuotes(model.name));
        }
        polygons.colours.clear();
    }
}

/// A layer element's value for each edge, by its two points.
std::map<Edge, double> edgeValuesOf(const FbxRecord& geometry, const FilePolygons& file, const FbxRecord& element,
                                    const char* list) {
    std::map<Edge, double> byEdge;
    if (element["MappingInformationType"].text() != "ByEdge") {
        return byEdge;
    }
    const std::vector<double> values = element[list].numbers();
    const std::vector<std::int32_t> edges = geometry["Edges"].indices();
    for (std::size_t edge = 0; edge < std::min(edges.size(), values.size()); ++edge) {
        const auto kept = std::ranges::lower_bound(file.corners, static_cast<Index>(edges[edge]));
        if (values[edge] > 0 && kept != file.corners.end() && std::cmp_equal(*kept, edges[edge])) {
            const auto corner = static_cast<Index>(kept - file.corners.begin());
            const auto end = std::ranges::upper_bound(file.starts, corner);
            byEdge[{file.points[corner], file.points[corner + 1 == *end ? *(end - 1) : corner + 1]}] = values[edge];
        }
    }
    return byEdge;
}

/// By soft edges, as Maya has it, or by 3ds Max's groups of faces.
std::function<bool(Index, Index)> smoothingOf(const FbxRecord& geometry, const FilePolygons& file) {
    const FbxRecord& element = geometry["LayerElementSmoothing"];
    if (element["MappingInformationType"].text() == "ByEdge") {
        return [&file, soft = edgeValuesOf(geometry, file, element, "Smoothing")](Index one, Index other) {
            return soft.contains({file.points[one], file.points[other]});
        };
    }
    const std::vector<double> groups = element["Smoothing"].numbers();
    if (groups.empty()) {
        return {};
    }
    return [&file, groups](Index one, Index other) {
        const auto bitsAt = [&](Index corner) {
            return static_cast<std::uint32_t>(
                integerOf(groups[std::min<std::size_t>(file.cornerFaces[corner], groups.size() - 1)]));
        };
        return (bitsAt(one) & bitsAt(other)) != 0;
    };
}

Buffer<std::uint16_t> faceMaterialsOf(const FbxRecord& geometry, const FilePolygons& file, std::size_t slots) {
    const FbxRecord& element = geometry["LayerElementMaterial"];
    const std::vector<std::int32_t> given = element["Materials"].indices();
    std::vector<std::uint16_t> materials(given.empty() ? 0 : file.starts.size() - 1);
    const bool isAllSame = element["MappingInformationType"].text() == "AllSame";
    for (std::size_t face = 0; face < materials.size(); ++face) {
        const auto slot = static_cast<std::size_t>(
            given[std::min<std::size_t>(isAllSame ? 0 : file.cornerFaces[file.starts[face]], given.size() - 1)]);
        materials[face] = slot < std::min<std::size_t>(slots, UINT16_MAX) ? slot : 0;
    }
    return std::ranges::count(materials, 0) == std::ssize(materials) ? Buffer<std::uint16_t>()
                                                                     : Buffer(std::move(materials));
}

} // namespace

FbxMesh readFbxMesh(FbxSource& source, const FbxObject& model, const FbxObject& geometry, const Affine& placing) {
    const FbxRecord& record = *geometry.record;
    const FilePolygons file(record);
    const std::vector<double> coordinates = record["Vertices"].numbers();
    const bool hasOnlyLines = file.corners.empty() && (!file.given.empty() || !record["Edges"].numbers().empty());
    if (hasOnlyLines || file.corners.size() != file.given.size()) {
        warnOnce(*source.warnings, "The lines of the mesh %1 were left out.", inQuotes(model.name));
    }
    if (hasOnlyLines || coordinates.size() < 3) {
        return {};
    }
    std::vector<Vec3> points(coordinates.size() / 3);
    for (std::size_t point = 0; point < points.size(); ++point) {
        points[point] = placing * (source.metres * Vec3d(&coordinates[3 * point])).cast<float>();
    }
    FbxMesh made;
    PolygonMesh polygons{{Buffer(std::move(points)), Buffer(file.starts), Buffer(file.points),
                          faceMaterialsOf(record, file, materialsOf(model).size())}};
    readFbxDeformers(source, geometry, placing, polygons.mesh, made);
    polygons.normals = cornerValuesOf<3>(file, record["LayerElementNormal"], "Normals", "NormalsIndex");
    std::ranges::for_each(polygons.normals,
                          [turn = normalMatrix(placing.linear())](Vec3& normal) { normal = turn * normal; });
    polygons.isSmooth = polygons.normals.empty() ? smoothingOf(record, file) : nullptr;
    readUvs(source, model, record, file, polygons, made);
    readColours(source, model, record, file, polygons);
    std::map<Edge, float> sharp;
    for (const auto& [edge, share] : edgeValuesOf(record, file, record["LayerElementEdgeCrease"], "EdgeCrease")) {
        sharp[edge] = Crease::permanent * static_cast<float>(std::min(share, 1.0));
    }
    polygons.mesh.creases = creasesFrom(sharp);
    if (record["Smoothness"].number() > 0 && record["PreviewDivisionLevels"].number() > 0) {
        warnOnce(*source.warnings, "%1 was shown smoothed, and comes as its cage. Add a subdivision to smooth it.",
                 inQuotes(model.name));
    }
    made.mesh = Shared(meshOf(std::move(polygons)));
    return made;
}

} // namespace inbetween
