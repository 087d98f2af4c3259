#include "app/window/sharing/film_dialog.hpp"

#include <QSpinBox>

#include "app/export/film_export.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {
namespace {

double doublingsTo(const View& view) {
    return std::max(0.0, View().log2Span() - view.log2Span());
}

}  // namespace

FilmDialog::FilmDialog(Workspace& workspace, QWidget* parent)
    : ExportDialog(
          workspace, "mandelscope.mp4",
          {tr("MP4 video (*.mp4)"), tr("WebM video (*.webm)"), tr("A folder of numbered PNG frames (*)")},
          parent),
      seconds_(new QSpinBox),
      framesPerSecond_(new QSpinBox),
      summary_(mutedLabel()) {
    setWindowTitle(tr("Export zoom film"));
    exportSize().choosePreset({1920, 1080});
    seconds_->setObjectName("seconds");
    seconds_->setRange(1, 4000);
    seconds_->setSuffix(" s");
    framesPerSecond_->setObjectName("fps");
    framesPerSecond_->setRange(1, 240);
    framesPerSecond_->setValue(30);
    framesPerSecond_->setSuffix(tr(" frames a second"));
    addRow(tr("&Length"), seconds_);
    addRow(tr("&Rate"), framesPerSecond_);
    addRow({}, summary_);
    connect(seconds_, &QSpinBox::valueChanged, this, [this] { lengthWasChosen_ = true; });
    for (QSpinBox* box : {seconds_, framesPerSecond_})
        connect(box, &QSpinBox::valueChanged, this, &FilmDialog::describe);
    connect(&exportSize(), &ExportSize::changed, this, &FilmDialog::describe);
}

void FilmDialog::showEvent(QShowEvent* event) {
    if (!lengthWasChosen_) {
        const QSignalBlocker quiet(seconds_);
        seconds_->setValue(3 + static_cast<int>(doublingsTo(workspace().navigator().view()) / 1.5));
    }
    describe();
    ExportDialog::showEvent(event);
}

void FilmDialog::describe() {
    constexpr double bytesPerPixel = 1.3;  // Typical of a detailed picture as PNG.
    const View& view = workspace().navigator().view();
    const int frames = seconds_->value() * framesPerSecond_->value();
    summary_->setText(
        tr("%L1 frames from the whole set to a span of %2, doubling %L3 times a second. A name without an "
           "extension makes a folder of PNG frames; a video needs them too until it is encoded. They take "
           "about %4. To resume, export the same film again.")
            .arg(frames)
            .arg(qString(view.shortSpan()))
            .arg(doublingsTo(view) / seconds_->value(), 0, 'f', 1)
            .arg(siText(bytesPerPixel * frames * static_cast<double>(exportSize().chosen().area()), "B")));
}

ExportDialog::Task FilmDialog::taskFor(const Poster& poster, const QString& path) const {
    const FilmExport order{.film = {poster, seconds_->value() * framesPerSecond_->value()},
                           .path = path,
                           .framesPerSecond = static_cast<double>(framesPerSecond_->value()),
                           .replace = true};
    return {
        .question =
            [order] {
                order.check();
                if (!FilmFolder::holdsAnotherFilm(order.framesPath(), order.film))
                    return questionIfExists(order.path);
                return (tr("'%1' holds the frames of another film. Replace them?").arg(order.framesPath()) +
                        "\n\n" + questionIfExists(order.path))
                    .trimmed();
            },
        .run =
            [order](Job& job) {
                const int kept = exportFilm(job, order).kept;
                return kept > 0 ? tr("%L1 frames were kept from an earlier attempt.").arg(kept) : QString();
            }};
}

}  // namespace mandelscope
