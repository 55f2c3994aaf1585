#include "core/base/text.h"
#include "core/document/limits.h"
#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/assimp/collada_channels.h"
#include "core/io/import/assimp/collada_optics.h"
#include "core/io/import/transform_stack.h"

#include <sstream>

namespace inbetween {

// Assimp reads the meshes, skins and materials. It resamples keys and misreads lenses, so those are read here.

namespace {

/// A step of a node's transform, with the element and the place in it of each of its three numbers.
struct ColladaStep {
    TransformStep step;
    std::array<std::pair<pugi::xml_node, std::size_t>, 3> sources{};
    Vec3d factor = Vec3d::Ones();
};

Affine matrixOfRows(std::vector<double> numbers, double metres) {
    numbers.resize(16);
    Affine matrix = Affine::Identity();
    matrix.affine() = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>(numbers.data()).topRows<3>().cast<float>();
    matrix.translation() *= static_cast<float>(metres);
    return matrix;
}

/// Collects a node's elements into steps. Rotations whose names differ only in their axis become one Euler step.
class ColladaStack {
public:
    explicit ColladaStack(double metres) : metres_(metres) {}

    void add(pugi::xml_node element) {
        const std::string_view name = element.name();
        if (name == "matrix") {
            steps.push_back({{.kind = TransformStep::Kind::Matrix, .matrix = matrixOfRows(numbersIn(element), metres_)},
                             {{{element, 0}}}});
        } else if (name == "translate" || name == "scale") {
            std::vector<double> numbers = numbersIn(element);
            numbers.resize(3, name == "scale" ? 1 : 0);
            const double factor = name == "scale" ? 1 : metres_;
            steps.push_back({{name == "scale" ? TransformStep::Kind::Scaling : TransformStep::Kind::Translation,
                              factor * Vec3d(numbers.data())},
                             {{{element, 0}, {element, 1}, {element, 2}}},
                             Vec3d::Constant(factor)});
        } else if (name == "rotate") {
            addTurn(element);
            return;
        }
        axes_.clear();
    }

    std::vector<ColladaStep> steps;

private:
    void addTurn(pugi::xml_node element) {
        std::vector<double> numbers = numbersIn(element);
        numbers.resize(4);
        const Vec3d direction = Vec3d(numbers.data()).normalized();
        int axis = 0;
        if (direction.cwiseAbs().maxCoeff(&axis) > 1 - 1e-9) {
            addAngle(element, axis, std::copysign(1.0, direction[axis]), numbers[3]);
        } else if (!direction.isZero()) {
            const Affine axes(turnBetween(Vec3::UnitX(), direction.cast<float>()));
            steps.push_back({{.kind = TransformStep::Kind::Matrix, .matrix = axes}});
            axes_.clear();
            addAngle(element, 0, 1, numbers[3]);
            steps.push_back({{.kind = TransformStep::Kind::Matrix, .matrix = axes.inverse()}});
            axes_.clear();
        }
    }

    void addAngle(pugi::xml_node element, int axis, double sign, double angle) {
        std::string family = element.attribute("sid").value();
        family.resize(family.empty() ? 0 : family.size() - 1);
        if (axes_.empty() || family != family_ || std::ranges::count(axes_, axis) > 0) {
            steps.push_back(
                {{.kind = TransformStep::Kind::Rotation, .isMain = family != "jointOrient" && family != "rotateAxis"}});
            axes_.clear();
            family_ = family;
        }
        axes_.push_back(axis);
        ColladaStep& own = steps.back();
        own.step.order = orderOfListed(axes_);
        own.factor[axis] = sign * std::numbers::pi / 180;
        own.step.value[axis] = own.factor[axis] * angle;
        own.sources.at(axis) = {element, 3};
    }

    double metres_;
    std::vector<int> axes_; ///< The last step's axes, while more rotations may join it.
    std::string family_;
};

class ColladaReader {
public:
    ColladaReader(const SourceFile& file, Warnings& warnings) : path_(file.path), warnings_(&warnings) {
        if (const pugi::xml_parse_result parsed = xml_.load_buffer(file.bytes.data(), file.bytes.size()); !parsed) {
            throw Error("It is damaged, cut short or of another type: near byte %1, %2.", parsed.offset,
                        lowerCase(parsed.description()));
        }
        for (pugi::xml_node element : elementsUnder(xml_, nullptr)) {
            // Assimp names a node by its id, and that is how each is found again.
            const std::string id = element.attribute("id").value();
            if ((id.empty() || !ids_.emplace(id, element).second) && std::string_view(element.name()) == "node") {
                const std::string fresh = "node " + std::to_string(ids_.size());
                element.append_attribute("name") = id.empty() ? element.attribute("sid").as_string("Node") : id.c_str();
                element.remove_attribute("id");
                element.append_attribute("id") = fresh.c_str();
                ids_.emplace(fresh, element);
            }
        }
        clips_ = readColladaClips(xml_, ids_, warnings);
        morphs_ = elementsUnder(xml_, "morph");
    }

