import type { Within } from '../code/side.svelte';
import type { Parts } from '../state/parts';
import { ofLines, type Citable } from './citable';

/** Part of one line. A name that was only double-clicked, or letters that were only found, would make a poor quote. */
function quoteOf({ text = '', word, isFound }: Within): string | undefined {
  const quote = text.trim();
  return quote && !quote.includes('\n') && quote !== word?.text && !isFound ? quote : undefined;
}

export function ofSelection({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): Citable | undefined {
  const { spot, selection, side } = reader;
  return spot && selection && ofLines(audit, spot.path, selection, quoteOf(side.within));
}
