#include "app/panels/lessons/form_choice.hpp"

#include "app/widgets/text.hpp"

namespace mandelscope {

FormChoice::FormChoice(Workbench& bench, bool startsBroken) : bench_(bench) {
    setAccessibleName(tr("Form"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(&bench, &Workbench::opened, this, [this, startsBroken] {
        const Lesson& lesson = bench_.lesson();
        const QSignalBlocker quiet(this);
        clear();
        for (const Form& each : lesson.forms) {
            if (each.baseline.empty()) addItem(QString(), qString(each.name));
        }
        setCurrentIndex(findData(qString((startsBroken ? lesson.brokenForm() : lesson.fixedForm()).name)));
        showTitles();
    });
    connect(&bench, &Workbench::edited, this, &FormChoice::showTitles);
    connect(&bench.notebook(), &Notebook::loaded, this, &FormChoice::showTitles);
    connect(this, &QComboBox::currentIndexChanged, this, &FormChoice::formChanged);
}

const Form& FormChoice::form() const {
    return bench_.lesson().form(currentData().toString().toStdString());
}

void FormChoice::showTitles() {
    const Lesson& lesson = bench_.lesson();
    for (int index = 0; index < count(); ++index) {
        const Form& each = lesson.form(itemData(index).toString().toStdString());
        const QString kind = lesson.kind == LessonKind::Speed ? ""
                             : each.broken                    ? tr("Broken: ")
                                                              : tr("Fixed: ");
        setItemText(index,
                    kind + qString(each.title) + (bench_.attemptAt(each).edited() ? tr(" (edited)") : ""));
    }
}

}  // namespace mandelscope
