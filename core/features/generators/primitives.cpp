#include "core/features/generators/primitives.h"

#include "core/geometry/primitives.h"

namespace inbetween {
namespace {

template <auto Member, class Owner = typename MemberTraits<decltype(Member)>::Owner>
Property length(std::string_view key, std::string_view label, std::string_view tip) {
    return property<Member, Owner>(key, label, tip).in(Unit::Metres).atLeast(0);
}

template <class T>
Property segmentCount() {
    return property<&T::segments, T>("segments", "Segments", "Faces around the Y axis").between(3, 512);
}

template <class T>
Property divisionCount() {
    return property<&T::divisions>("divisions", "Divisions", "Faces along each edge").between(1, 256);
}

template <class T>
Schema uprightSchema(std::string_view key, std::string_view label) {
    return schema<T>(key, label,
                     {length<&T::radius, T>("radius", "Radius", "Half the width of the base"),
                      length<&T::height, T>("height", "Height", "Size along Y"), segmentCount<T>(),
                      property<&T::rings, T>("rings", "Rings", "Faces from bottom to top").between(1, 512)});
}

} // namespace

Shared<Mesh> Plane::generate() const {
    return Shared(planeMesh(width, depth, divisions));
}

Schema Plane::describe() {
    return schema<Plane>("plane", "Plane",
                         {length<&Plane::width>("width", "Width", "Size along X"),
                          length<&Plane::depth>("depth", "Depth", "Size along Z"), divisionCount<Plane>()});
}

Shared<Mesh> Cube::generate() const {
    return Shared(boxMesh(size, divisions));
}

Schema Cube::describe() {
    return schema<Cube>("cube", "Cube",
                        {length<&Cube::size>("size", "Size", "Length of the edges"), divisionCount<Cube>()});
}

Shared<Mesh> Sphere::generate() const {
    return Shared(sphereMesh(radius, segments, rings));
}

Schema Sphere::describe() {
    return schema<Sphere>("sphere", "Sphere",
                          {length<&Sphere::radius>("radius", "Radius", "From the centre to the surface"),
                           segmentCount<Sphere>(),
                           property<&Sphere::rings>("rings", "Rings", "Faces from pole to pole").between(2, 512)});
}

Shared<Mesh> Cylinder::generate() const {
    return Shared(cylinderMesh(radius, height, segments, rings));
}

Schema Cylinder::describe() {
    return uprightSchema<Cylinder>("cylinder", "Cylinder");
}

Shared<Mesh> Cone::generate() const {
    return Shared(coneMesh(radius, height, segments, rings));
}

Schema Cone::describe() {
    return uprightSchema<Cone>("cone", "Cone");
}

Shared<Mesh> Torus::generate() const {
    return Shared(torusMesh(radius, tubeRadius, segments, sides));
}

Schema Torus::describe() {
    return schema<Torus>("torus", "Torus",
                         {length<&Torus::radius>("radius", "Radius", "From the centre to the middle of the tube"),
                          length<&Torus::tubeRadius>("tubeRadius", "Tube radius", "Half the tube's thickness"),
                          segmentCount<Torus>(),
                          property<&Torus::sides>("sides", "Sides", "Faces around the tube").between(3, 512)});
}

} // namespace inbetween
