#include <gmock/gmock.h>

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

#include "app/widgets/text.hpp"
#include "core/lessons/lesson.hpp"
#include "tests/app/program.hpp"
#include "tests/support/oclgrind.hpp"
#include "tests/support/test_engine.hpp"

namespace mandelscope {
namespace {

using testing::HasSubstr;

QJsonObject lessonJson(const QStringList& arguments) {
    const ProgramResult result = runProgram(QStringList{"lesson", "run", "--json"} + arguments);
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.json().object();
}

/// The outcome and the conclusion, then "kind@line" for each finding.
std::string storyOf(const QJsonObject& result) {
    QString story = result["outcome"].toString() + ": " + result["conclusion"].toString();
    for (const auto& entry : result["findings"].toArray())
        story += QStringLiteral(" %1@%2")
                     .arg(entry.toObject()["kind"].toString())
                     .arg(entry.toObject()["line"].toInt());
    return story.toStdString();
}

/// What each mistake shows on any driver.
const std::map<std::string, std::string> symptoms{
    {"garbled-slices/broken", "of 120,000 elements are wrong"},
    {"garbled-slices/lost-columns", "300 of 120,000 elements are wrong: element 399 was never written"},
    {"shared-cell-race/broken", "data-race@5"},
    {"shared-cell-race/slow-motion", "It failed in 20 of 20 runs"},
    {"fence-or-barrier/broken", "data-race@7"},
    {"index-macro/broken", "of 4,173,281 elements are wrong"},
    {"index-macro/early-step", "of 4,173,281 elements are wrong"},
    {"index-macro/overrun", "wrote 3 elements past the end"},
    {"local-size/broken", "invalid-access@7"},
    {"divergent-barrier/broken", "divergent-barrier@15"},
    {"local-counter/broken", "data-race@9"},
    {"local-counter/not-zeroed", "uninitialised@11"},
    {"group-limit/broken", "launch@0"},
    {"group-limit/indivisible", "launch@0"},
    {"float-sum/broken", "of 50 elements are wrong"},
};

class EveryLesson : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryLesson, ShowsItsMistakesAndItsCuresAreRightAndClean) {
    const Lesson& lesson = builtInLessons().at(GetParam());
    const bool checked = oclgrindIsInstalled();
    for (const Form& form : lesson.forms) {
        if (form.broken && !checked) continue;
        QStringList arguments{qString(lesson.name)};
        if (checked) arguments += "--check";
        if (&form != &lesson.fixedForm()) {
            if (lesson.kind == LessonKind::Speed) continue;  // The plain command runs all of its forms.
            arguments += &form == &lesson.brokenForm() ? QStringList{"--broken"}
                                                       : QStringList{"--form", qString(form.name)};
        }
        const QJsonObject result = lessonJson(arguments);
        SCOPED_TRACE(form.name + " gave " + storyOf(result));
        const bool rightAndClean = result["correct"] == true && result["findings"] == QJsonArray();
        EXPECT_EQ(rightAndClean, !form.broken);
        if (form.broken) {
            EXPECT_THAT(storyOf(result), HasSubstr(symptoms.at(lesson.name + "/" + form.name)));
        } else if (lesson.kind == LessonKind::Speed) {
            EXPECT_EQ(result["forms"].toArray().size(), std::ssize(lesson.forms));
            EXPECT_THAT(storyOf(result), HasSubstr("“" + lesson.brokenForm().title + "”"));
        }
    }
    if (!checked) GTEST_SKIP() << withoutOclgrind << ", so only the cures were run";
}

INSTANTIATE_TEST_SUITE_P(
    Lessons, EveryLesson, testing::Range<std::size_t>(0, builtInLessons().size()), [](const auto& each) {
        return qString(builtInLessons().at(each.param).name).replace('-', '_').toStdString();
    });

class LessonCommand : public testing::Test {
protected:
    void SetUp() override {
        for (const char* name : {"halves.toml", "whole.cl", "real.cl"})
            writeTestFile(folder.filePath(name), contentsOf(qString(testData("lessons/") + name)));
    }

    ProgramResult runHalves(const QStringList& more, const QMap<QString, QString>& environment = {}) {
        return runProgram(QStringList{"lesson", "run", "halves", "--json", "--folder", folder.path()} + more,
                          environment);
    }

    QTemporaryDir folder{QDir::tempPath() + "/my lessons é XXXXXX"};
};

TEST_F(LessonCommand, RunsATeachersLessonAsWindowsSavesIt) {
    for (const char* name : {"halves.toml", "whole.cl"})
        writeTestFile(folder.filePath(name),
                      "\xEF\xBB\xBF" + contentsOf(folder.filePath(name)).replace("\n", "\r\n"));
    EXPECT_THAT(storyOf(runHalves({"--broken"}).json().object()),
                HasSubstr("8 of 16 elements are wrong: element 1 is 0 instead of 0.5"));
    EXPECT_EQ(runHalves({"--broken", "--kernel", folder.filePath("real.cl")}).json()["outcome"], "right");
}

TEST_F(LessonCommand, RefusesBadInputAndNamesTheCause) {
    const QByteArray good = contentsOf(folder.filePath("halves.toml"));
    const auto refusal = [&](const char* from, const char* to, const QStringList& more = {}) {
        writeTestFile(folder.filePath("halves.toml"), QByteArray(good).replace(from, to));
        const ProgramResult result = runHalves(more);
        EXPECT_EQ(result.status, 2) << to;
        return result.errors;
    };
    EXPECT_THAT(refusal("question", "quesiton"), HasSubstr("halves.toml: line 5: 'quesiton' is not one of"));
    EXPECT_THAT(refusal("format = 1", "format = 2"), HasSubstr("needs a newer Mandelscope"));
    EXPECT_THAT(refusal("real.cl", "absent.cl"), HasSubstr("absent.cl"));
    EXPECT_THAT(refusal("broken = true", ""), HasSubstr("needs a form with 'broken = true'"));
    EXPECT_THAT(refusal("", "", {"--form", "other"}), HasSubstr("no form 'other', only broken, fixed"));
    writeTestFile(folder.filePath("long.cl"), QByteArray(mostLessonBytes + 1, ' '));
    EXPECT_THAT(refusal("", "", {"--kernel", folder.filePath("long.cl")}), HasSubstr("256 KB"));
    EXPECT_EQ(runProgram({"lesson", "run", "no-such-lesson"}).status, 2);
}

TEST_F(LessonCommand, SaysHowToGetOclgrind) {
    const ProgramResult result = runHalves({"--check"}, {{"PATH", folder.path()}});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("apt install oclgrind"));
}

// Oclgrind's platform calls itself a GPU.
TEST_F(LessonCommand, KeepsRiskyCodeOffAGpuUnlessAllowed) {
    if (!oclgrindIsInstalled()) GTEST_SKIP() << withoutOclgrind;
    writeTestFile(folder.filePath("oclgrind.icd"), "/usr/lib/oclgrind/liboclgrind-rt-icd.so\n");
    const QMap<QString, QString> onlyAGpu{{"OCL_ICD_VENDORS", folder.path()}};
    const ProgramResult refused = runHalves({"--broken"}, onlyAGpu);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, HasSubstr("--allow-gpu"));
    EXPECT_EQ(runHalves({"--broken", "--allow-gpu"}, onlyAGpu).json()["outcome"], "wrong");
}

}  // namespace
}  // namespace mandelscope
