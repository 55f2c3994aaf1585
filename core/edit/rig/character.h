#pragma once

#include "core/document/hierarchy.h"
#include "core/evaluate/request.h"
#include "core/features/rig/body_role.h"
#include "core/features/rig/ik.h"
#include "core/rigging/anatomy.h"

namespace inbetween {

/// One IK or spline IK feature, on the top of its chain. In a control rig, that is a chain of FK controls.
struct IkChain {
    ObjectId top;
    FeatureId feature;

    Channel channel(std::string property) const { return {top, feature, std::move(property)}; }
    const Settings& settings(const Document& document) const { return document.object(top).feature(feature)->settings; }

    /// From the top down. Empty if its end is not under its top.
    ObjectIds joints(const Document& document) const;
    bool operator==(const IkChain&) const = default;
};

/// The chains that any of these objects is a joint, the target, the pole or the path of.
std::vector<IkChain> chainsAmong(const Document& document, std::span<const ObjectId> objects);

/// From one object down to another. Empty if that is not under it.
ObjectIds lineBetween(const Document& document, ObjectId top, ObjectId end);

/// What eyes look at stands for one of them, and any other object for itself.
ObjectId partStandingFor(const Document& document, ObjectId object);

/// The root joint of the skeleton that an object is part of, controls, is skinned to or holds. Null if there is none.
ObjectId rootJointOf(const Document& document, ObjectId object);

/// The root of the only skeleton that a mesh is skinned to, or else of the only one. Null if there is no such.
ObjectId onlyCharacter(const Document& document);

/// The root of the skeleton with most joints. Throws an Error if there is none.
ObjectId largestSkeleton(const Document& document);

/// The control that poses a joint, or else the object itself.
ObjectId posingObjectOf(const Document& document, ObjectId object);

Request atRest(Request request);

/// A skeleton with its controls, as it is at rest.
struct Character {
    /// Throws an Error if the object belongs to no skeleton.
    Character(const Document& document, const Request& request, ObjectId object);

    ObjectIds joints;         ///< The root first, and parents before their children.
    std::vector<Affine> rest; ///< In the world.
    std::vector<RestJoint> shape;
    Anatomy anatomy;
    std::vector<IkChain> chains;
    ObjectIds controls;                     ///< Those of its rig, and any other targets and poles.
    std::map<ControlRole, ObjectId> rig;    ///< Empty for a character that has no control rig.
    ObjectIds shaped;                       ///< The meshes with blend shapes that are skinned to it or hang from it.
    ObjectId gaze;                          ///< What its eyes look at, if anything.
    std::map<ObjectId, ObjectId> opposites; ///< Of every joint and control. One that has none is its own.

    /// Null if the rig has none.
    ObjectId controlOf(const Role& role, ControlDuty duty = ControlDuty::Fk) const;
    /// The joints that no control poses, and the controls.
    ObjectIds parts() const;
    /// Those, and then the meshes with blend shapes and the gaze: all that a pose holds.
    ObjectIds posedParts() const;

    /// The limb that ends at a joint, or null.
    const Limb* limbEndingAt(ObjectId joint) const;

    /// Where the middle of a straight limb goes as it bends.
    Vec3 frontOf(ObjectId end) const;

private:
    void findControls(const Document& document);
    void pair(ObjectId one, ObjectId other);

    ObjectIds freeJoints_;
};

/// What must be moved to take a character's body somewhere by one of its joints: that, and the targets and poles.
ObjectIds moversOf(const Document& document, const Character& character, ObjectId joint);

/// Stores a role on a joint, and takes it from any other. The roles of the rest, if they were only guessed, are stored
/// as they are.
void assignRole(Document& document, const Request& request, ObjectId joint, const Role& role);
/// One for each of the character's joints.
void storeRoles(Document& document, const Character& character, std::span<const Role> roles);

} // namespace inbetween
