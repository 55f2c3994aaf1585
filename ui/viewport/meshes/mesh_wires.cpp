#include "ui/viewport/meshes/mesh_wires.h"

#include "core/geometry/half_edges.h"
#include "core/math/affine.h"
#include "ui/session/display.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

/// More parts than this would only be a haze, unless they are being edited.
constexpr std::size_t mostSeenThrough = 20'000;

std::vector<Vec3> nudgedPoints(const PlacedObject& object, const View& view) {
    std::vector<Vec3> points = object.cage()->points.copy();
    transformPoints(points, view.nudge() * object.world);
    return points;
}

/// Faintly in the overlay too, for what a smooth surface swallows.
void addSeenThrough(Drawing& drawing, const View& view, Stroke stroke, float opacity) {
    drawing.inScene.push_back(stroke);
    if (opacity > 0) {
        stroke.ink.w() *= opacity;
        addProjected(drawing.overlay, view, stroke);
    }
}

} // namespace

void MeshWires::draw(Drawing& drawing, const View& view) {
    const ObjectIds& selection = session_->selection();
    for (const PlacedObject& object : session_->frame().objects) {
        if (!object.cage() || !options_->shows(object)) {
            continue;
        }
        const MeshWork& work = session_->focus().work;
        if (object.showsCage || work.edits(object.id) ||
            (work.paints(object.id) && object.cage()->faceCount() < mostSeenThrough)) {
            drawCage(drawing, view, object);
        }
        if (options_->checkMesh && std::ranges::find(selection, object.id) != selection.end()) {
            drawFaults(drawing, view, object);
        }
        if (work.edits(object.id)) {
            drawChosen(drawing, view, object);
        }
    }
    edges_.sweep();
    faults_.sweep();
    kept_.sweep();
}

void MeshWires::drawCage(Drawing& drawing, const View& view, const PlacedObject& object) {
    const Mesh& cage = *object.cage();
    const std::vector<Vec3> points = nudgedPoints(object, view);
    const std::vector<Edge>& edges = edges_.get(cage.triangles.revision(), [&] { return edgesOf(cage); });
    const bool floats = object.cage() != object.mesh();
    const bool edited = session_->focus().work.edits(object.id);
    const float through = floats && edited && edges.size() < mostSeenThrough ? 0.2F : 0;
    const Vec4 ink = floats || drawing.xray || drawing.wireframe ? inkOf(theme::focus.lighter(140), 0.9F)
                                                                 : inkOf(theme::well, edited ? 0.8F : 0.4F);
    for (const Edge edge : edges) {
        const bool creased = sharpnessOf(cage, edge) > 0;
        addSeenThrough(
            drawing, view,
            line(points[edge.low], points[edge.high], creased ? inkOf(theme::driven) : ink, creased ? 2.5F : 1),
            through);
    }
    if (edited && session_->focus().parts->kind == PartKind::Vertex) {
        std::ranges::for_each(points, [&](const Vec3& point) {
            addSeenThrough(drawing, view, line(point, point, ink, points.size() > 1000 ? 3 : 5), through);
        });
    }
}

void MeshWires::drawChosen(Drawing& drawing, const View& view, const PlacedObject& object) {
    const MeshSelection& parts = *session_->focus().parts;
    std::vector<Vec3> points = nudgedPoints(object, view);
    transformPoints(points, view.nudge());
    const float through = parts.edges.size() < mostSeenThrough ? 0.3F : 0;
    if (const Spread& spread = options_->spread; spread.falloff != Falloff::None && !parts.points.empty()) {
        // During a drag the weights stay those of the mesh that it began with.
        const Shared<Mesh> stored = storedMeshOf(session_->history().document().object(object.id));
        const bool began = stored && stored->triangles == object.cage()->triangles && session_->inGesture();
        const Shared<Mesh>& weighed = began ? stored : object.cage();
        const auto weights = kept_.get(Fingerprint()
                                           .add('w')
                                           .add(weighed.revision())
                                           .add(session_->focus().parts.revision())
                                           .add(spread.falloff)
                                           .add(spread.radius)
                                           .add(object.world),
                                       [&] { return spreadWeights(*weighed, object.world, parts.points, spread); });
        for (std::size_t point = 0; point < points.size(); ++point) {
            if (const float weight = (*weights)[point]; weight > 0) {
                drawing.inScene.push_back(
                    line(points[point], points[point], inkOf(toDisplayColour({heatColour(weight)})), 7));
            }
        }
    }
    for (const Edge edge : parts.edges) {
        addSeenThrough(drawing, view, line(points[edge.low], points[edge.high], inkOf(theme::selection), 2), through);
    }
    for (const Index point : parts.kind == PartKind::Vertex ? std::span(parts.points) : std::span<const Index>()) {
        addSeenThrough(drawing, view, line(points[point], points[point], inkOf(theme::selection), 7), through);
    }
    tintFaces(drawing, view, object, parts.faces, theme::selection);
}

