#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"
#include "core/face/face_shapes.h"

namespace inbetween {

/// One expression of a face. Several meshes, such as a head and its teeth, may each have a shape for it.
struct FaceDial {
    std::string name;
    FaceShape shape;
    std::vector<Channel> channels;

    bool operator==(const FaceDial&) const = default;
};

/// All that makes the expressions of one character or head.
struct Face {
    /// That of the character that an object belongs to; or else the parts that lie with it.
    Face(const Document& document, const Request& request, ObjectId object);

    ObjectIds parts;             ///< All objects that may be part of it.
    ObjectIds meshes;            ///< Those with blend shapes.
    std::vector<FaceDial> dials; ///< A shape that a driver sets has none.
    ObjectId jaw{};              ///< What turns to open the mouth, if anything does.
    ObjectId head{};             ///< Its joint, if it has one.
    ObjectId gaze{};             ///< What its eyes look at, once they are set up.
    Vec3 left = Vec3::UnitX();   ///< In the world, at rest.

    bool isEmpty() const { return dials.empty() && !jaw; }
    /// What stands for it where a sound names its speaker.
    ObjectId speaker() const;
    /// The part of a pad's square in which it does something. Once the eyes are set up, their pad moves the gaze.
    Eigen::AlignedBox2f reachOf(const FacePad& pad) const;
    /// From -1 to 1 along each axis.
    Vec2 padAt(const Document& document, const Request& request, const FacePad& pad) const;
    void setPad(Document& document, const EditContext& context, const FacePad& pad, const Vec2& place) const;
    /// Where its eyes look and how far its lids are shut, under names that hold for any face. It needs a gaze.
    Weights gazeAt(const Document& document, const Request& request) const;
    /// Takes a weight for each of those names.
    void setGaze(Document& document, const EditContext& context, const Weights& weights) const;

private:
    bool has(std::span<const FaceShape> shapes) const;
};

void setDial(Document& document, const EditContext& context, const FaceDial& dial, float value);

/// The face of an object; or, if that has none, the scene's only one. Throws an Error if there is no such.
Face chosenFace(const Document& document, const Request& request, ObjectId object);

} // namespace inbetween
