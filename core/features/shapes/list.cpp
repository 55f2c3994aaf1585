#include "core/features/framework/entry.h"
#include "core/features/shapes/cached_shape.h"
#include "core/features/shapes/card.h"
#include "core/features/shapes/cloud_surface.h"
#include "core/features/shapes/coons_patch.h"
#include "core/features/shapes/depth_surface.h"
#include "core/features/shapes/extrusion.h"
#include "core/features/shapes/image_morph.h"
#include "core/features/shapes/koch_curve.h"
#include "core/features/shapes/lathe.h"
#include "core/features/shapes/lettering.h"
#include "core/features/shapes/metaballs.h"
#include "core/features/shapes/outline_morph.h"
#include "core/features/shapes/patch.h"
#include "core/features/shapes/plant.h"
#include "core/features/shapes/relief.h"
#include "core/features/shapes/scatter.h"
#include "core/features/shapes/shape_morph.h"
#include "core/features/shapes/sierpinski.h"
#include "core/features/shapes/solid.h"
#include "core/features/shapes/sweep.h"
#include "core/features/shapes/terrain.h"
#include "core/features/shapes/voxels.h"

namespace inbetween {

std::vector<FeatureType> liveShapeTypes() {
    return {entry<Sweep>(),        entry<Lathe>(),       entry<Extrusion>(),  entry<Patch>(),
            entry<CoonsPatch>(),   entry<Metaballs>(),   entry<Voxels>(),     entry<CloudSurface>(),
            entry<Relief>(),       entry<Solid>(),       entry<Terrain>(),    entry<KochCurve>(),
            entry<Sierpinski>(),   entry<Plant>(),       entry<Scatter>(),    entry<ShapeMorph>(),
            entry<OutlineMorph>(), entry<Card>(),        entry<ImageMorph>(), entry<Lettering>(),
            entry<CachedShape>(),  entry<DepthSurface>()};
}

} // namespace inbetween
