#pragma once

#include "core/io/import/model_textures.h"
#include "core/io/import/scene_draft.h"
#include "core/io/usd/exchange.h"

namespace inbetween {

/// What the USD program has read, and the scene that is being made of it.
struct UsdSource {
    UsdExchange exchange;
    ModelPictures pictures;
    Warnings* warnings;
    SceneDraft draft{};

    double timeOf(double frame) const { return frame / exchange.scene.at("fps").get<double>(); }

    /// Numbers over time, with a column for each time.
    struct Samples {
        std::vector<double> times;
        Eigen::MatrixXf values;
    };
    Samples samplesOf(const Json& sampled) const;
    /// Adds a track to the clip if the values change. It leaves out keys that hold a value in between two others.
    void addTrack(DraftTrack track, const std::vector<double>& times, const Eigen::MatrixXf& values,
                  Interpolation interpolation = Interpolation::Linear);
};

// Each adds what it reads to the draft.
void readUsdMaterials(UsdSource& source);
void readUsdWorld(UsdSource& source);
void readUsdOptics(UsdSource& source, const Json& described, std::size_t node);

/// Makes each mesh once, so that instances share theirs.
class UsdGeometryReader {
public:
    explicit UsdGeometryReader(UsdSource& source) : source_(&source) {}

    /// `places` gives the draft's node for each described one.
    void read(const Json& described, std::size_t index, std::span<const std::size_t> places);

private:
    /// Points may be dropped or split as a mesh is made, so it keeps the one that each came from.
    struct Made {
        Shared<Mesh> mesh;
        std::vector<Index> sources;
        std::size_t sourceCount;
    };

    Mesh barePolygons(const Json& described) const;
    Made made(const Json& described, Mesh mesh, bool isSmooth) const;
    const Made& madeOnce(const Json& sample, bool isSmooth);
    Shared<Mesh> riggedMesh(const Json& described) const;
    Settings cacheOf(const Json& described);

    UsdSource* source_;
    std::map<std::size_t, Made> made_;
};

} // namespace inbetween
