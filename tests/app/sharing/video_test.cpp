#include "app/export/video.hpp"

#include <gmock/gmock.h>

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include "tests/app/program.hpp"
#include "tests/support/test_engine.hpp"

namespace mandelscope {
namespace {

QByteArray outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, QStringList{"-v", "error"} + arguments);
    EXPECT_TRUE(process.waitForFinished(100'000));
    EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
    return process.readAll();
}

TEST(Video, HasTrueAndTaggedColoursInEveryContainer) {
    const QTemporaryDir home;
    const FilmFolder folder(home.filePath("frames"), {{{}, {64, 48}}, 2}, false);
    const QColor green(30, 200, 60);
    QImage frame(64, 48, QImage::Format_RGB32);
    frame.fill(green);
    for (const int number : {0, 1}) ASSERT_TRUE(frame.save(folder.pathOfFrame(number)));
    Engine engine(testEngineOptions());
    for (const char* name : {"a.mp4", "a.mkv", "a.mov", "a.webm", "a.avi"}) {
        SCOPED_TRACE(name);
        const QString video = home.filePath(name);
        engine.await([&](Job& job) { encodeVideo(job, folder, {0, 2}, 30, video); });
        const QByteArray tags = outputOf(
            "ffprobe", {"-show_entries", "stream=color_range,color_space,color_transfer,color_primaries",
                        "-of", "csv=p=0", video});
        EXPECT_THAT(tags.toStdString(), testing::StartsWith("tv,bt709,"));
        const QByteArray pixels =
            outputOf("ffmpeg", {"-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"});
        ASSERT_EQ(pixels.size(), 2 * 64 * 48 * 3);
        EXPECT_NEAR(static_cast<uchar>(pixels[0]), green.red(), 4);
        EXPECT_NEAR(static_cast<uchar>(pixels[1]), green.green(), 4);
        EXPECT_NEAR(static_cast<uchar>(pixels[2]), green.blue(), 4);
    }
}

TEST(Video, TakesTheLongestSideInEveryContainer) {
    const QTemporaryDir home;
    for (const char* name : {"a.mp4", "a.mkv", "a.mov", "a.webm", "a.avi"})
        EXPECT_NO_THROW(checkVideo(home.filePath(name), {8192, 16}, 29.97)) << name;
}

TEST(Video, ThatTheEncoderRefusesFailsBeforeAnyFrameIsRendered) {
    const QTemporaryDir tools;
    writeTestFile(tools.filePath("ffmpeg"), "#!/bin/sh\necho 'dimensions too large' >&2\nexit 1\n");
    QFile::setPermissions(tools.filePath("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner);
    const QTemporaryDir home;
    const ProgramResult result =
        runProgram({"zoom", "--frames", "2", "--size", "64x48", "-o", home.filePath("a.mp4")},
                   {{"PATH", tools.path() + ":" + qEnvironmentVariable("PATH")}});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, testing::HasSubstr("64x48 pixels: dimensions too large"));
    EXPECT_TRUE(QDir(home.path()).isEmpty());
}

}  // namespace
}  // namespace mandelscope
