#include "app/panels/lessons/marks_view.hpp"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

#include "app/files/output_file.hpp"
#include "app/panels/lessons/device_choice.hpp"
#include "app/playground/trial_child.hpp"
#include "app/widgets/job_bar.hpp"
#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {

MarksView::MarksView(Workspace& workspace, Workbench& bench, DeviceChoice& device)
    : workspace_(workspace),
      bench_(bench),
      device_(device),
      bridge_(workspace.engine(), "lesson marks", Priority::Panel, nullptr),
      summary_(bodyLabel(tr(
          "For teachers. Each file NAME.cl in a folder takes the place of this lesson's kernel, and runs on "
          "several inputs and under Oclgrind."))),
      save_(new QPushButton(tr("Save as CSV…"))),
      table_(new QTreeWidget) {
    auto* choose = new QPushButton(tr("Grade a folder…"));
    summary_->setObjectName("marks summary");
    save_->setEnabled(false);
    table_->setObjectName("marks");
    table_->setRootIsDecorated(false);
    table_->setWordWrap(true);
    table_->setHeaderLabels({tr("File"), tr("Outcome"), tr("Time"), tr("Why")});
    table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->header()->setSectionResizeMode(3, QHeaderView::Stretch);
    auto* row = new QHBoxLayout;
    row->addWidget(summary_, 1);
    row->addWidget(choose);
    row->addWidget(save_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row);
    column->addWidget(new JobBar(bridge_));
    column->addWidget(table_, 1);

    connect(choose, &QPushButton::clicked, this, [this] {
        const QString folder =
            QFileDialog::getExistingDirectory(this, tr("Grade the kernels in a folder"), folder_);
        if (!folder.isEmpty()) gradeFolder(folder);
    });
    connect(save_, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getSaveFileName(
            this, tr("Save the marks"), QDir(folder_).filePath("marks.csv"), tr("CSV (*.csv)"));
        if (!path.isEmpty()) saveTable(path);
    });
}

void MarksView::gradeFolder(const QString& folder) {
    device_.choose(true, [this, folder](const DeviceInfo& device) { start(folder, device); });
}

void MarksView::saveTable(const QString& path) {
    workspace_.files().enqueue(
        this, [path, table = marksTable(marks_)] { writeWholeFile(path, table); }, [] {});
}

void MarksView::start(const QString& folder, const DeviceInfo& device) {
    const Lesson& lesson = bench_.lesson();
    folder_ = folder;
    lessonTitle_ = qString(lesson.title);
    marks_.clear();
    table_->clear();
    save_->setEnabled(false);
    const auto deliver = bridge_.relay<Mark>([this](const Mark& mark) { addMark(mark); });
    bridge_.submit(
        [run = LessonRun{lesson, {{lesson.fixedForm(), lesson.fixedForm().code}}, device}, folder,
         deliver](Job& job) mutable {
            run.onStage = [&](const std::string& file, double fraction) {
                job.setProgress(fraction);
                job.setStage(file);
            };
            grade(run, submissionsIn({folder}), deliver, job.stopToken());
            return hasOclgrind();
        },
        [this](bool checked) {
            if (!checked)
                summary_->setText(summary_->text() +
                                  tr(" Oclgrind is not installed, so nothing has looked for races."));
        });
}

void MarksView::addMark(const Mark& mark) {
    const TrialResult& result = mark.result;
    marks_.push_back(mark);
    const bool hasMoreToSay = result.outcome != Outcome::BuildError && !result.findings.empty();
    const QString why =
        result.correct() ? "" : qString(result.detail) + (hasMoreToSay ? " " + mark.findingsText() : "");
    auto* row = new QTreeWidgetItem(
        table_, {QDir(folder_).relativeFilePath(mark.file), qString(titleOf(result.outcome)),
                 result.isTimed() ? durationText(fromSeconds(result.times.back().typical())) : "", why});
    row->setForeground(1, result.correct() ? goodColour() : badColour());
    if (!why.isEmpty()) row->setToolTip(3, Qt::convertFromPlainText(why, Qt::WhiteSpaceNormal));
    save_->setEnabled(true);
    summary_->setText(tr("“%1”: %2 of %3 right.")
                          .arg(lessonTitle_,
                               QString::number(std::ranges::count_if(
                                   marks_, [](const Mark& each) { return each.result.correct(); })),
                               QString::number(marks_.size())));
}

}  // namespace mandelscope
