#pragma once

#include "core/io/import/scene_draft.h"

#include <pugixml.hpp>

namespace inbetween {

/// A COLLADA file's elements, by id.
using ColladaIds = std::map<std::string, pugi::xml_node, std::less<>>;

/// The element that an address such as "#Cube" names, or none.
pugi::xml_node elementAt(const ColladaIds& ids, std::string_view address);

/// Those of a name, or all for none, however deep and in the file's order.
std::vector<pugi::xml_node> elementsUnder(pugi::xml_node top, const char* name);

/// The numbers in an element's text.
std::vector<double> numbersIn(pugi::xml_node element);

/// For each animated element, the curves of its numbers, by their places in its text.
using ColladaCurves = std::map<pugi::xml_node, std::map<std::size_t, Curve>>;

struct ColladaClip {
    std::string name;
    std::optional<std::pair<double, double>> span{};
    ColladaCurves curves{};
};

/// A file that names no clips is one timeline. Throws an Error if a sampler's lists do not fit together.
std::vector<ColladaClip> readColladaClips(pugi::xml_node root, const ColladaIds& ids, Warnings& warnings);

} // namespace inbetween
