// Everyone's reminders and tasks, and their past runs.
import { ask } from "./api.js";
import { badge, button, dialog, h, mark, meta, row, section } from "./dom.js";
import { moment, unlessOwner } from "./format.js";
import { say } from "./words.js";

const RUNS = {
  sent: ["ok", "good"],
  quiet: ["ok"],
  running: ["jobs"],
  stopped: ["stop"],
  missed: ["warning", "warn"],
  failed: ["close", "bad"],
};

export async function jobs(redraw) {
  const { jobs, runs } = await ask("jobs");
  return [
    section(say.upcoming, jobs.map((entry) => jobRow(entry, redraw)), say.noJobs),
    section(say.history, runs.map(runRow), say.noRuns),
  ];
}

function jobRow({ job, rule }, redraw) {
  const cancel = async () => {
    await ask("jobs/cancel", { id: job.id });
    return redraw;
  };
  const state = say.jobStates[job.state] ?? (job.attempts > 0 && say.retrying);
  const body = [
    h("p.title", job.name, job.task && badge(say.task), state && badge(state, "warn")),
    job.message !== job.name && h("p.text", job.message),
    meta(moment(job.due), rule.replaceAll("`", ""), unlessOwner(job.person)),
  ];
  const confirm = () => dialog(say.cancelWhich, h("p.text", job.name), say.cancelJob, cancel);
  return row(mark("jobs", "accent"), body, button(say.cancel, confirm));
}

const runRow = (run) =>
  row(mark(...RUNS[run.state]), [
    h("p.title", run.name, run.late && run.state !== "missed" && badge(say.late, "warn")),
    run.output && h("p.text", run.output),
    meta(say.runStates[run.state], moment(run.time), unlessOwner(run.person)),
  ]);
