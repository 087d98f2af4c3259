#include "app/playground/trial_child.hpp"

#include <cstdio>

#include <QDir>
#include <QStandardPaths>

#include "app/playground/child.hpp"
#include "app/playground/wire.hpp"

namespace mandelscope {
namespace {

/// Beside the program where it was built, and in lib/ where it is installed.
QString recorderPath() {
    const QDir folder = QFileInfo(QFileInfo(childSettings().program).canonicalFilePath()).dir();
    for (const char* place : {"mandelscope-recorder.so", "../lib/mandelscope/mandelscope-recorder.so"}) {
        if (folder.exists(place)) return folder.filePath(place);
    }
    throw std::runtime_error(
        "Recording needs Mandelscope's plug-in for Oclgrind, which this build lacks. Install "
        "liboclgrind-dev, and "
        "build again.");
}

QStringList oclgrindCommand(Purpose purpose) {
    if (!hasOclgrind()) {
        throw std::runtime_error(
            std::string(purpose == Purpose::Check ? "Checking" : "Recording") +
            " needs Oclgrind, which is not installed. Try 'sudo apt install oclgrind'. Debian 13 has no such "
            "package, so there it must be built from source.");
    }
    if (purpose == Purpose::Record) return {"oclgrind", "--max-errors", "1", "--plugins", recorderPath()};
    // 256 is the group limit of many GPUs.
    return {"oclgrind", "--data-races", "--uninitialized", "--max-wgsize", "256", "--max-errors", "2000"};
}

}  // namespace

bool hasOclgrind() {
    return !QStandardPaths::findExecutable("oclgrind").isEmpty();
}

TrialResult runInChild(const Trial& trial, const std::stop_token& stop) {
    ChildOrder order{{"lesson", "trial"}, encoded(trial)};
    if (trial.simulated()) order.wrapper = oclgrindCommand(trial.purpose);
    if (trial.purpose == Purpose::Record) order.mostPrintedBytes *= 4;
    const ChildEnd end = runChild(order, stop);
    TrialResult result{.outcome = end.outcome, .detail = end.detail};
    if (end.reply) {
        result = decodedResult(*end.reply)
                     .value_or(TrialResult{.outcome = Outcome::Crash,
                                           .detail = "The process that ran the kernel sent half a result."});
    }
    // PoCL prints a summary of the build log, which is all there already.
    if (result.outcome != Outcome::BuildError) result.output += end.printed.toStdString();
    return result;
}

void serveTrial() {
    serveAsChild([](const QByteArray& request, const KernelWatch& watch) {
        const auto trial = decodedTrial(request);
        if (!trial) throw InputError("'lesson trial' is for the program's own use");
        // What a kernel prints must not pass for Oclgrind's log.
        if (trial->simulated() && std::freopen("/dev/null", "w", stdout) == nullptr)
            throw std::system_error(errno, std::generic_category(), "cannot redirect the kernel's output");
        return encoded(runTrial(*trial, watch));
    });
}

}  // namespace mandelscope
