export const THEMES = ["system", "light", "dark"] as const;

export type Theme = (typeof THEMES)[number];

let chosen = $state<Theme>(THEMES.find((name) => name === localStorage.getItem("theme")) ?? "system");

export const theme = {
  get current(): Theme {
    return chosen;
  },
  set current(value: Theme) {
    chosen = value;
    localStorage.setItem("theme", value);
  },
};
