#include "core/base/text.h"
#include "core/io/usd/import_source.h"
#include "core/io/usd/usd.h"

#include <Eigen/SVD>

namespace inbetween {
namespace {

/// Makes a node pass through these places.
void keyPlaces(UsdSource& source, std::size_t node, const std::vector<double>& times, std::span<const Trs> places) {
    Eigen::MatrixXf numbers(10, places.size());
    for (int column = 0; const Trs& place : places) {
        const bool flips = column > 0 && place.rotation.coeffs().dot(numbers.col(column - 1).segment<4>(3)) < 0;
        numbers.col(column++) << place.translation, (flips ? -1 : 1) * place.rotation.coeffs(), place.scale;
    }
    source.draft.nodes[node].place(places.front());
    source.addTrack({node, "position", 0, {}}, times, numbers.topRows(3));
    source.addTrack({node, "quaternion", 0, {}}, times, numbers.middleRows(3, 4));
    source.addTrack({node, "scale", 0, {}}, times, numbers.bottomRows(3));
}

/// Any matrix is a turn, a stretch and another turn. Gives the last two as one place, and the first as another.
std::array<Trs, 2> splitShear(const Affine& matrix) {
    const Eigen::JacobiSVD<Mat3> parts(matrix.linear(), Eigen::ComputeFullU | Eigen::ComputeFullV);
    std::array turns{parts.matrixU(), parts.matrixV()};
    Vec3 stretch = parts.singularValues();
    for (Mat3& turn : turns) {
        if (turn.determinant() < 0) {
            turn.col(2) *= -1;
            stretch.z() *= -1;
        }
    }
    return {Trs{matrix.translation(), Quat(turns[0]), stretch}, Trs{.rotation = Quat(turns[1].transpose())}};
}

/// Gives the new node. Shear that changes takes a second node above it.
std::size_t addPlacedNode(UsdSource& source, const Json& described, std::optional<std::size_t> parent) {
    std::vector<DraftNode>& nodes = source.draft.nodes;
    const auto [times, numbers] = source.samplesOf(described.at("matrix"));
    std::vector<Affine> matrices;
    std::ranges::transform(numbers.colwise(), std::back_inserter(matrices),
                           [](const auto& column) { return Affine(Mat4(column.data())); });
    const bool shears = !std::ranges::all_of(matrices, isTrs);
    const std::string name = described.at("name");
    std::vector<Trs> places;
    if (shears && matrices.size() > 1) {
        std::vector<Trs> outer;
        for (const Affine& matrix : matrices) {
            const auto [stretched, turned] = splitShear(matrix);
            outer.push_back(stretched);
            places.push_back(turned);
        }
        nodes.push_back({name + " shear", std::exchange(parent, nodes.size())});
        keyPlaces(source, nodes.size() - 1, times, outer);
    } else {
        std::ranges::transform(matrices, std::back_inserter(places), decompose);
    }
    nodes.push_back({.name = name, .parent = parent, .joint = described.value("joint", false)});
    keyPlaces(source, nodes.size() - 1, times, places);
    if (shears && matrices.size() == 1) {
        nodes.back().offset = matrices.front() * safeInverse(compose(places.front()));
    }
    if (described.contains("visible")) {
        const UsdSource::Samples visible = source.samplesOf(described.at("visible"));
        nodes.back().transform.visible = visible.values(0, 0) > 0;
        source.addTrack({nodes.size() - 1, "visible", 0, {}}, visible.times, visible.values, Interpolation::Step);
    }
    return nodes.size() - 1;
}

void noteWhatUsdLeft(const Json& notes, Warnings& warnings) {
    const std::map<std::string, const char*> sentences{
        {"type", translatable("Prims of the type %1 were left out.")},
        {"shader", translatable("%1 has no UsdPreviewSurface, so it is plain.")},
        {"input", translatable("An input of %1 comes from a shader that is not a texture, and was left out.")},
        {"corners", translatable("The sharp corners of %1 were left out.")},
        {"shift", translatable("The lens shift of %1 was left out.")},
        {"damaged", translatable("%1 was left out, since its arrays do not fit together.")},
        {"composition", translatable("OpenUSD says: %1")}};
    for (const Json& note : notes) {
        const std::string subject = note.at(1);
        warnOnce(warnings, sentences.at(note.at(0)), note.at(0) == "composition" ? subject : inQuotes(subject));
    }
}

} // namespace

UsdSource::Samples UsdSource::samplesOf(const Json& sampled) const {
    Samples samples{exchange.take<double>(sampled, "frames"), {}};
    std::ranges::for_each(samples.times, [this](double& time) { time = timeOf(time); });
    const std::vector<float> numbers = exchange.take<float>(sampled, "values");
    const Eigen::Index count = std::ssize(samples.times);
    samples.values = Eigen::MatrixXf::Map(numbers.data(), std::ssize(numbers) / count, count);
    if (!samples.values.allFinite()) {
        throw Error("A key is not a finite number.");
    }
    return samples;
}

void UsdSource::addTrack(DraftTrack track, const std::vector<double>& times, const Eigen::MatrixXf& values,
                         Interpolation interpolation) {
    // Decomposing a matrix leaves noise of this size in parts that do not change.
    const float noise = 1e-6F * values.cwiseAbs().maxCoeff();
    const auto isSame = [&](Eigen::Index one, Eigen::Index other) {
        return (values.col(one) - values.col(other)).cwiseAbs().maxCoeff() <= noise;
    };
    const Eigen::Index count = values.cols();
    bool changes = false;
    for (Eigen::Index key = 0, kept = 0; key < count; ++key) {
        changes = changes || !isSame(key, 0);
        if (key == 0 || key + 1 == count || !isSame(key, kept) || !isSame(key + 1, kept)) {
            appendKeys(track.track, {values.col(key).data(), static_cast<std::size_t>(values.rows())},
                       Key{.time = times[key], .interpolation = interpolation});
            kept = key;
        }
    }
    if (changes) {
        draft.clips.front().tracks.push_back(std::move(track));
    }
}

Document importUsd(const SourceFile& file, Warnings& warnings, const ShareReport& report) {
    UsdSource source{readWithOpenUsd(file.path, [&](double share) { report(0.7 * share); }),
                     {file.path.parent_path(), warnings},
                     &warnings};
    const Json& scene = source.exchange.scene;
    SceneDraft& draft = source.draft;
    noteWhatUsdLeft(scene.at("notes"), warnings);
    draft.rate = Rate::near(scene.at("rate"));
    draft.clips = {{scene.value("clip", nameAsUtf8(file.path.stem().string(), warnings))}};
    if (scene.contains("first")) {
        draft.clips.front().span = {source.timeOf(scene.at("first")), source.timeOf(scene.at("last"))};
    }
    if (scene.contains("size")) {
        draft.frameSize = {scene.at("size").at(0).get<int>(), scene.at("size").at(1).get<int>()};
    }
    readUsdMaterials(source);
    readUsdWorld(source);
    const Json& nodes = scene.at("nodes");
    std::vector<std::size_t> places;
    for (const Json& node : nodes) {
        const Json& parent = node.at("parent");
        places.push_back(addPlacedNode(
            source, node, parent.is_null() ? std::nullopt : std::optional(places.at(parent.get<std::size_t>()))));
    }
    UsdGeometryReader geometry(source);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        report(0.7 + 0.3 * static_cast<double>(index) / static_cast<double>(nodes.size()));
        geometry.read(nodes[index], places[index], places);
        readUsdOptics(source, nodes[index], places[index]);
    }
    return buildDocument(std::move(draft), warnings);
}

} // namespace inbetween
