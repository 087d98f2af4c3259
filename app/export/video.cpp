#include "app/export/video.hpp"

#include <filesystem>

#include <fmt/core.h>

#include <QProcess>
#include <QScopeGuard>
#include <QStandardPaths>

namespace mandelscope {
namespace {

QString containerOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

// ffmpeg runs in the frames' folder and sees only names of ours, so nothing in a user's path means
// anything to it.
QStringList ffmpegArguments(FrameRange frames, double framesPerSecond, const QString& output) {
    QStringList arguments{"-nostdin", "-y", "-loglevel", "error", "-xerror"};
    arguments << "-framerate" << QString::number(framesPerSecond) << "-start_number"
              << QString::number(frames.first) << "-i" << FilmFolder::framePattern() << "-frames:v"
              << QString::number(frames.count());
    arguments << "-vf" << "scale=out_color_matrix=bt709" << "-pix_fmt" << "yuv420p" << "-colorspace"
              << "bt709"
              << "-color_primaries" << "bt709" << "-color_trc" << "iec61966-2-1";
    const QString container = containerOf(output);
    if (container == "avi") return arguments << "-q:v" << "2" << output;
    if (container == "webm") arguments << "-b:v" << "0";
    return arguments << "-crf" << "18" << output;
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
}

void encodeVideo(Job& job, const FilmFolder& folder, FrameRange frames, double framesPerSecond,
                 const QString& path) {
    job.setStage("Encoding the video");
    const QString unfinishedName = "unfinished." + containerOf(path);
    const QString unfinished = QDir(folder.path()).filePath(unfinishedName);
    QProcess ffmpeg;
    const auto tidy = qScopeGuard([&] {
        ffmpeg.kill();
        ffmpeg.waitForFinished();
        QFile::remove(unfinished);
    });
    ffmpeg.setWorkingDirectory(folder.path());
    ffmpeg.start(ffmpegPath(), ffmpegArguments(frames, framesPerSecond, unfinishedName));
    if (!ffmpeg.waitForStarted())
        throw std::runtime_error("cannot start ffmpeg: " + ffmpeg.errorString().toStdString());
    while (!ffmpeg.waitForFinished(100) && ffmpeg.state() != QProcess::NotRunning) job.throwIfStopped();

    // It reports a full disk, but does not always fail for one.
    const QByteArray errors = ffmpeg.readAllStandardError().trimmed();
    if (ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0 || !errors.isEmpty()) {
        throw std::runtime_error(fmt::format("ffmpeg failed, and the frames are kept in '{}': {}",
                                             folder.path().toStdString(), errors.right(600).toStdString()));
    }
    std::filesystem::rename(QFileInfo(unfinished).filesystemFilePath(), QFileInfo(path).filesystemFilePath());
}

}  // namespace mandelscope
