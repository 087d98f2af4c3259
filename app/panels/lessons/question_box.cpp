#include "app/panels/lessons/question_box.hpp"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QRadioButton>

#include "app/panels/lessons/prose.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {

QuestionBox::QuestionBox(Workbench& bench)
    : bench_(bench),
      question_(proseLabel()),
      answerColumn_(new QVBoxLayout),
      answers_(new QButtonGroup(this)),
      verdict_(proseLabel()) {
    verdict_->setObjectName("prediction");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(question_);
    column->addLayout(answerColumn_);
    column->addWidget(verdict_);
    connect(&bench, &Workbench::opened, this, &QuestionBox::showQuestion);
    connect(&bench, &Workbench::resultsChanged, this, &QuestionBox::showVerdict);
}

void QuestionBox::showQuestion() {
    const Lesson& lesson = bench_.lesson();
    question_->setText("<b>" + tr("Predict: %1").arg(proseHtml(lesson.question)) + "</b>");
    question_->setVisible(!lesson.question.empty());
    qDeleteAll(answers_->buttons());
    QWidget* previous = question_;
    for (int id = 0; const Answer& answer : lesson.answers) {
        auto* button = new QRadioButton(buttonText(answer.text));
        answers_->addButton(button, id++);
        answerColumn_->addWidget(button);
        setTabOrder(std::exchange(previous, button), button);
    }
}

void QuestionBox::showVerdict() {
    const Lesson& lesson = bench_.lesson();
    const std::string seen = observation(lesson, bench_.results());
    // The question is about the lesson's own code.
    const bool edited = bench_.ranEdited(lesson.brokenForm()) ||
                        (lesson.kind == LessonKind::Speed && bench_.ranEdited(lesson.fixedForm()));
    verdict_->setVisible(!seen.empty() && !edited && !lesson.answers.empty());
    const auto right = std::ranges::find(lesson.answers, seen, &Answer::when);
    const QString answer =
        right == lesson.answers.end() ? tr("none of these") : "“" + proseHtml(right->text) + "”";
    if (answers_->checkedId() < 0) {
        verdict_->setText(tr("This time: %1.").arg(answer));
    } else if (lesson.answers.at(static_cast<std::size_t>(answers_->checkedId())).when == seen) {
        verdict_->setText(colouredHtml(tr("As you predicted."), goodColour()));
    } else {
        verdict_->setText(colouredHtml(tr("Not this time: %1.").arg(answer), badColour()));
    }
}

void QuestionBox::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) showVerdict();
}

}  // namespace mandelscope
