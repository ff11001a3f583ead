export interface Bar {
  value: number;
  /** Below the bar, where there is room. */
  tick: string;
  /** What the bar stands for, and its value, in words. */
  label: string;
  detail: string;
}
