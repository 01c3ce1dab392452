/** The names of keys, which are the same on every keyboard layout. */

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'> & {
  getModifierState(modifier: 'CapsLock'): boolean;
};

export const IS_MAC = navigator.userAgent.includes('Macintosh');

/** What a US keyboard types there, without and with Shift. */
const US_PUNCTUATION: Record<string, string> = {
  Backquote: '`~',
  Minus: '-_',
  Equal: '=+',
  BracketLeft: '[{',
  BracketRight: ']}',
  Backslash: '\\|',
  Semicolon: ';:',
  Quote: `'"`,
  Comma: ',<',
  Period: '.>',
  Slash: '/?',
};
/** What a French keyboard types on the keys 0 to 4, whose digits need Shift. Further on, `-` and `_` are commands. */
const AZERTY_LEVELS = `à&é"'`;
/** The keys of commands that some of Apple's layouts type with Option. */
const TYPED_WITH_OPTION = /[[\]\\|]/;
const NON_LATIN_LETTER = /(?![\p{Script=Latin}\p{Script=Common}])[\p{Letter}\p{Mark}]/u;

/** A key as commands name it: `e`, `E`, `?`, `Ctrl+P`, `Shift+F12`, `Alt+Left`. */
export function keyName(event: KeyPress): string {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const hasCtrl = ctrlKey || metaKey;
  const chord = (name: string, hasShift: boolean): string =>
    [hasCtrl && 'Ctrl', altKey && 'Alt', hasShift && 'Shift', name].filter(Boolean).join('+');

  // WebKitGTK has no name for Shift+Tab.
  if (code === 'Tab') return chord('Tab', shiftKey);
  // On macOS, Option+digit can be a character that is needed. With Cmd as well, it never is.
  if (metaKey && altKey && digitAt(code)) return `Alt+${digitAt(code)}`;
  if (key.length > 1) return chord(key.replace('Arrow', ''), shiftKey);
  const isAltGrOnWindows = ctrlKey && altKey && !/[a-z0-9]/i.test(key);
  if (isAltGrOnWindows || (altKey && TYPED_WITH_OPTION.test(key))) return key;

  const character = characterOf(event);
  if (!hasCtrl && !altKey) return character;
  // With anything but a letter, Shift is only how this layout types the character.
  return chord(character.toUpperCase(), shiftKey && /[a-z]/i.test(character));
}

/** A Latin letter, a digit or a sign goes by what is typed. Other keys go by their place on a US keyboard. */
function characterOf(event: KeyPress): string {
  const { key, code, altKey, shiftKey } = event;
  if (/[a-z]/i.test(key)) return event.getModifierState('CapsLock') ? inCase(key, shiftKey) : key;
  const digit = digitAt(code);
  if (digit) {
    const isInPlaceOfDigit = !shiftKey && (key === AZERTY_LEVELS[Number(digit)] || /\p{Letter}/u.test(key));
    return altKey || isInPlaceOfDigit ? digit : key;
  }
  if (!NON_LATIN_LETTER.test(key)) return key;
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  return letter ? inCase(letter, shiftKey) : (US_PUNCTUATION[code]?.[Number(shiftKey)] ?? key);
}

const digitAt = (code: string): string | undefined => /^Digit(\d)$/.exec(code)?.[1];
const inCase = (letter: string, isCapital: boolean): string =>
  isCapital ? letter.toUpperCase() : letter.toLowerCase();

/** A key's name, or a text with such names, as this system's keyboards label them. */
export function keyLabel(text: string, isMac: boolean = IS_MAC): string {
  // Cmd+Tab belongs to the system, so that one stays with Control.
  return isMac ? text.replace(/Ctrl\+(?!(Shift\+)?Tab)/g, 'Cmd+').replaceAll('Alt+', 'Option+') : text;
}

/** Whether a key runs its command even in a text field, which has no use for it. */
export function worksInFields(event: KeyPress, isMac: boolean = IS_MAC): boolean {
  const typesWithOption = isMac && event.altKey && !event.metaKey && !event.ctrlKey;
  return !typesWithOption && /^(Ctrl\+|Alt\+\d|(Shift\+)?F\d)/.test(keyName(event));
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
