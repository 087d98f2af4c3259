#include "app/playground/child.hpp"

#include <csignal>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QFile>
#include <QProcess>
#include <QScopeGuard>
#include <QStandardPaths>

#include "app/playground/wire.hpp"
#include "core/base/system.hpp"

namespace mandelscope {
namespace {

constexpr qsizetype mostOutputBytes = qsizetype{2} << 20U;
/// Follows the marks if the trial could not be made; the reason follows it.
constexpr char failureMark = '!';

void startChild(QProcess& child, bool simulated) {
    QStringList command{childSettings().program, "lesson", "trial"};
    if (simulated) {
        const QString oclgrind = QStandardPaths::findExecutable("oclgrind");
        if (oclgrind.isEmpty()) {
            throw std::runtime_error(
                "Checking needs Oclgrind, which is not installed. Try 'sudo apt install oclgrind'. Debian 13 "
                "has no such package, so there it must be built from source.");
        }
        // 256 is the group limit of many GPUs.
        command = QStringList{oclgrind,       "--data-races", "--uninitialized", "--max-wgsize", "256",
                              "--max-errors", "2000"} +
                  command;
    }
    child.setChildProcessModifier([] {
        setpgid(0, 0);  // So that a linker which the driver started ends with it.
        endWithParent();
        const rlimit noCore{};
        setrlimit(RLIMIT_CORE, &noCore);
    });
    child.start(command.front(), command.mid(1));
    if (!child.waitForStarted())
        throw std::runtime_error("cannot start a child process: " + child.errorString().toStdString());
}

TrialResult crashOf(const QProcess& child) {
    const int code = child.exitCode();
    return {.outcome = Outcome::Crash,
            .detail =
                child.exitStatus() == QProcess::CrashExit
                    ? fmt::format("The process that ran the kernel died of signal {} ({}).", code,
                                  describeSignal(code))
                    : fmt::format("The driver ended the process that ran the kernel, with status {}.", code)};
}

/// Follows the child to its end, or until it breaks a limit.
TrialResult followChild(QProcess& child, QByteArray& printed, const std::stop_token& stop) {
    const ChildSettings& limits = childSettings();
    QByteArray report;
    bool inKernel = false;
    Instant since = Clock::now();
    for (bool ended = false; !ended;) {
        ended = child.waitForFinished(20) || child.state() == QProcess::NotRunning;
        printed += child.readAllStandardError().left(mostOutputBytes - printed.size());
        report += child.readAllStandardOutput();
        for (; report.startsWith(kernelStartMark) || report.startsWith(kernelEndMark); report.remove(0, 1)) {
            inKernel = report.front() == kernelStartMark;
            since = Clock::now();
        }
        if (stop.stop_requested()) throw Cancelled();
        if (const Duration limit = inKernel ? limits.kernelLimit : limits.pauseLimit;
            Clock::now() - since > limit) {
            return {.outcome = Outcome::Timeout,
                    .detail = fmt::format(
                        "{} after {:g} s, so its process was ended.",
                        inKernel ? "The kernel was still running" : "The compiler or the host was still busy",
                        inSeconds(limit))};
        }
        // A limit on address space would be simpler, but GPU drivers reserve terabytes of it.
        if (!ended && residentBytesOf(child.processId()) > limits.memoryLimit) {
            return {.outcome = Outcome::OutOfMemory,
                    .detail = fmt::format("The process took more than {} MB, so it was ended.",
                                          limits.memoryLimit >> 20U)};
        }
    }
    if (report.startsWith(failureMark)) throw std::runtime_error(report.mid(1).toStdString());
    const auto result = report.startsWith(resultMark) ? decodedResult(report.mid(1)) : std::nullopt;
    return result ? *result : crashOf(child);
}

}  // namespace

ChildSettings& childSettings() {
    static ChildSettings settings{.program = QString::fromStdString(ownProgramPath())};
    return settings;
}

TrialResult runInChild(const Trial& trial, const std::stop_token& stop) {
    QProcess child;
    startChild(child, trial.simulated);
    const auto end = qScopeGuard([&child, group = static_cast<pid_t>(child.processId())] {
        killpg(group, SIGKILL);
        child.waitForFinished();
    });
    child.write(encoded(trial));
    child.closeWriteChannel();
    QByteArray printed;
    TrialResult result = followChild(child, printed, stop);
    // PoCL prints a summary of the build log, which is all there already.
    if (result.outcome != Outcome::BuildError) result.output += printed.toStdString();
    return result;
}

void serveTrial() {
    QFile input;
    QFile report;
    input.open(stdin, QIODevice::ReadOnly);
    report.open(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), QIODevice::WriteOnly | QIODevice::Unbuffered);
    const auto trial = decodedTrial(input.readAll());
    if (!trial) throw InputError("'lesson trial' is for the program's own use");

    // A kernel's printf goes to standard output. It must reach neither the report nor Oclgrind's log.
    const int printed = trial->simulated ? open("/dev/null", O_WRONLY) : STDERR_FILENO;
    if (printed < 0 || dup2(printed, STDOUT_FILENO) < 0)
        throw std::system_error(errno, std::generic_category(), "cannot redirect the kernel's output");
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    try {
        const QByteArray result = encoded(runTrial(
            *trial, [&](bool running) { report.write(running ? &kernelStartMark : &kernelEndMark, 1); }));
        report.write(resultMark + result);
    } catch (const std::exception& error) {
        report.write(failureMark + QByteArray(error.what()));
    }
    std::_Exit(0);  // A wild write may have ruined what destructors need.
}

}  // namespace mandelscope
