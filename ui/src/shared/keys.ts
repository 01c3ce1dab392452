/** A key as commands name it: `e`, `E`, `Ctrl+P`, `Shift+F12`, `Alt+Left`. */
export function keyName(event: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>): string {
  const isCharacter = event.key.length === 1;
  // AltGr arrives as Ctrl+Alt, and macOS types brackets with Alt. Either way it is a plain character.
  if (isCharacter && event.altKey && !/[a-z0-9]/i.test(event.key)) return event.key;
  const command = event.ctrlKey || event.metaKey;
  if (isCharacter && !command && !event.altKey) return event.key;
  const key = isCharacter ? event.key.toUpperCase() : event.key.replace('Arrow', '');
  return [command && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift', key].filter(Boolean).join('+');
}

/** Frees the keys for commands. Unlike `blur`, it lets Tab go on from here and not from the top of the window. */
export function leaveField({ parentElement: holder }: HTMLElement): void {
  if (!holder) return;
  holder.tabIndex = -1;
  holder.dataset.resting = '';
  holder.focus({ preventScroll: true });
}

export function isTextField(target: EventTarget | null): target is HTMLElement {
  return target instanceof HTMLElement && target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
}
