#include <gmock/gmock.h>

#include "core/lessons/conclusion.hpp"
#include "core/lessons/launch.hpp"
#include "core/lessons/line_diff.hpp"

namespace mandelscope {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

const Lesson& lessonNamed(std::string_view name) {
    return *std::ranges::find(builtInLessons(), name, &Lesson::name);
}

TEST(LessonFormula, IsCArithmeticWithNamesAndSums) {
    Scope scope{.names = {{"n", "161"}, {"cells", "n * n * n"}}};
    scope.arrays["twice"] = {[](std::size_t i) { return 2.0 * static_cast<double>(i); }, 10, true};
    for (const auto& [text, value] : std::map<std::string, double>{{"1 + 2 * 3 - -4", 11},
                                                                   {"7 / 2", 3},
                                                                   {"-7 / 2", -3},
                                                                   {"7 / 2.0", 3.5},
                                                                   {"cells % 4", 1},
                                                                   {"n / cells", 0},
                                                                   {"roundUp(cells, 256)", 4173312},
                                                                   {"min(3, max(1, 2)) == 2", 1},
                                                                   {"sum(j, 3, sum(k, 4, twice[j] * k))", 36},
                                                                   {"escape(1, 0, 50)", 3}}) {
        EXPECT_EQ(scope.value(text), value) << text;
    }
    EXPECT_EQ(scope.compile("twice[i] + 1")(4), 9);
}

TEST(LessonFormula, NamesWhatIsWrong) {
    const Scope scope{.names = {{"loop", "loop + 1"}}};
    for (const auto& [text, why] :
         std::map<std::string, std::string>{{"2 +", "a number or a name is missing"},
                                            {"(2", "')' is missing"},
                                            {"2 2", "left over"},
                                            {"width", "nothing is called 'width'"},
                                            {"loop", "defined by itself"},
                                            {"min(1)", "takes 1 arguments"},
                                            {"1 / 0", "not a whole number"},
                                            {"-1", "not a whole number"}}) {
        EXPECT_THAT([&] { return scope.count(text); }, ThrowsMessage<InputError>(HasSubstr(why))) << text;
    }
}

TEST(LessonLaunch, WorksOutEachSliceAndKeepsReadsInsideTheHostsArray) {
    const Launch launch = Launch::parse(lessonNamed("garbled-slices").form("rectangle").code.launch);
    Scope scope{.names = {{"width", "400"}, {"height", "300"}, {"devices", "7"}},
                .arrays = {{"picture", {}}}};
    scope.names.insert(launch.sizes.begin(), launch.sizes.end());
    const Step last = launch.step(scope, 6, 58 * 300, 400 * 300);
    EXPECT_THAT(last.global, ElementsAre(58, 300));
    EXPECT_THAT(last.read, FieldsAre(0, 342, 58, 300, 58, 400));
    EXPECT_THAT([&] { return launch.step(scope, 7, 58 * 300, 400 * 300); },
                ThrowsMessage<InputError>(HasSubstr("the read-back needs")));
    EXPECT_THAT([] { return Launch::parse("kernel = 'k'\nglobal = 4\ngruop = 2"); },
                ThrowsMessage<InputError>(HasSubstr("line 3: 'gruop' is not one of")));
}

TEST(LessonDiff, LinesUpCommonLinesAndPairsTheRest) {
    const std::nullopt_t none = std::nullopt;
    EXPECT_THAT(sideBySide("a\r\nb\r\nc\r\nd\r\n", "a\nB\nc\nnew\nd"),
                ElementsAre(DiffRow{"a", "a"}, DiffRow{"b", "B"}, DiffRow{"c", "c"}, DiffRow{none, "new"},
                            DiffRow{"d", "d"}));
    EXPECT_THAT(sideBySide("gone", ""), ElementsAre(DiffRow{"gone", none}));
}

TEST(LessonFindings, ReadsBothOrdersOfCompilerMessage) {
    EXPECT_THAT(
        findingsInBuildLog("error: /tmp/a.cl:3:5: expected ';'\n<kernel>:7:1: error: no such name\n"
                           "<kernel>:9:1: warning: unused\n"),
        ElementsAre(Finding{3, "build-error", "expected ';'"}, Finding{7, "build-error", "no such name"}));
}

TEST(LessonConclusion, FollowsTheMeasurement) {
    const Lesson& lesson = lessonNamed("padding");
    const auto timed = [](double driver, double padded) {
        return FormResults{{"driver", {.times = {{.seconds = driver}}}},
                           {"padded", {.times = {{.seconds = padded}}}}};
    };
    EXPECT_THAT(conclusionOnSpeed(lesson, timed(3, 1), false), HasSubstr("3.0 times as fast"));
    EXPECT_THAT(conclusionOnSpeed(lesson, timed(1, 2), false), HasSubstr(lesson.conclusions.at("slower")));
    EXPECT_THAT(conclusionOnSpeed(lesson, timed(1, 2), true),
                Not(HasSubstr(lesson.conclusions.at("slower"))));
    EXPECT_EQ(observation(lesson, timed(1, 1.05)), "same");
    FormResults wrong = timed(3, 1);
    wrong["padded"].outcome = Outcome::Wrong;
    EXPECT_EQ(conclusionOnSpeed(lesson, wrong, false), "");
}

TEST(LessonConclusion, TellsOfLuckOnlyWhenThereWasSome) {
    const Lesson& lesson = lessonNamed("shared-cell-race");
    const Form& form = lesson.brokenForm();
    EXPECT_THAT(conclusionOn(lesson, form, {.outcome = Outcome::RightByLuck}, false),
                testing::AllOf(HasSubstr(form.luck), HasSubstr(form.why)));
    EXPECT_THAT(conclusionOn(lesson, form, {.outcome = Outcome::Wrong}, false), Not(HasSubstr(form.luck)));
}

TEST(BuiltInLessons, HaveAQuestionALinkAndWordsForEveryResult) {
    EXPECT_EQ(builtInLessons().size(), 15);
    for (int order = 1; const Lesson& lesson : builtInLessons()) {
        SCOPED_TRACE(lesson.name);
        EXPECT_EQ(lesson.order, order++);
        EXPECT_GE(lesson.answers.size(), 3);
        EXPECT_THAT(lesson.link.panel, testing::AnyOf("devices", "convolution", "reduction"));
        EXPECT_NE(lesson.brokenForm().code, lesson.fixedForm().code);
        EXPECT_EQ(lesson.conclusions.size(), lesson.kind == LessonKind::Speed ? 3 : 0);
        for (const Form& form : lesson.forms)
            EXPECT_EQ(form.why.empty(), lesson.kind == LessonKind::Speed) << form.name;
    }
}

}  // namespace
}  // namespace mandelscope
