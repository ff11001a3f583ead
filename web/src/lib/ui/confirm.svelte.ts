export interface Question {
  title: string;
  message?: string;
  /** The button's label: a verb. */
  action: string;
  /** The other button's label, where "Cancel" would mislead. */
  dismiss?: string;
  danger?: boolean;
  /** Text that must be typed first, for what cannot be undone. */
  typed?: string;
  /** Runs while the dialog is still open, which then shows a failure in place. */
  run?: () => unknown;
}

export const asking = $state<{ current?: Question & { answer: (agreed: boolean) => void } }>({});

/** Asks in a dialog. True once the person has agreed and `run` has succeeded. */
export function confirm(question: Question): Promise<boolean> {
  asking.current?.answer(false);
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => {
      asking.current = undefined;
      resolve(agreed);
    };
    asking.current = { ...question, answer };
  });
}
