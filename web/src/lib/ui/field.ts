import { getContext, setContext } from "svelte";

interface ControlAttributes {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const KEY = Symbol("field");

export const provideField = (attributes: () => ControlAttributes) => setContext(KEY, attributes);

/** What ties a control to the label, hint and error of the `Field` around it, if there is one. */
export const useField = (): (() => ControlAttributes) => getContext(KEY) ?? (() => ({}));
