#include "app/export/video.hpp"

#include <filesystem>

#include <fmt/core.h>

#include <QProcess>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace mandelscope {
namespace {

QString containerOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

// Both codecs carry the colours' tags in the stream itself, which AVI has no other place for.
QStringList encoderArguments(const QString& output) {
    const QString container = containerOf(output);
    QStringList arguments =
        QString(
            "-vf scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p -colorspace bt709 "
            "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -crf 18 -c:v")
            .split(' ');
    if (container == "webm") return arguments << "vp9" << "-b:v" << "0" << output;
    // AVI cannot say that frames are stored out of order.
    if (container == "avi") return arguments << "h264" << "-bf" << "0" << output;
    return arguments << "h264" << output;
}

// It runs in a folder of ours and sees only names of ours, so nothing in a user's path means anything to it.
// Returns its complaint; empty if all went well.
std::string runFfmpeg(const QString& folder, const QStringList& arguments, const std::stop_token& stop = {}) {
    QProcess ffmpeg;
    const auto tidy = qScopeGuard([&] {
        ffmpeg.kill();
        ffmpeg.waitForFinished();
    });
    ffmpeg.setWorkingDirectory(folder);
    ffmpeg.start(ffmpegPath(), QStringList{"-nostdin", "-y", "-loglevel", "error", "-xerror"} + arguments);
    if (!ffmpeg.waitForStarted())
        throw std::runtime_error("cannot start ffmpeg: " + ffmpeg.errorString().toStdString());
    while (!ffmpeg.waitForFinished(100) && ffmpeg.state() != QProcess::NotRunning) {
        if (stop.stop_requested()) throw Cancelled();
    }
    // It reports a full disk, but does not always fail for one.
    const QByteArray errors = ffmpeg.readAllStandardError().trimmed();
    const bool failed = ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0;
    return failed && errors.isEmpty() ? "it ended without a word" : errors.right(600).toStdString();
}

// Only the installed ffmpeg knows which encoders it has and what they take, so it is given one black frame.
void tryEncoder(const QString& path, Size size, double framesPerSecond) {
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw std::runtime_error("cannot try ffmpeg: " + folder.errorString().toStdString());
    const QString frame = QString::fromStdString(
        fmt::format("color=size={}x{}:rate={}", size.width, size.height, framesPerSecond));
    const std::string complaint =
        runFfmpeg(folder.path(), QStringList{"-f", "lavfi", "-i", frame, "-frames:v", "1"} +
                                     encoderArguments("trial." + containerOf(path)));
    if (complaint.empty()) return;
    throw InputError(fmt::format("ffmpeg cannot make a .{} video of {}x{} pixels: {}",
                                 containerOf(path).toStdString(), size.width, size.height, complaint));
}

}  // namespace

bool isVideoPath(const QString& path) {
    return QStringList{"mp4", "mkv", "mov", "webm", "avi"}.contains(containerOf(path));
}

QString ffmpegPath() {
    return QStandardPaths::findExecutable("ffmpeg");
}

void checkVideo(const QString& path, Size size, double framesPerSecond) {
    constexpr int longestVideoSide = 8192;
    if (size.width % 2 != 0 || size.height % 2 != 0 || std::max(size.width, size.height) > longestVideoSide) {
        throw InputError(fmt::format("a video's sides must be even and at most {} pixels, unlike {}x{}",
                                     longestVideoSide, size.width, size.height));
    }
    if (const bool inRange = framesPerSecond >= 1 && framesPerSecond <= 240; !inRange)
        throw InputError(
            fmt::format("{} frames a second is outside the limits of 1 to 240", framesPerSecond));
    if (QFileInfo(path).isDir() || !QFileInfo(path).dir().exists())
        throw InputError(fmt::format("cannot write '{}': it is a folder, or its folder does not exist",
                                     path.toStdString()));
    if (ffmpegPath().isEmpty())
        throw std::runtime_error(
            "a video needs ffmpeg, which is not installed; write numbered frames to a folder instead");
    tryEncoder(path, size, framesPerSecond);
}

void encodeVideo(Job& job, const FilmFolder& folder, FrameRange frames, double framesPerSecond,
                 const QString& path) {
    job.setStage("Encoding the video");
    const QString unfinishedName = "unfinished." + containerOf(path);
    const QString unfinished = QDir(folder.path()).filePath(unfinishedName);
    const auto tidy = qScopeGuard([&] { QFile::remove(unfinished); });
    const QStringList input{
        "-framerate", QString::number(framesPerSecond), "-start_number", QString::number(frames.first),
        "-i",         FilmFolder::framePattern(),       "-frames:v",     QString::number(frames.count())};
    const std::string complaint =
        runFfmpeg(folder.path(), input + encoderArguments(unfinishedName), job.stopToken());
    if (!complaint.empty()) {
        throw std::runtime_error(fmt::format("ffmpeg failed, and the frames are kept in '{}': {}",
                                             folder.path().toStdString(), complaint));
    }
    std::filesystem::rename(QFileInfo(unfinished).filesystemFilePath(), QFileInfo(path).filesystemFilePath());
}

}  // namespace mandelscope
