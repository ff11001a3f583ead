export interface Problem {
  /** Such as `cycle`, `unknown_field`, `wrong_type`, `missing_param` or `unconnected`. */
  code: string;
  /** `wrong` rejects the batch that brings it in (P3); `unfinished` commits (P4). Both block a run. */
  severity: "wrong" | "unfinished";
  /** Says how to mend it (P5). */
  message: string;
  node?: string;
  /** The parameter's name, then keys or positions inside it: `fields.total`. */
  param?: string;
  subject?: string;
  /** In a rejection, the index of the mutation that is at fault. */
  mutation?: number;
  available?: string[];
  nearest?: string[];
  /** Character offsets in the parameter's text. */
  range?: [number, number];
}

export const describeProblem = ({ mutation, node, param, message }: Problem): string => {
  const place = [mutation !== undefined && `mutation ${mutation}`, node && `node \`${node}\``, param && `\`${param}\``];
  return place.some(Boolean) ? `${place.filter(Boolean).join(", ")}: ${message}` : message;
};

/** True for what an imported or copied pipeline may bring with it: it names data or endpoints that differ here. */
export const dependsOnWorkspace = ({ code }: Problem): boolean =>
  ["unknown_dataset", "unknown_model", "missing_capability", "unknown_field", "wrong_type"].includes(code);
