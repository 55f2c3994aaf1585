#include <core/inbetween.h>

#include <iostream>

int main(int count, char** arguments) try {
    const inbetween::Project project(count > 1 ? arguments[1] : "shot.inb");
    const double seconds = project.range()[0] / project.fps();
    for (const inbetween::ObjectPose& object : project.pose(seconds)) {
        std::cout << object.name << " starts at a height of " << object.world[13] << " m\n";
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
