#include <OpenEXR/ImfFrameBuffer.h>
#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfInputFile.h>

#include <QRegularExpression>

#include "app/files/locations/location_file.hpp"
#include "tests/app/films/film_command.hpp"

namespace mandelscope {
namespace {

using testing::HasSubstr;
using FilmFrames = FilmCommand;

TEST_F(FilmFrames, TheManualsGnuParallelRecipeEqualsAWholeRunByEitherMethod) {
    const QString manual = contentsOf(MANDELSCOPE_TEST_DATA "/../../docs/films.md");
    const QString recipe = QRegularExpression("seq .* parallel .*").match(manual).captured();
    ASSERT_TRUE(recipe.contains("seq 0 100 1700") && recipe.contains("--frames 1800"));
    writeTestFile(path("place.mandel.toml"),
                  QByteArray::fromStdString(locationText({View("0", "1", "1e-12")})));
    for (const QString method : {"frames", "map"}) {
        const QString options = " --size 48x32 --precision float --method " + method;
        QString command = recipe;
        command.replace("1700", "8").replace("1800", "12").replace("100", "4");
        command.replace("mandelscope", "'" MANDELSCOPE_PROGRAM "'")
            .replace("parallel", "parallel --will-cite");
        outputOf("sh", {"-c", "cd \"$0\" && " + command + '-' + method + options, path(".")});
        EXPECT_EQ(succeed("zoom @place.mandel.toml --frames 12 -o @whole --overwrite" + options)["method"],
                  method);
        ASSERT_EQ(files("frames-" + method), files("whole"));
        for (const QString& name : files("whole"))
            EXPECT_TRUE(contentsOf(path("frames-" + method + '/' + name)) ==
                        contentsOf(path("whole/" + name)));
    }
    EXPECT_EQ(readPlace(frame("whole", 0)).scene.view.span(), View().span());
    EXPECT_EQ(readPlace(frame("whole", 11)).scene.view.span(), "1e-12");
}

TEST_F(FilmFrames, DamagedFramesAndADamagedRecordAreNamedAndMadeGood) {
    const QString film = "zoom --span 0.01 --frames 5 --size 48x32 --method map -o @film --json";
    ASSERT_EQ(run(film).status, 0);
    const QByteArray before = contentsOf(frame("film", 1));
    const QByteArray record = contentsOf(path("film/film.json"));
    damage(frame("film", 1));
    QFile::resize(frame("film", 3), QFileInfo(frame("film", 3)).size() - 5);
    for (const QByteArray& damaged : {record.left(200), QByteArray(record).replace("1000", "1001")}) {
        writeTestFile(path("film/film.json"), damaged);
        const bool first = contentsOf(frame("film", 1)) != before;
        const ProgramResult result = run(film);
        EXPECT_EQ(result.json()["kept"], first ? 3 : 5);
        EXPECT_THAT(result.errors, HasSubstr("film.json' was damaged"));
        EXPECT_EQ(result.errors.find("frame-000001.png' is damaged") != std::string::npos, first);
        EXPECT_EQ(contentsOf(path("film/film.json")), record);
        EXPECT_TRUE(contentsOf(frame("film", 1)) == before);
    }
}

TEST_F(FilmFrames, OfAnotherFilmAreReplacedOnlyWhenThatIsAsked) {
    const QString film = "zoom --span 0.01 --frames 3 --size 48x32 -o @film ";
    ASSERT_EQ(run(film).status, 0);
    const QByteArray before = contentsOf(frame("film", 2));
    EXPECT_THAT(run(film + "--supersample 2").errors, HasSubstr("another film"));
    EXPECT_THAT(run(film + "--method map").errors, HasSubstr("begun with the method 'frames'"));
    QFile::remove(path("film/film.json"));
    const ProgramResult refused = run(film + "--supersample 2");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors,
                HasSubstr("frame-000000.png, which is not known to be of this film, and no film.json"));
    EXPECT_TRUE(contentsOf(frame("film", 2)) == before);
    EXPECT_EQ(succeed(film)["kept"], 3);

