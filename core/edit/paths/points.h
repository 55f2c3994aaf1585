#pragma once

#include "core/edit/context.h"
#include "core/features/framework/handles.h"

namespace inbetween {

// The points that shape an object, such as a path's. Each is named by the channel that holds it.

using Points = std::vector<Channel>;

struct ControlPoint {
    Channel channel;
    Vec3 place; ///< In the world.
    /// For a handle, the point that it belongs to and goes with.
    std::optional<Channel> owner{};
    Vec3 ownerPlace = Vec3::Zero();

    /// For a deformer's, what the channel is to hold when it is dragged to a place in the object's own space.
    std::function<Vec4(const Vec3&)> valueAt{};
    Vec3 normal = Vec3::Zero(); ///< As a Knob's, in the object's own space.
    bool isDial = false;        ///< It sets one number, and is only dragged alone.
};

/// Points come before their handles. None for an object that is not shaped by points.
std::vector<ControlPoint> controlPointsOf(const Document& document, const Request& request, ObjectId object);

/// The lines that a deformer draws between its handles, in the world.
Wires wiresOf(const Document& document, const Request& request, ObjectId object, FeatureId feature);

std::set<Channel> pointChannelsOf(const Document& document, ObjectId object);

/// Takes points of one object through a map of the world. A handle that is in line with its opposite stays so, unless
/// `breaks`.
void movePoints(Document& document, const EditContext& context, std::span<const Channel> points, const Affine& map,
                bool breaks = false);

/// Turns points about an axis of the world, with their facings. A lone point that has no handles is given a facing.
void turnPoints(Document& document, const EditContext& context, std::span<const Channel> points, const Vec3& centre,
                const Quat& turn);

/// Gives a point of a path a facing: a rotation in the world, or else the way that the path runs there.
void setFacing(Document& document, const EditContext& context, const Channel& point,
               const std::optional<Quat>& rotation = {});

/// Keys points as they are now, with their handles and facings, and what else of their feature was changed and not
/// keyed.
void keyPoints(Document& document, const EditContext& context, std::span<const Channel> points);

/// With their keys. A handle goes back to following its neighbours.
void deletePoints(Document& document, std::span<const Channel> points);

/// Takes the elements of these points out of one of their feature's lists.
void clearElements(Document& document, std::span<const Channel> points, const std::string& property);

/// Changes an element of a list of vectors as the artist does, or adds it if it is absent.
void setElement(Document& document, const EditContext& context, const Channel& channel, const Vec3& value);

} // namespace inbetween