    SceneDraft read(const ShareReport& report) {
        const std::unique_ptr<aiScene> scene = readWithAssimp({path_, textForAssimp()}, report);
        AssimpSource source{*scene, path_};
        const Trs root = decompose(source.matrix(scene->mRootNode->mTransformation));
        source.metres = root.scale.x();
        draft_.materials = readAssimpMaterials(source, *warnings_);
        std::ranges::for_each(clips_,
                              [this](const ColladaClip& clip) { draft_.clips.push_back({clip.name, {}, clip.span}); });
        if (const std::vector<pugi::xml_node> rates = elementsUnder(xml_, "frame_rate");
            !rates.empty() && rates[0].text().as_double() > 0) {
            draft_.rate = Rate::near(rates[0].text().as_double());
        }
        addChildren(source, *scene->mRootNode, std::nullopt, 1);
        for (DraftNode& node : draft_.nodes) {
            node.offset = node.parent ? node.offset : root.rotation * node.offset;
        }
        for (const auto& [given, place] : source.nodes) {
            addAssimpMesh(source, *given, place, draft_, *warnings_);
        }
        noteUnusedKeys();
        return std::move(draft_);
    }

private:
    std::string textForAssimp() const {
        pugi::xml_document copy;
        copy.reset(xml_);
        for (const char* name :
             {"library_animations", "library_animation_clips", "instance_camera", "instance_light"}) {
            std::vector<pugi::xml_node> unwanted = elementsUnder(copy, name);
            std::ranges::reverse(unwanted);
            std::ranges::for_each(unwanted, [](pugi::xml_node own) { own.parent().remove_child(own); });
        }
        for (pugi::xml_node skin : elementsUnder(copy, "skin")) {
            if (skin.child("bind_shape_matrix").empty()) { // Assimp reads a missing one as all zeros.
                skin.prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
            }
        }
        std::ostringstream text;
        copy.save(text, "", pugi::format_raw);
        return text.str();
    }

    /// Null if a clip has none.
    const std::map<std::size_t, Curve>* curvesOf(std::size_t clip, pugi::xml_node element) {
        const auto found = clips_[clip].curves.find(element);
        used_.insert(element);
        return found == clips_[clip].curves.end() ? nullptr : &found->second;
    }

    void addMatrixKeys(std::size_t clip, pugi::xml_node element, std::size_t node, double metres) {
        const std::map<std::size_t, Curve>* curves = curvesOf(clip, element);
        if (!curves) {
            return;
        }
        std::map<double, Interpolation> times;
        for (const auto& [place, curve] : *curves) {
            std::ranges::for_each(curve.keys, [&](const Key& key) { times.emplace(key.time, key.interpolation); });
        }
        std::array<Track, 3> tracks;
        std::vector<double> numbers = numbersIn(element);
        numbers.resize(16);
        for (const auto& [time, kind] : times) {
            for (const auto& [place, curve] : *curves) {
                numbers[std::min<std::size_t>(place, 15)] = sample(curve, time);
            }
            const Trs parts = decompose(matrixOfRows(numbers, metres));
            const Key shape{.time = time, .interpolation = kind == Interpolation::Step ? kind : Interpolation::Linear};
            appendKeys(tracks[0], {parts.translation.data(), 3}, shape);
            appendKeys(tracks[1], {parts.rotation.coeffs().data(), 4}, shape);
            appendKeys(tracks[2], {parts.scale.data(), 3}, shape);
        }
        for (std::size_t index = 0; const char* property : {"position", "quaternion", "scale"}) {
            draft_.clips[clip].tracks.push_back({node, property, 0, std::move(tracks.at(index++))});
        }
    }

    void addKeys(std::size_t clip, const ColladaStep& own, const StepPlace& place) {
        Track track{std::vector<Curve>(3)};
        for (int axis = 0; axis < 3; ++axis) {
            const auto& [element, number] = own.sources.at(axis);
            if (const auto* curves = curvesOf(clip, element); curves && curves->contains(number)) {
                track.curves[axis] =
                    rescaled(curves->at(number), own.factor[axis] * place.factor[axis], place.shift[axis]);
            }
        }
        draft_.clips[clip].tracks.push_back({place.node, place.property, 0, std::move(track)});
    }

