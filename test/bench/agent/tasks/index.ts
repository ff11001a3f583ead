import { changeTasks } from "./changes.ts";
import { graphTasks } from "./graphs.ts";
import { questionTasks } from "./questions.ts";
import { scoringTasks } from "./scoring.ts";
import { structureTasks } from "./structure.ts";

/**
 * The first twelve are the kinds of task in the DataFlow-Harness paper. Each has a `request`, `datasets`, the
 * `truths` that the pipeline's own model answers from, a `check` that throws, and one `solution` for the replay.
 */
export const tasks = [...questionTasks, ...scoringTasks, ...structureTasks, ...graphTasks, ...changeTasks];
