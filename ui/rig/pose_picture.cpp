#include "ui/rig/pose_picture.h"

#include "core/evaluate/evaluator.h"
#include "core/features/deformers/skin.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {
namespace {

/// A triangle, or a bone with its last two corners the same, in the viewer's axes.
struct Facet {
    std::array<Vec3, 3> corners;
    float depth() const { return corners[0].z() + corners[1].z() + corners[2].z(); }
};

std::vector<Facet> facetsOf(const Document& document, const Frame& frame, const Character& character,
                            const Quat& toViewer) {
    std::vector<Facet> facets;
    for (const PlacedObject& object : frame.objects) {
        const bool belongs =
            object.cage() &&
            (document.object(object.id).find<Skin>() || isWithin(document, object.id, character.joints.front())) &&
            rootJointOf(document, object.id) == character.joints.front();
        const Affine place = toViewer * object.world;
        for (const auto& [corners, face] : belongs&& object.visible ? object.cage()->triangles : Buffer<Triangle>()) {
            facets.push_back({{place * object.cage()->pointAt(corners[0]), place * object.cage()->pointAt(corners[1]),
                               place * object.cage()->pointAt(corners[2])}});
        }
    }
    const bool bare = facets.empty();
    for (std::size_t joint = 0; bare && joint < character.joints.size(); ++joint) {
        const Vec3 end = toViewer * frame.find(character.joints[joint])->pivot;
        facets.push_back({{toViewer * frame.find(character.joints[character.shape[joint].parent])->pivot, end, end}});
    }
    std::ranges::sort(facets, {}, &Facet::depth);
    return facets;
}

} // namespace

QImage characterPicture(const Document& document, const Request& request, const Character& character, int side) {
    const Frame frame = Evaluator().evaluate(document, request);
    const Mat3 heading = stanceOf(character, frame.find(character.joints[character.anatomy.hips])->world).linear();
    const Vec3 toEye = heading * (character.anatomy.forward() + 0.7F * character.anatomy.left + 0.2F * Vec3::UnitY());
    const std::vector<Facet> facets = facetsOf(document, frame, character, lookRotation(-toEye).conjugate());
    Box box;
    std::ranges::for_each(facets, [&](const Facet& facet) {
        box.extend(facet.corners[0]).extend(facet.corners[1]).extend(facet.corners[2]);
    });
    const float scale = 0.9F * static_cast<float>(side) / std::max(box.sizes().head<2>().maxCoeff(), 1e-9F);

    QImage picture(side, side, QImage::Format_RGB32);
    picture.fill(theme::sky);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [corners] : facets) {
        const Vec3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
        const QColor colour = theme::text.darker(
            normal.isZero() ? 100 : static_cast<int>(230 - 130 * std::abs(normal.dot(Vec3(-0.36F, 0.48F, 0.8F)))));
        QPolygonF outline;
        std::ranges::for_each(corners, [&](const Vec3& corner) {
            outline << QPointF(side / 2.0 + scale * (corner - box.center()).x(),
                               side / 2.0 - scale * (corner - box.center()).y());
        });
        painter.setPen(QPen(colour, corners[1] == corners[2] ? 3 : 0.8));
        painter.setBrush(colour);
        painter.drawPolygon(outline);
    }
    return picture;
}

QPixmap posePicture(Document document, const EditContext& context, ObjectId character, const PartPoses& pose,
                    int side) {
    const Character own(document, context.request(), character);
    document.overrides = {};
    document.clip(context.clip) = {context.clip};
    applyPose(document, {context.clip}, pose);
    return QPixmap::fromImage(characterPicture(document, {context.clip}, own, side));
}

} // namespace inbetween
