#include "core/base/files.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/io/export/exporters.h"
#include "core/io/export/material_maps.h"
#include "core/io/export/omissions.h"
#include "core/io/import/model_textures.h"
#include "core/math/affine.h"

#include <fstream>
#include <iomanip>
#include <sstream>

namespace inbetween {
namespace {

class ObjText {
public:
    ObjText(const std::string& library, const std::map<ObjectId, std::string>& materials) : materials_(&materials) {
        out_.imbue(std::locale::classic());
        out_ << std::setprecision(8) << "mtllib " << library << '\n';
    }

    void add(const PlacedObject& object, const std::string& name) {
        const Mesh& mesh = *object.mesh();
        out_ << "o " << takeWord(names_, name) << '\n';
        std::ranges::for_each(mesh.points, [&](const Vec3& point) { addVector("v", object.world * point); });
        std::ranges::for_each(mesh.uvs.values,
                              [&](const Vec2& uv) { out_ << "vt " << uv.x() << ' ' << 1 - uv.y() << '\n'; });
        const Mat3 normals = normalMatrix(object.world.linear());
        std::ranges::for_each(mesh.normals.values,
                              [&](const Vec3& normal) { addVector("vn", (normals * normal).normalized()); });
        for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
            if (const std::size_t slot = mesh.materialOf(face); face == 0 || slot != mesh.materialOf(face - 1)) {
                const auto found =
                    materials_->find(slot < object.materials.size() ? object.materials[slot] : ObjectId());
                out_ << "usemtl " << (found == materials_->end() ? materials_->at({}) : found->second) << '\n';
            }
            addFace(mesh, face, object.world.linear().determinant() < 0);
        }
        firsts_ = {firsts_[0] + mesh.points.size(), firsts_[1] + mesh.uvs.values.size(),
                   firsts_[2] + mesh.normals.values.size()};
    }

    std::string text() const { return out_.str(); }

private:
    void addVector(const char* tag, const Vec3& vector) {
        out_ << tag << ' ' << vector.x() << ' ' << vector.y() << ' ' << vector.z() << '\n';
    }

    void addFace(const Mesh& mesh, std::size_t face, bool reversed) {
        out_ << 'f';
        for (Index step = 0; step < mesh.pointsOf(face).size(); ++step) {
            const Index corner = reversed ? mesh.faceStarts[face + 1] - 1 - step : mesh.faceStarts[face] + step;
            out_ << ' ' << firsts_[0] + mesh.cornerPoints[corner] << '/'
                 << (mesh.uvs.empty() ? "" : std::to_string(firsts_[1] + mesh.uvs.indices[corner])) << '/'
                 << firsts_[2] + mesh.normals.indices[corner];
        }
        out_ << '\n';
    }

    const std::map<ObjectId, std::string>* materials_;
    std::ostringstream out_;
    std::set<std::string> names_;
    std::array<std::size_t, 3> firsts_{1, 1, 1}; ///< Of the next object's points, UVs and normals.
};

/// It starts with a hash of the rest, which shows whether anyone has edited it.
std::string sealedLibrary(const std::string& body) {
    return "# Written by Inbetween, " + std::to_string(std::hash<std::string>()(body)) + "\n" + body;
}

std::string firstLineOf(const std::filesystem::path& path) {
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
}

/// Whether a library is as it was written, and serves only OBJs that are being replaced.
bool isSpent(const std::filesystem::path& library, const std::string& text, const std::set<std::string>& replaced) {
    if (text != sealedLibrary(text.substr(text.find('\n') + 1))) {
        return false;
    }
    std::set<std::string> users;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(absolute(library).parent_path())) {
        if (extensionOf(file) == ".obj" && is_regular_file(file) &&
            firstLineOf(file) == "mtllib " + library.filename().string()) {
            users.insert(file.filename());
        }
    }
    return !users.empty() && std::ranges::includes(replaced, users);
}

/// Writes the MTL file under the first name that overwrites nothing of the artist's, and returns that name.
std::string writeLibrary(const std::string& text, const std::filesystem::path& pattern, FrameRange range) {
    std::set<std::string> replaced;
    for (int number = range.first; number <= range.last; ++number) {
        replaced.insert(framePath(pattern, number).filename());
    }
    std::string stem = pattern.stem();
    if (std::erase(stem, '#') > 0) {
        stem.erase(stem.find_last_not_of("._- ") + 1);
    }
    for (std::set<std::string> taken;;) {
        std::string name = takeWord(taken, stem.empty() ? "materials" : stem) + ".mtl";
        const std::filesystem::path path = pattern.parent_path() / name;
        const std::string present = is_regular_file(path) ? readFile(path) : "";
        if (!exists(path) || present == text || isSpent(path, present, replaced)) {
            writeFileAtomically(path, text);
            return name;
        }
    }
}