void MeshWires::tintFaces(Drawing& drawing, const View& view, const PlacedObject& object, std::span<const Index> faces,
                          const QColor& colour) {
    if (faces.empty()) {
        return;
    }
    const auto triangles =
        kept_.get(Fingerprint().add('t').add(object.cage()->triangles.revision()).addAll(faces), [&] {
            std::vector<Triangle> own;
            std::ranges::copy_if(object.cage()->triangles, std::back_inserter(own), [&](const Triangle& triangle) {
                return std::ranges::binary_search(faces, triangle.face);
            });
            return Buffer(std::move(own));
        });
    const auto patch = kept_.get(Fingerprint().add('p').add(triangles->revision()).add(object.cage().revision()), [&] {
        Mesh mesh = *object.cage();
        mesh.triangles = *triangles;
        mesh.colours = {};
        return Shared(std::move(mesh));
    });
    drawing.extras.push_back({.world = view.nudge() * object.world, .geometry = *patch, .bounds = object.bounds});
    drawing.meshes.push_back(
        {.object = &drawing.extras.back(), .ghost = (Vec4() << fromDisplayColour(colour).rgb, 0.45F).finished()});
}

const MeshFaults& MeshWires::faultsOf(const Mesh& mesh) {
    return faults_.get(mesh.triangles.revision(), [&] { return checkMesh(mesh); });
}

void MeshWires::drawFaults(Drawing& drawing, const View& view, const PlacedObject& object) {
    const MeshFaults& faults = faultsOf(*object.cage());
    const std::vector<Vec3> points = nudgedPoints(object, view);
    for (const Edge edge : faults.boundaries) {
        addSeenThrough(drawing, view, line(points[edge.low], points[edge.high], inkOf(theme::animated), 3), 0.35F);
    }
    for (const Edge edge : faults.nonManifoldEdges) {
        addSeenThrough(drawing, view, line(points[edge.low], points[edge.high], inkOf(theme::focus), 4), 0.5F);
    }
    for (const Index point : faults.nonManifoldPoints) {
        addSeenThrough(drawing, view, line(points[point], points[point], inkOf(theme::focus), 10), 0.5F);
    }
    tintFaces(drawing, view, object, faults.flippedFaces, theme::warning);
}

QString MeshWires::report() {
    std::array<std::size_t, 3> counts{};
    bool any = false;
    for (const ObjectId id : session_->selection()) {
        if (const PlacedObject* object = session_->frame().find(id); object && object->cage()) {
            const MeshFaults& faults = faultsOf(*object->cage());
            counts = {counts[0] + faults.boundaries.size(),
                      counts[1] + faults.nonManifoldEdges.size() + faults.nonManifoldPoints.size(),
                      counts[2] + faults.flippedFaces.size()};
            any = true;
        }
    }
    if (counts == std::array<std::size_t, 3>{}) {
        return any ? uiText("Closed, manifold and facing outward") : uiText("Select a mesh to check it");
    }
    return uiText("%1 (green), %2 (blue), %3 (red)", uiCount("%1 boundary edge", "%1 boundary edges", counts[0]),
                  uiCount("%1 non-manifold place", "%1 non-manifold places", counts[1]),
                  uiCount("%1 flipped face", "%1 flipped faces", counts[2]));
}

} // namespace inbetween
