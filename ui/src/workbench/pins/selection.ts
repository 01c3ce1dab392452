import { lineRange, location } from '../../shared/text';
import type { Reader } from '../code/reader.svelte';
import type { Parts } from '../state/parts';
import { ofPin, type Citable } from './citable';

/** Part of one line. A name that was only double-clicked would make a poor quote. */
function selectedQuote({ side: { within } }: Reader): string | undefined {
  const text = within.text?.trim();
  return text && !text.includes('\n') && text !== within.word?.text ? text : undefined;
}

/** Lines that are pinned are cited through their pin, which brings its note. */
export function ofSelection({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): Citable | undefined {
  const { spot, selection: lines } = reader;
  if (!spot || !lines) return undefined;
  const quote = selectedQuote(reader);
  const pin = audit.draft.pins.find(
    ({ evidence: it, left_at }) =>
      it.kind === 'citation' && it.file === spot.path && lineRange(it.lines) === lineRange(lines) && !left_at,
  );
  if (pin && (!quote || (pin.evidence.kind === 'citation' && pin.evidence.contains === quote))) return ofPin(pin);
  return {
    name: location(spot.path, lines),
    isSearch: false,
    evidence: { from: 'lines', file: spot.path, lines, quote },
  };
}