    writeTestFile(path("film/notes.txt"), "mine");
    EXPECT_EQ(succeed("zoom --frames 2 --size 48x32 -o @film --overwrite")["rendered"], 2);
    EXPECT_THAT(files("film"),
                testing::ElementsAre("film.json", "frame-000000.png", "frame-000001.png", "notes.txt"));
}

TEST_F(FilmFrames, BegunByTheFirstReleaseGoOnAsTheyBegan) {
    const QDir begun(MANDELSCOPE_TEST_DATA "/films/version-1");
    QDir(path(".")).mkdir("film");
    for (const QString& name : begun.entryList(QDir::Files))
        QFile::copy(begun.filePath(name), path("film/" + name));
    QFile::remove(frame("film", 2));
    const ProgramResult result =
        run("zoom --re -0.7453 --im 0.1127 --span 6.5e-3 --rotation 20 --frames 60 --size 64x36 --range 0:4 "
            "--method map -o @film --json");
    EXPECT_EQ(result.json()["kept"], 3) << result.errors;
    EXPECT_EQ(result.json()["method"], "frames");
    EXPECT_THAT(result.errors, HasSubstr("begun with the method 'frames'"));
    const QString old = begun.filePath("frame-000002.png");
    EXPECT_EQ(readPlace(frame("film", 2)).scene.view, readPlace(old).scene.view);
    EXPECT_LT(meanDifference(QImage(frame("film", 2)), QImage(old)), 0.7);
}

TEST_F(FilmFrames, KeptStripsServeNewColoursAndTimesAndAreLaidOutForZoomasm) {
    const QString place = "zoom --re -0.7453 --im 0.1127 --span 0.1 --size 64x36 --method map ";
    EXPECT_GT(succeed(place + "--frames 4 --strips @strips -o @first")["strips"].toInt(), 10);
    const QString again = place + "--frames 7 --look ink --mapping histogram --rotation 0 ";
    const QJsonObject report = succeed(again + "--strips @strips -o @second --trace @trace.json");
    EXPECT_EQ(report["strips"], 0);
    EXPECT_EQ(report["iterated_frames"], 0);
    EXPECT_FALSE(contentsOf(path("trace.json")).contains("\"tuned\""));
    EXPECT_EQ(succeed(again + "-o @afresh")["rendered"], 7);
    for (const int number : {0, 3, 6})
        EXPECT_LT(meanDifference(QImage(frame("second", number)), QImage(frame("afresh", number))), 0.3);

    // The outermost ring lies far outside the set, where the count is a function of |c| and points to it.
    const QStringList strips = files("strips", "*.exr");
    EXPECT_TRUE(strips.front().endsWith(".00000000.exr"));
    EXPECT_TRUE(strips.back().endsWith(QString::asprintf(".%08d.exr", static_cast<int>(strips.size()) - 1)));
    Imf::InputFile exr(qPrintable(path("strips/" + strips.back())));
    const Imath::V2i size = exr.header().dataWindow().size() + Imath::V2i(1, 1);
    Grid<std::uint32_t> counts({size.x, size.y});
    Grid<float> down({size.x, size.y});
    Imf::FrameBuffer slices;
    slices.insert("N", Imf::Slice::Make(Imf::UINT, counts.cells().data(), exr.header().dataWindow()));
    slices.insert("DEY", Imf::Slice::Make(Imf::FLOAT, down.cells().data(), exr.header().dataWindow()));
    exr.setFrameBuffer(slices);
    exr.readPixels(0, size.y - 1);
    EXPECT_EQ(counts.at(0, 0), 1024 + 4);           // c = 3.2
    EXPECT_EQ(counts.at(size.x / 2, 0), 1024 + 3);  // c = -4.7
    EXPECT_EQ(counts.at(0, size.y - 1), 1024 + 5);  // c = 1.3
    EXPECT_LT(down.at(size.x / 4, 0), -10);

    damage(path("strips/" + strips[5]));
    EXPECT_EQ(succeed(again + "--strips @strips -o @third")["strips"], 1);
}

}  // namespace
}  // namespace mandelscope
