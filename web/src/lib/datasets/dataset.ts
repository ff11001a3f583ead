import { api, type Item } from "../api/client.ts";
import { session } from "../session.ts";
import { confirm } from "../ui/index.ts";

export type Dataset = Item<"GET W/datasets">;

/** One version of a dataset, or with none the current one. */
export interface DatasetAt {
  workspace: string;
  name: string;
  version?: number;
}

export const deleteDataset = (name: string, then: () => unknown): Promise<boolean> =>
  confirm({
    title: `Delete “${name}”?`,
    message:
      "All its versions go. Pipelines that read it cannot run until they are given another. This cannot be undone.",
    action: "Delete",
    danger: true,
    run: () => api("DELETE W/datasets/:name", { workspace: session.workspace.id, name }).then(then),
  });
