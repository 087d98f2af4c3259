#include <cstdlib>

#include <QCoreApplication>

#include "app/cli/command_line.hpp"

int main(int argc, char** argv) {
    // PoCL would otherwise turn a division by zero anywhere in the process into a wrong answer.
    setenv("POCL_SIGFPE_HANDLER", "0", 0);
    QCoreApplication::setApplicationName("mandelscope");
    QCoreApplication::setApplicationVersion(MANDELSCOPE_VERSION);
    return mandelscope::runCommandLine(argc, argv);
}
