#include "core/features/framework/geometry.h"

#include "core/base/parallel.h"
#include "core/math/affine.h"
#include "core/procedural/assembly.h"

namespace inbetween {

const Shared<Mesh>& Geometry::realised() const {
    return *match([](const Shared<Mesh>& mesh) { return &mesh; },
                  [](const Shared<ParticleCloud>& cloud) {
                      return &cloud->realised.get(
                          [&] { return Shared(Mesh{.points = cloud->points, .colours = cloud->colours}); });
                  },
                  [](const Shared<Strands>& strands) {
                      return &strands->realised.get([&] { return Shared(Mesh{.points = strands->points}); });
                  },
                  [](const Shared<Volume>&) {
                      static const Shared<Mesh> nothing{Mesh()};
                      return &nothing;
                  },
                  [](const Shared<InstancedMesh>& instances) {
                      return &instances->realised.get([&] {
                          Shared<Mesh> made;
                          isolated([&] { made = Shared(repeated(*instances->prototype, instances->placings)); });
                          return made;
                      });
                  });
}

std::size_t Geometry::pointCount() const {
    return match([](const Shared<Mesh>& mesh) { return mesh ? mesh->points.size() : 0; },
                 [](const Shared<ParticleCloud>& cloud) { return cloud->points.size(); },
                 [](const Shared<Strands>& strands) { return strands->points.size(); },
                 [](const Shared<Volume>&) { return std::size_t{0}; },
                 [](const Shared<InstancedMesh>& own) { return own->placings.size() * own->prototype->points.size(); });
}

Box Geometry::bounds() const {
    return match([](const Shared<Mesh>& mesh) { return mesh ? boundsOf(mesh->points.span()) : Box(); },
                 [](const Shared<ParticleCloud>& cloud) { return boundsOf(cloud->points.span()); },
                 [](const Shared<Strands>& strands) { return boundsOf(strands->points.span()); },
                 [](const Shared<Volume>& volume) {
                     return transformed(Box(Vec3::Zero(), (volume->grid.counts + 1).cast<float>()), volume->toOwn);
                 },
                 [](const Shared<InstancedMesh>& instances) {
                     Box box;
                     for (const Affine& placing : instances->placings) {
                         for (const Vec3& point : instances->prototype->points) {
                             box.extend(Vec3(placing * point));
                         }
                     }
                     return box;
                 });
}

} // namespace inbetween
