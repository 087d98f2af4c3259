#include "app/window/run_window.hpp"

#include <QApplication>

#include "app/widgets/theme.hpp"
#include "app/window/learn/tour.hpp"
#include "app/window/main_window.hpp"
#include "app/window/sharing/file_menus.hpp"
#include "app/window/sharing/session_keeper.hpp"
#include "app/workspace/colours/colours.hpp"

namespace mandelscope {

int runWindow(const WindowOptions& options) {
    // Qt would abort.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw std::runtime_error(
            "there is no display to open the window on; see --help for the subcommands, which need none");
    }
    int argumentCount = 1;
    std::string name = "mandelscope";
    std::array<char*, 2> arguments{name.data(), nullptr};
    const QApplication application(argumentCount, arguments.data());
    applyTheme(Theme::Dark);
    QGuiApplication::setDesktopFileName("mandelscope");

    Workspace workspace(options.cpuParts, options.setUpDevices);
    MainWindow window(workspace);
    const SessionKeeper session(window);
    if (!session.restored()) workspace.navigator().setLook(builtInLooks().front().look);
    workspace.colours().history.steps().clear();
    if (!options.file.isEmpty()) window.files().open(options.file);
    window.show();
    if (!options.lessonFolder.isEmpty()) {
        workspace.openPanel("lessons", {{"folder", options.lessonFolder}});
    } else if (!session.restored() && options.file.isEmpty()) {
        startTour(window);
    }
    return QApplication::exec();
}

}  // namespace mandelscope
