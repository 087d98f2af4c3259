#include "app/panels/reduction/exhibit.hpp"

#include <cmath>

#include <fmt/core.h>

#include <QBoxLayout>
#include <QPushButton>

#include "app/widgets/job_bar.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {

Exhibit::Exhibit(Workspace& workspace, const QString& name, const QString& heading)
    : workspace_(workspace),
      bridge_(workspace.engine(), "reduction " + name.toStdString(), Priority::Panel, this),
      column_(new QVBoxLayout(this)),
      controls_(new QHBoxLayout),
      caption_(mutedLabel()) {
    setObjectName(name);
    caption_->setObjectName("caption");
    controls_->addWidget(headingLabel(heading), 1);
    column_->addLayout(controls_);
    column_->addWidget(caption_);
    column_->addWidget(new JobBar(bridge_));
    connect(&workspace, &Workspace::cancelRequested, &bridge_, &Bridge::cancel);
}

void Exhibit::addControl(const QString& label, const char* name, QWidget* control) {
    control->setObjectName(name);
    if (!label.isEmpty()) {
        auto* text = new QLabel(label);
        text->setBuddy(control);
        controls_->addSpacing(6);
        controls_->addWidget(text);
    }
    controls_->addWidget(control);
}

void Exhibit::addRestartButton() {
    auto* again = new QPushButton(tr("Measure again"));
    addControl({}, "again", again);
    connect(again, &QPushButton::clicked, this, &Exhibit::restart);
}

void Exhibit::addBody(QWidget* body) {
    column_->insertWidget(column_->indexOf(caption_), body,
                          body->sizePolicy().verticalPolicy() == QSizePolicy::Fixed ? 0 : 1);
}

void Exhibit::setCaption(const QString& text) {
    caption_->setText(text);
}

void Exhibit::restart() {
    stale_ = !isVisible();
    if (!stale_) start();
}

void Exhibit::showEvent(QShowEvent* /*event*/) {
    if (stale_) restart();
}

void Exhibit::hideEvent(QHideEvent* /*event*/) {
    stale_ |= bridge_.busy();
    bridge_.cancel();
}

void Exhibit::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) present();
}

QString fullText(const Scalar& value) {
    return qString(toText(value));
}

QString errorText(double error) {
    if (error == 0) return Exhibit::tr("exact");
    if (!std::isfinite(error)) return Exhibit::tr("not finite");
    const bool whole = std::abs(error) < 1e12 && error == std::trunc(error);
    return qString(whole ? fmt::format("{:+}", error) : fmt::format("{:+.3g}", error));
}

}  // namespace mandelscope
