/** The palette, which the start screen and the workbench share. */
import type { Choice, PickerSource } from './Picker.svelte';
import { synonymsOf } from './synonyms';

export interface PaletteEntry extends Choice {
  /** It is found by this name too, which is not shown. */
  group?: string;
}

/** Every typed word must occur. A title that starts with them comes first, and a match by other words last. */
export function matching(entries: PaletteEntry[], query: string): PaletteEntry[] {
  const typed = query.trim().toLowerCase();
  const hasEveryWord = (text: string): boolean => typed.split(' ').every((word) => text.toLowerCase().includes(word));
  const tiers: ((entry: PaletteEntry) => boolean)[] = [
    ({ label }) => label.toLowerCase() === typed,
    ({ label }) => label.toLowerCase().startsWith(typed),
    ({ label }) => hasEveryWord(label),
    ({ label, detail = '', group = '' }) => hasEveryWord(`${label} ${detail} ${synonymsOf(label)} ${group}`),
  ];
  return [...new Set(tiers.flatMap((fits) => entries.filter(fits)))];
}

export function palette(placeholder: string, entries: () => PaletteEntry[] | Promise<PaletteEntry[]>): PickerSource {
  return { title: 'Commands', placeholder, find: async (query) => matching(await entries(), query) };
}
