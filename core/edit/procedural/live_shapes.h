#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"

namespace inbetween {

/// One way to add a live shape. It takes what it needs from the selection, and makes what is missing where it can.
struct ShapeRecipe {
    std::string_view id; ///< Its group, a dot and its own name.
    std::string_view label;
    ObjectId (*add)(Document& document, const EditContext& context, const ObjectIds& selected);
};

std::span<const ShapeRecipe> shapeRecipes();

/// Throws an Error if there is no such recipe.
ObjectId addShape(Document& document, const EditContext& context, std::string_view recipe,
                  const ObjectIds& selected = {});

/// Replaces a live path by one that is drawn through the same points.
void makeDrawn(Document& document, const EditContext& context, ObjectId path);

} // namespace inbetween
