#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/lesson_commands.hpp"
#include "app/playground/child.hpp"

namespace mandelscope {

void addLessonCommand(CLI::App& program) {
    const auto options = std::make_shared<LessonOptions>();
    CLI::App* lesson = program.add_subcommand("lesson", "Run the classic OpenCL mistakes and their cures");
    lesson->require_subcommand(1);
    CLI::App* list = lesson->add_subcommand("list", "List the lessons and their forms");
    CLI::App* run = lesson->add_subcommand("run", "Run a mistake's cure, or every form of a speed lesson");

    run->add_option("NAME", options->name, "From `mandelscope lesson list`")->required();
    CLI::Option* broken = run->add_flag("--broken", options->broken, "Run the mistake, or the form to beat");
    run->add_option("--form", options->form, "Run this form")->type_name("NAME")->excludes(broken);
    run->add_flag("--check", options->check, "Also look for races and invalid accesses, under Oclgrind");
    run->add_option("--kernel", options->kernelFile, "Use this in place of the form's kernel")
        ->type_name("FILE");
    run->add_option("--launch", options->launchFile, "Use this in place of the form's launch")
        ->type_name("FILE");
    run->add_option("--devices", options->devices,
                    "Run on the hardware of the first of these, by its index in `mandelscope devices`")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("I");
    run->add_option("--subdevices", options->subDevices,
                    "Number the devices as `mandelscope devices` does with this")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    run->add_flag("--allow-gpu", options->allowGpu,
                  "Let broken or edited code run on a GPU, which it may hang");
    for (CLI::App* command : {list, run}) {
        command->add_option("--folder", options->folder, "Take the lessons from here")->type_name("DIR");
        command->add_flag("--json", options->json, "Print one JSON value");
    }
    list->callback([options] { listLessons(*options); });
    run->callback([options] { runLesson(*options); });
    lesson->add_subcommand("trial")->group("")->callback(serveTrial);
}

}  // namespace mandelscope
