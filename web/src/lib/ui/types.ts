import type { Component } from "svelte";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

/** One of `@lucide/svelte/icons/*`. */
export type Icon = Component<{ size?: number }>;

export interface Choice<T extends string = string> {
  value: T;
  label: string;
  hint?: string;
  disabled?: boolean;
}

export interface MenuItem {
  label: string;
  icon?: Icon;
  hint?: string;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  href?: string;
  /** Makes `href` a download. */
  download?: boolean;
  onselect?: () => unknown;
}

/** `false` is skipped, so that an entry can be written `canEdit && {…}`. */
export type MenuEntry = MenuItem | "separator" | false;
