#include "app/window/tool_strip.hpp"

#include <QLineEdit>

#include "app/widgets/images.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {
namespace {

constexpr QSize paletteIconSize(40, 14);

QIcon paletteIcon(const Palette& palette) {
    PixelGrid strip({2 * paletteIconSize.width(), 1});
    for (int x = 0; x < strip.size().width; ++x)
        strip.at(x, 0) = palette.at(static_cast<double>(x) / strip.size().width);
    return {QPixmap::fromImage(imageOver(strip).scaled(2 * paletteIconSize))};
}

}  // namespace

ToolStrip::ToolStrip(Workspace& workspace, const QList<QAction*>& navigation)
    : QToolBar(tr("Tool bar")),
      workspace_(workspace),
      iterations_(new QComboBox),
      palette_(new QComboBox),
      strategy_(comboOf(strategyNames)),
      overlay_(comboOf(overlayNames)) {
    setObjectName("tool bar");
    setMovable(false);
    addActions(navigation);
    addSeparator();

    iterations_->setEditable(true);
    iterations_->setInsertPolicy(QComboBox::NoInsert);
    iterations_->setCompleter(nullptr);
    iterations_->addItems({"auto", "1000", "10000", "100000", "1000000", "10000000"});
    iterations_->setToolTip(tr("The iteration limit: auto follows the picture, or type any number"));
    palette_->setIconSize(paletteIconSize);
    for (const Palette& builtIn : builtInPalettes())
        palette_->addItem(paletteIcon(builtIn), qString(builtIn.name));
    addField(tr("Iterations"), "iterations", iterations_);
    addField(tr("Palette"), "palette", palette_);
    addField(tr("Split"), "split", strategy_);
    addField(tr("Overlay"), "overlay", overlay_);

    Navigator& navigator = workspace.navigator();
    connect(iterations_, &QComboBox::activated, this, &ToolStrip::takeIterations);
    connect(iterations_->lineEdit(), &QLineEdit::editingFinished, this, &ToolStrip::takeIterations);
    connect(palette_, &QComboBox::activated, this, [&navigator](int index) {
        Look look = navigator.scene().look;
        look.palette = builtInPalettes().at(static_cast<std::size_t>(index));
        navigator.setLook(look);
    });
    connect(strategy_, &QComboBox::activated, this,
            [this](int index) { workspace_.setStrategy(static_cast<Strategy>(index)); });
    connect(overlay_, &QComboBox::activated, this,
            [this](int index) { workspace_.setOverlay(static_cast<Overlay>(index)); });
    connect(&navigator, &Navigator::changed, this, &ToolStrip::showState);
    connect(&workspace, &Workspace::settingsChanged, this, &ToolStrip::showState);
    connect(&workspace, &Workspace::displayChanged, this, &ToolStrip::showState);
    showState();
}

void ToolStrip::addField(const QString& label, const char* name, QComboBox* combo) {
    QLabel* caption = mutedLabel(label);
    caption->setWordWrap(false);
    caption->setContentsMargins(12, 0, 4, 0);
    combo->setObjectName(name);
    combo->setAccessibleName(label);
    addWidget(caption);
    addWidget(combo);
}

void ToolStrip::takeIterations() {
    const QString text = iterations_->currentText().trimmed();
    bool isNumber = false;
    const double number = QLocale().toDouble(text, &isNumber);
    if (text.isEmpty() || text.compare("auto", Qt::CaseInsensitive) == 0) {
        workspace_.navigator().setIterations(std::nullopt);
    } else if (isNumber && number >= 1 && number <= mostIterations && number == std::floor(number)) {
        workspace_.navigator().setIterations(static_cast<std::uint32_t>(number));
    } else {
        workspace_.notify({tr("'%1' is not an iteration limit: give auto, or a whole number from 1 to %2.")
                               .arg(text, QLocale().toString(mostIterations)),
                           true, "iterations"});
        return;
    }
    workspace_.notify({.topic = "iterations"});
}

void ToolStrip::showState() {
    const Scene& scene = workspace_.navigator().scene();
    const QString iterations = scene.iterations ? QString::number(*scene.iterations) : "auto";
    if (!iterations_->hasFocus() && iterations_->currentText() != iterations)
        iterations_->setEditText(iterations);
    const auto builtIn = std::ranges::find(builtInPalettes(), scene.look.palette);
    palette_->setPlaceholderText(tr("custom"));
    palette_->setCurrentIndex(
        builtIn == builtInPalettes().end() ? -1 : static_cast<int>(builtIn - builtInPalettes().begin()));
    strategy_->setCurrentIndex(static_cast<int>(workspace_.settings().strategy));
    overlay_->setCurrentIndex(static_cast<int>(workspace_.overlay()));
}

}  // namespace mandelscope
