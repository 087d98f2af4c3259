#include "app/panels/lessons/results_view.hpp"

#include <QEvent>
#include <QGridLayout>

#include "app/panels/lessons/prose.hpp"
#include "app/panels/lessons/result_charts.hpp"
#include "app/panels/lessons/value_picture.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {
namespace {

QWidget* resultCard(const QString& heading, QWidget* drawing) {
    auto* card = new QWidget;
    QLabel* title = proseLabel();
    title->setText(heading);
    title->setAlignment(Qt::AlignCenter);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(title);
    column->addWidget(drawing, 1);
    return card;
}

QLabel* wordsInPlaceOfDrawing(const QString& html) {
    QLabel* words = proseLabel();
    words->setText(html);
    words->setAlignment(Qt::AlignCenter);
    words->setMargin(10);
    words->setAutoFillBackground(true);
    words->setBackgroundRole(QPalette::Base);
    return words;
}

bool isPictured(const Lesson& lesson) {
    return lesson.drawing == Drawing::Picture || lesson.drawing == Drawing::Cells;
}

}  // namespace

ResultsView::ResultsView(Workspace& workspace, Workbench& bench) : workspace_(workspace), bench_(bench) {
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    connect(&bench, &Workbench::resultsChanged, this, &ResultsView::rebuild);
}

void ResultsView::showOnly(const std::string& form) {
    only_ = form;
    rebuild();
}

QWidget* ResultsView::drawingOf(const TrialResult& result) const {
    if (result.got.empty()) return wordsInPlaceOfDrawing(proseHtml(result.detail));
    if (isPictured(bench_.lesson())) return new ValuePicture(bench_.lesson(), result);
    return valuesChart(workspace_, bench_.lesson(), result);
}

QWidgetList ResultsView::makeCards(std::vector<const TrialResult*>& drawn) const {
    const Lesson& lesson = bench_.lesson();
    QWidgetList cards;
    for (const Form& form : lesson.forms) {
        const auto found = bench_.results().find(form.name);
        if (found == bench_.results().end() || (!only_.empty() && form.name != only_)) continue;
        const TrialResult& result = found->second;
        if (result.got.empty() && result.correct() && !result.times.empty())
            continue;  // Its bar says it all.
        const QString title = only_.empty() ? proseHtml(form.title) + "<br>" : "";
        cards << resultCard(title + outcomeHtml(result.outcome), drawingOf(result));
        drawn.push_back(&result);
    }
    const auto expecting =
        std::ranges::find_if(drawn, [](const TrialResult* each) { return !each->expected.empty(); });
    if (isPictured(lesson) && lesson.kind == LessonKind::Mistake && expecting != drawn.end()) {
        const TrialResult wanted{.width = (*expecting)->width, .got = (*expecting)->expected};
        const QString title = only_.empty() ? tr("Computed by the host") + "<br>" : "";
        cards.prepend(resultCard(title + "<b>" + tr("Should be") + "</b>", drawingOf(wanted)));
    }
    return cards;
}

void ResultsView::rebuild() {
    if (!isVisible()) return;
    // A chart that goes may still have a menu or a dialog open.
    if (QWidget* old = takeWidget()) old->deleteLater();
    std::vector<const TrialResult*> drawn;
    const QWidgetList cards = makeCards(drawn);
    const bool timed = std::ranges::any_of(bench_.results(), [](const auto& entry) {
        return entry.second.correct() && !entry.second.times.empty();
    });
    const bool showsTimes = timed && (only_.empty() || cards.isEmpty());
    if (cards.isEmpty() && !showsTimes) {
        const QString invitation =
            only_.empty() ? tr("Make your prediction, and press Run.") : tr("Change the code, and run it.");
        return setWidget(wordsInPlaceOfDrawing(bench_.bridge().busy() ? tr("Running…") : invitation));
    }

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    const int columns = cards.size() == 4 ? 2 : 3;
    for (int index = 0; index < cards.size(); ++index) {
        grid->addWidget(cards[index], index / columns, index % columns);
        grid->setColumnStretch(index % columns, 1);
        grid->setRowStretch(index / columns, 1);
    }
    column->addLayout(grid, cards.isEmpty() ? 0 : 5);
    if (const QString key = isPictured(bench_.lesson()) ? ValuePicture::keyTo(bench_.lesson(), drawn) : "";
        !key.isEmpty() && only_.empty()) {
        QLabel* label = proseLabel();
        label->setText(key);
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    if (showsTimes) column->addWidget(timingChart(workspace_, bench_.lesson(), bench_.results()), 2);
    setWidget(page);
}

void ResultsView::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) QTimer::singleShot(0, this, &ResultsView::rebuild);
}

void ResultsView::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    rebuild();
}

}  // namespace mandelscope