    void addTransform(const AssimpSource& source, const aiNode& given, pugi::xml_node element, DraftNode node) {
        ColladaStack stack(source.metres);
        if (element.empty() || !element.child("lookat").empty() || !element.child("skew").empty()) {
            stack.steps.push_back(
                {{.kind = TransformStep::Kind::Matrix, .matrix = source.matrix(given.mTransformation)}});
        } else {
            for (const pugi::xml_node own : element) {
                stack.add(own);
            }
        }
        std::vector<TransformStep> steps;
        for (const ColladaStep& own : stack.steps) {
            steps.emplace_back(own.step).isAnimated = std::ranges::any_of(clips_, [&](const ColladaClip& clip) {
                return std::ranges::any_of(own.sources,
                                           [&](const auto& from) { return clip.curves.contains(from.first); });
            });
        }
        const std::vector<StepPlace> places = addTransformStack(draft_, std::move(node), steps);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            for (std::size_t clip = 0; clip < clips_.size() && steps[index].isAnimated; ++clip) {
                steps[index].kind == TransformStep::Kind::Matrix
                    ? addMatrixKeys(clip, stack.steps[index].sources[0].first, places[index].node, source.metres)
                    : addKeys(clip, stack.steps[index], places[index]);
            }
        }
    }

    void addCamera(pugi::xml_node camera, double metres, std::size_t place) {
        const ColladaOptic lens = readColladaCamera(camera, metres, draft_.nodes[place]);
        for (std::size_t clip = 0; clip < clips_.size(); ++clip) {
            if (const auto* curves = curvesOf(clip, lens.element); curves && curves->contains(0)) {
                draft_.clips[clip].tracks.push_back({place,
                                                     lens.property,
                                                     0,
                                                     {{convertedCurve(curves->at(0), lens.convert, draft_.rate)}},
                                                     DraftPart::Camera});
            }
        }
    }

    /// A morph may lie under a skin; and Blender's nodes name its base mesh in its place.
    void addShapeKeys(pugi::xml_node element, std::size_t place) {
        std::string url =
            element.child(element.child("instance_controller").empty() ? "instance_geometry" : "instance_controller")
                .attribute("url")
                .value();
        url = elementAt(ids_, url).child("skin").attribute("source").as_string(url.c_str());
        const auto morph = std::ranges::find_if(morphs_, [&](pugi::xml_node own) {
            return own.attribute("source").value() == url || own.parent() == elementAt(ids_, url);
        });
        const pugi::xml_node input = morph == morphs_.end()
                                         ? pugi::xml_node()
                                         : morph->child("targets").find_child_by_attribute("semantic", "MORPH_WEIGHT");
        for (std::size_t clip = 0; clip < clips_.size(); ++clip) {
            if (const auto* curves = curvesOf(clip, elementAt(ids_, input.attribute("source").value()))) {
                for (const auto& [shape, curve] : *curves) {
                    draft_.clips[clip].tracks.push_back(
                        {place, "weights", static_cast<int>(shape), {{curve}}, DraftPart::Shapes});
                }
            }
        }
    }

    void addChildren(AssimpSource& source, const aiNode& above, std::optional<std::size_t> parent, std::size_t depth) {
        refuseMoreThan("It passes the limit of %1 objects in a chain.", limits::chain + 1, depth);
        for (const aiNode* given : std::span(above.mChildren, above.mNumChildren)) {
            refuseMoreThan("It passes the limit of %1 objects.", limits::objects, draft_.nodes.size());
            const pugi::xml_node element = elementAt(ids_, given->mName.C_Str());
            addTransform(source, *given, element,
                         {.name = element.attribute("name").as_string(given->mName.C_Str()),
                          .parent = parent,
                          .joint = std::string_view(element.attribute("type").value()) == "JOINT"});
            const std::size_t place = draft_.nodes.size() - 1;
            source.nodes.emplace_back(given, place);
            source.places.emplace(given->mName.C_Str(), place);
            if (const pugi::xml_node camera =
                    elementAt(ids_, element.child("instance_camera").attribute("url").value());
                !camera.empty()) {
                addCamera(camera, source.metres, place);
            }
            if (const pugi::xml_node light = elementAt(ids_, element.child("instance_light").attribute("url").value());
                !light.empty()) {
                readColladaLight(light, source.metres, draft_.nodes[place], *warnings_);
            }
            addShapeKeys(element, place);
            addChildren(source, *given, place, depth + 1);
        }
    }

    void noteUnusedKeys() const {
        for (const ColladaClip& clip : clips_) {
            for (const auto& [element, curves] : clip.curves) {
                if (!used_.contains(element)) {
                    warnOnce(*warnings_, "The keys of %1 were left out.",
                             inQuotes(element.attribute("sid").as_string(element.name())));
                }
            }
        }
    }

    std::filesystem::path path_;
    Warnings* warnings_;
    pugi::xml_document xml_;
    ColladaIds ids_;
    std::vector<ColladaClip> clips_;
    std::vector<pugi::xml_node> morphs_;
    std::set<pugi::xml_node> used_;
    SceneDraft draft_;
};

} // namespace

Document importCollada(const SourceFile& file, Warnings& warnings, const ShareReport& report) {
    return buildDocument(ColladaReader(file, warnings).read(report), warnings);
}

} // namespace inbetween
