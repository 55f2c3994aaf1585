#include "app/commands.h"
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/features/scene/scene.h"
#include "core/inbetween.h"
#include "core/io/formats.h"
#include "ui/window/application.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace inbetween {
namespace {

std::string fileHelp() {
    return translate("A project or a model: %1", listText(extensionsOf()));
}
constexpr const char* clipHelp = "The clip to play; the first by default";

void addFrameOptions(CLI::App& command, RenderOptions& options) {
    command.add_option("file", options.file, fileHelp())->required();
    command
        .add_option("-o,--output", options.pattern, "shot_####.png, .jpg or .exr; still.png; shot.mp4, .webm or .gif")
        ->required();
    command.add_option("--frames", options.frames, "A-B or N; the clip's range by default");
    command.add_option("--size", options.size, "WxH in pixels");
    command.add_option("--samples", options.samples, "Rays per pixel")->check(CLI::Range(1, Output::mostSamples));
    command.add_option("--bounces", options.bounces, "0 is direct light only")
        ->check(CLI::Range(0, Output::mostBounces));
    command.add_option("--method", options.method,
                       "realistic, caustics, draft, clay, classic or toon; the project's by default");
    command.add_option("--seed", options.seed, "Another seed gives other grain");
    command.add_option("--camera", options.camera, "The camera's name");
    CLI::Option* clip = command.add_option("--clip", options.clip, clipHelp);
    command.add_flag("--sequence", options.sequence, "The project's shots, in order. Frames count from 1")
        ->excludes(clip);
    command.add_option("--step", options.step, "Render every Nth frame")->check(CLI::Range(1, 10000));
    command.add_option("--environment", options.environment, "Light the scene by this HDR or EXR panorama");
    command.add_flag("--transparent", options.transparent, "Leave out the background");
    command.add_flag("--no-light-cache", options.noLightCache, "Follow every path to its end");
    command.add_flag("--no-denoise", options.noDenoise, "Keep the grain");
    command.add_flag("--passes", options.passes, "Add albedo, normal, depth, motion and masks to an EXR");
}

void addSubmitCommand(CLI::App& app, SubmitOptions& options) {
    CLI::App& command = *app.add_subcommand("submit", "Render the missing and outdated frames on a Slurm cluster");
    addFrameOptions(command, options.render);
    command.add_option("--sbatch", options.sbatch, "An option for sbatch, as in --sbatch=--partition=render")
        ->allow_extra_args(false);
    command.add_option("--program", options.program, "Inbetween's path on the nodes, if it is not the same as here");
    command.callback([&options] { runSubmit(options); });
}

void addRenderCommand(CLI::App& app, RenderOptions& options) {
    CLI::App& command = *app.add_subcommand("render", "Render frames to pictures or a video");
    addFrameOptions(command, options);
    command.add_flag("--skip-existing", options.skipExisting, "Keep files made from this very shot at these settings");
    command.add_flag("--pictures-only", options.picturesOnly, "Of a video, make only the pictures in its folder");
    command.callback([&options] { runRender(options); });
}

void addConvertCommand(CLI::App& app, ConvertOptions& options) {
    CLI::App& command = *app.add_subcommand("convert", "Write a file in the format that another's extension names");
    command.add_option("in", options.from, fileHelp())->required();
    command
        .add_option("out", options.to,
                    translate("A project (.inb), %1, or a sequence such as shot_####.obj",
                              listText(extensionsOf(&FileFormat::write))))
        ->required();
    command.add_option("--clip", options.clip,
                       "The one clip to export; by default all for glTF and FBX, and the first for others");
    command.add_option("--frames", options.frames, "A-B or N, in place of the clip's range");
    command
        .add_option("--tolerance", options.tolerance, "Millimetres that anything may stray; 0.2 for motion by default")
        ->check(CLI::Range(0.001, 1e6))
        ->take_last();
    command
        .add_option("--surface-tolerance", options.surfaceTolerance,
                    "The same for deforming surfaces; 1/500 of each one's size by default")
        ->check(CLI::Range(0.001, 1e6))
        ->take_last();
    command.add_option("--baked-limit", options.bakedLimit, "Megabytes that baked surfaces may take; 40 by default")
        ->check(CLI::Range(0.001, 2000.0))
        ->take_last();
    command.add_option("--freeze", options.frozen, "An object that keeps its first shape")->allow_extra_args(false);
    command.add_option("--leave-out", options.leftOut, "An object whose mesh is not written")->allow_extra_args(false);
    command.add_option("--subdivision", options.subdivision, "NAME=LEVEL: the highest level for an object")
        ->allow_extra_args(false);
    command.add_option("--for", options.preset, "What an FBX is made for: any, unity, unreal or godot");
    command
        .add_option("--keys", options.keys,
                    "Whether an FBX has the scene's own keys; by default only if it came from FBX")
        ->check(CLI::IsMember({"keep", "bake"}));
    command
        .add_option("--files", options.files,
                    "Whether each clip has a glTF or FBX of its own; by default as the preset has it")
        ->check(CLI::IsMember({"one", "per-clip"}));
    command.add_option("--unit", options.unit,
                       "Of a BVH, OBJ, PLY or STL input: m, dm, cm, mm, in, ft, metres as a number, or guess");
    command.add_option("--up", options.up, "Its axis that points up")->check(CLI::IsMember({"x", "y", "z", "guess"}));
    command.add_flag("--from-zero", options.fromZero, "Cut each clip to its range, and start it at 0 s");
    command.add_flag("--in-place", options.inPlace, "Take characters' steady travel out");
    command.callback([&options] { runConvert(options); });
}

void addEditCommands(CLI::App& app, EditOptions& options) {
    app.add_subcommand("commands", "List every command with its arguments, as JSON")->callback(listCommands);
    app.add_subcommand("features", "List every type of feature with its properties, as JSON")->callback(listFeatures);
    CLI::App& command = *app.add_subcommand("edit", "Run one command on a file, and save the result");
    command.add_option("in", options.from, "A project, anything that can be imported, or the word new")->required();
    command.add_option("out", options.to, "As for convert. It may be the project that was read")->required();
    command.add_option("command", options.command, "Its id, such as object.group")->required();
    command.add_option("arguments", options.arguments, "KEY=VALUE, such as objects=Cube,Sphere");
    command.callback([&options] { runEdit(options); });
}

void addInspectCommand(CLI::App& app, InspectOptions& options) {
    CLI::App& command = *app.add_subcommand("inspect", "Print where every object is, as JSON");
    command.add_option("file", options.file, fileHelp())->required();
    command.add_option("--clip", options.clip, clipHelp);
    CLI::Option* time = command.add_option("--time", options.time, "Seconds; the clip's first frame by default");
    command.add_option("--frames", options.frames, "A-B or N: one sample for each frame")->excludes(time);
    command.add_flag("--vertices", options.vertices, "List each mesh's points, in the world");
    command.add_flag("--keys", options.keys, "List the frames at which each object has any key");
    command.callback([&options] { runInspect(options); });
}

void addBenchCommand(CLI::App& app, BenchOptions& options) {
    CLI::App& command = *app.add_subcommand("bench", "Time the evaluation of each frame, as JSON");
    command.add_option("file", options.file, fileHelp())->required();
    command.add_option("--frames", options.frames, "A-B or N; the clip's range by default");
    command.add_option("--clip", options.clip, clipHelp);
    command.callback([&options] { runBench(options); });
}

int runProgram(int count, char** arguments) {
    CLI::App app("Inbetween, a 3D animation editor. With no sub-command it opens its window.", "inbetween");
    app.set_version_flag("--version", "inbetween " + version());
    app.require_subcommand(0, 1);
    std::string file;
    app.add_option("file", file, fileHelp());
    RenderOptions render;
    SubmitOptions submit;
    ConvertOptions convert;
    EditOptions edit;
    InspectOptions inspect;
    BenchOptions bench;
    addRenderCommand(app, render);
    addSubmitCommand(app, submit);
    addConvertCommand(app, convert);
    addEditCommands(app, edit);
    addInspectCommand(app, inspect);
    addBenchCommand(app, bench);
    app.parse_complete_callback([&] {
        if (!file.empty() && !app.get_subcommands().empty()) {
            throw CLI::ExtrasError({file});
        }
    });
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (app.get_subcommands().empty()) {
        return runEditor(arguments[0], file);
    }
    if (!std::cout.flush()) {
        throw inbetween::Error("Cannot write to standard output.");
    }
    return 0;
}

} // namespace
} // namespace inbetween

int main(int count, char** arguments) {
    inbetween::keepFreedMemory();
    try {
        return inbetween::runProgram(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return dynamic_cast<const inbetween::UsageError*>(&error) ? 2 : 1;
    }
}
