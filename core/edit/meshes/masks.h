#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Gives a deformer a mask of zeros, unless it has one.
void addMask(Document& document, const EditContext& context, ObjectId object, FeatureId deformer);

/// Of a deformer that has one.
void setMask(Document& document, ObjectId object, FeatureId deformer, std::vector<float> weights);

} // namespace inbetween
