/** Keeps keys that are typed while the focus is still on its way, and delivers them once it has arrived. */

const MODIFIERS = ['Shift', 'Control', 'Alt', 'AltGraph', 'Meta', 'CapsLock'];

let holds = 0;
let held: KeyboardEvent[] = [];
let delivery: ReturnType<typeof setTimeout> | undefined;

/** Holds keys until the returned function is called. */
export function holdKeys(): () => void {
  holds++;
  return () => {
    holds--;
    deliverSoon();
  };
}

export async function holdingKeys<T>(work: () => T): Promise<Awaited<T>> {
  const release = holdKeys();
  try {
    return await work();
  } finally {
    release();
  }
}

/** Says whether the key is kept for later. Escape calls the wait off, so the keyboard is never stuck. */
export function keepIfEarly(event: KeyboardEvent): boolean {
  if (!event.isTrusted || MODIFIERS.includes(event.key) || (!holds && !held.length)) return false;
  if (holds && event.key === 'Escape') {
    dropHeldKeys();
    return false;
  }
  held.push(event);
  return true;
}

export function dropHeldKeys(): void {
  held = [];
}

/** One at a time, as the system would, since each key can move the focus or start another wait. */
function deliverSoon(): void {
  clearTimeout(delivery);
  delivery = setTimeout(() => {
    const event = holds ? undefined : held.shift();
    if (!event) return;
    deliver(event);
    deliverSoon();
  });
}

function deliver(event: KeyboardEvent): void {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  const pressed = { key, code, ctrlKey, metaKey, altKey, shiftKey, repeat };
  const options = { bubbles: true, cancelable: true };
  const modifierCapsLock = event.getModifierState('CapsLock');
  const target = document.activeElement ?? document.body;
  const isUnhandled = target.dispatchEvent(new KeyboardEvent('keydown', { ...pressed, ...options, modifierCapsLock }));
  // AltGr arrives as Ctrl+Alt on Windows.
  if (isUnhandled && !metaKey && (!ctrlKey || altKey)) imitateBrowser(target, key);
}

/** An event made by a script has no effect of its own. */
function imitateBrowser(target: Element, key: string): void {
  if (key === 'Escape') target.closest('dialog')?.dispatchEvent(new Event('cancel', { cancelable: true }));
  else if (key === 'Enter' && target instanceof HTMLButtonElement) target.click();
  else if (key === 'Enter' && target instanceof HTMLInputElement) target.form?.requestSubmit();
  else if (!target.matches(':read-write')) return;
  else if (key === 'Enter') document.execCommand('insertLineBreak');
  else if (key === 'Backspace') document.execCommand('delete');
  else if ([...key].length === 1) document.execCommand('insertText', false, key);
}
