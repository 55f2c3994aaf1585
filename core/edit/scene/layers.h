#pragma once

#include "core/edit/context.h"
#include "core/features/framework/layer_settings.h"

namespace inbetween {

/// Puts an empty layer on top of a clip's others.
ObjectId addLayer(Document& document, ClipId clip, LayerMode mode);
void deleteLayer(Document& document, ClipId clip, ObjectId layer);

/// Moves a layer up by some places, or down. Layers lie in the order of their ids, so it gives the one that it has now.
ObjectId moveLayer(Document& document, ClipId clip, ObjectId layer, int places);

/// Keys what the context's layer adds into the one under it, and deletes it. Gives that one, which is null for the
/// base.
ObjectId mergeLayerDown(Document& document, const EditContext& context);

/// The same for all layers that are not muted, into the base.
void flattenLayers(Document& document, const EditContext& context);

} // namespace inbetween
