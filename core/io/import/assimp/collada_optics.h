#pragma once

#include "core/io/import/scene_draft.h"

#include <pugixml.hpp>

namespace inbetween {

/// An element whose keys move a camera or a light, and how its number becomes ours.
struct ColladaOptic {
    pugi::xml_node element;
    std::string property;
    std::function<double(double)> convert;
};

/// `metres` is the file's unit. Gives the element of the lens, if it has one.
ColladaOptic readColladaCamera(pugi::xml_node camera, double metres, DraftNode& node);

void readColladaLight(pugi::xml_node light, double metres, DraftNode& node, Warnings& warnings);

} // namespace inbetween
