/** True for a press of this key alone, and not while typing or choosing from a list. */
export const isPlainKey = (event: KeyboardEvent, key: string): boolean =>
  event.key === key &&
  !(event.metaKey || event.ctrlKey || event.altKey || event.defaultPrevented) &&
  !(event.target as Element).closest("input, textarea, [contenteditable], [role=menu], [role=combobox]");
