#pragma once

#include "core/document/settings.h"

namespace inbetween {

// What the artist keeps by name for a character. Each is held by its root joint, so that it is copied along.

struct SelectionSet {
    std::string name{};
    ObjectList members{};

    static Schema describe() {
        return schema<SelectionSet>(
            "selectionSet", "Selection set",
            {property<&SelectionSet::name>("name", "Called", "Its name").unlisted(),
             property<&SelectionSet::members>("members", "Members", "What it selects").unlisted()});
    }
};

struct SavedPose {
    std::string name{};
    ObjectList parts{};
    Buffer<Affine> matrices{}; ///< Of each part's transform.
    Vectors dials{};           ///< In projects of format 1: each part's foot roll and IK blend, under its place.
    Weights settings{};        ///< The parts' posed numbers, each named by its feature and its property.
    ObjectList settingOwners{};
    Weights shapes{};         ///< Of blend shapes.
    ObjectList shapeOwners{}; ///< The mesh of each.

    static Schema describe() {
        using P = SavedPose;
        return schema<P>("pose", "Pose",
                         {property<&P::name>("name", "Called", "Its name").unlisted(),
                          property<&P::parts>("parts", "Parts", "What it poses").unlisted(),
                          property<&P::matrices>("matrices", "Transforms", "Of each part").unlisted(),
                          property<&P::dials>("dials", "Dials", "Of each part").unlisted().unkeyed(),
                          property<&P::settings>("settings", "Settings", "Other posed numbers").unlisted().unkeyed(),
                          property<&P::settingOwners>("settingOwners", "Owners", "Of each setting").unlisted(),
                          property<&P::shapes>("shapes", "Shapes", "The weights of blend shapes").unlisted().unkeyed(),
                          property<&P::shapeOwners>("shapeOwners", "Meshes", "Of each weight").unlisted()});
    }
};

} // namespace inbetween