struct MaterialLibrary {
    std::string text;
    std::map<ObjectId, std::string> names;           ///< The null id is the plain material.
    std::map<std::string, Shared<Picture>> pictures; ///< By their paths from the library.
};

/// In MTL a map replaces its value and does not multiply it, so the value is baked into the picture.
void addMaps(std::ostream& out, const Material& material, MaterialLibrary& library) {
    const auto add = [&](const std::string& statement, const Texture& texture) {
        if (texture.picture) {
            const std::string name = "textures/" + fileNameFor(*texture.picture);
            const Eigen::Affine2f placing = placingFromBottom(texture);
            out << statement << (texture.wrapU == Wrap::Clamp ? " -clamp on" : "");
            if (!placing.matrix().isIdentity(1e-6F)) {
                out << " -s " << texture.scale.x() << ' ' << texture.scale.y() << " 1 -o " << placing(0, 2) << ' '
                    << placing(1, 2) << " 0";
            }
            out << ' ' << name << '\n';
            library.pictures[name] = texture.picture;
        }
    };
    const Texture colour = colourAndOpacityOf(material, material.colour.rgb);
    add("map_Kd", colour);
    add("map_d", material.usesAlpha() ? colour : Texture());
    add("map_Ke", repacked(material.emissionMap, Encoding::Srgb, material.emitted()));
    add("map_Ks", greyOf(material.specularMap, 3, material.specular));
    add("map_Pr", greyOf(material.roughnessMap, 1, material.roughness));
    add("map_Pm", material.isMetal() ? greyOf(material.metalTexture(), 2, material.metallic) : Texture());
    std::ostringstream bump;
    bump.imbue(out.getloc());
    bump << "map_Bump -bm " << material.bump;
    add(bump.str(), repacked(material.normalMap, Encoding::Linear));
}

MaterialLibrary libraryOf(const Document& document, std::map<ObjectId, Material> materials) {
    MaterialLibrary library;
    std::set<std::string> taken;
    std::ostringstream out;
    out.imbue(std::locale::classic());
    const auto addColour = [&out](const char* keyword, const Vec3& own) {
        out << keyword << ' ' << own.x() << ' ' << own.y() << ' ' << own.z() << '\n';
    };
    materials.emplace(ObjectId(), Material());
    for (const auto& [id, material] : materials) {
        out << "newmtl " << (library.names[id] = takeWord(taken, id ? materialName(document, id) : "Plain")) << '\n';
        addColour("Kd", material.colour.rgb);
        addColour("Ks", Vec3::Constant(material.isMatt() ? 0 : material.specular / 4));
        addColour("Ke", material.emitted());
        const float roughness = material.apparentRoughness();
        out << "d " << (material.usesAlpha() ? material.opacity : 1) << "\nNs "
            << std::min(2 / std::pow(roughness, 4.0F) - 2, 1000.0F) << "\nPr " << roughness << "\nPm "
            << (material.isMetal() ? material.metallic : 0) << '\n';
        if (material.hasCoat() || material.hasSheen()) {
            out << "Pc " << material.coat << "\nPcr " << material.coatRoughness << "\nPs " << material.sheen.rgb.mean()
                << '\n';
        }
        addMaps(out, material, library);
    }
    library.text = sealedLibrary(out.str());
    return library;
}

} // namespace

ExportReport exportObj(const Document& document, ClipId clip, const ModelExport& job, Progress& progress) {
    FrameRange range = document.clip(clip).range;
    if (framePath(job.path, 0) == job.path) {
        if (job.frames && range.count() > 1) {
            throw Error("An OBJ holds one frame. Put #### in its name for the frame's number.");
        }
        range.last = range.first;
    }
    ExportReport report;
    Evaluator evaluator;
    MaterialLibrary library;
    std::string libraryName;
    for (int number = range.first; number <= range.last; ++number) {
        progress.throwIfCancelled();
        progress.report(static_cast<double>(number - range.first) / range.count());
        const Request request{clip, document.rate.timeOf(number), job.quality};
        simulateFor(document, request, progress);
        const Frame frame = evaluator.evaluate(document, request);
        if (number == range.first) {
            library = libraryOf(document, frame.materials);
            libraryName = writeLibrary(library.text, job.path, range);
            report.bytes += writePictures(library.pictures, job.path.parent_path());
            noteWhatObjLacks(document, frame, clip, report.leftOut);
        }
        ObjText text(libraryName, library.names);
        for (const std::vector<PlacedObject>* list : {&frame.objects, &frame.copies}) {
            for (const PlacedObject& object : *list) {
                if (object.mesh() && object.visible && !object.guide && !job.leftOut.contains(object.id)) {
                    text.add(object, document.object(object.id).name);
                }
            }
        }
        const std::string bytes = text.text();
        writeFileAtomically(framePath(job.path, number), bytes);
        report.bytes += bytes.size();
    }
    return report;
}

} // namespace inbetween
