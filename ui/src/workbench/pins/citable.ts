/** What "pin", "cite" and "cite to" act on. */
import type { Evidence } from '$bindings/Evidence';
import type { EvidenceRef } from '$bindings/EvidenceRef';
import type { NewEvidence } from '$bindings/NewEvidence';
import type { ShownPin } from '$bindings/ShownPin';
import { lineRange, location, visible } from '../../shared/text';
import type { OpenAudit } from '../audit.svelte';
import type { Reader } from '../code/reader.svelte';

/** A selection, a search or a pin, on its way to the places that will cite it. */
export interface Citable {
  name: string;
  isSearch: boolean;
  evidence: NewEvidence;
}

const searchName = (command: string, scope: string): string => visible(`${command} ${scope}`);

export function nameOf(it: Evidence): string {
  return it.kind === 'citation' ? location(it.file, it.lines) : searchName(it.search, it.scope);
}

export function ofPin({ id, evidence }: ShownPin): Citable {
  return { name: nameOf(evidence), isSearch: evidence.kind === 'search', evidence: { from: 'pin', pin: id } };
}

export function ofCard(at: EvidenceRef): Citable {
  return { name: nameOf(at.evidence), isSearch: at.evidence.kind === 'search', evidence: { from: 'card', at } };
}

/** Part of one line. A name that was only double-clicked would make a poor quote. */
export function selectedQuote({ side: { within } }: Reader): string | undefined {
  const text = within.text?.trim();
  return text && !text.includes('\n') && text !== within.word?.text ? text : undefined;
}

/** Lines that are pinned are cited through their pin, which brings its note. */
export function ofSelection({ audit, reader }: { audit: OpenAudit; reader: Reader }): Citable | undefined {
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

export function ofSearch(audit: OpenAudit, typed: NewEvidence, ran: { command: string; scope: string }): Citable {
  const pin = audit.draft.pins.find(
    ({ evidence: it, left_at }) =>
      it.kind === 'search' && it.search === ran.command && it.scope === ran.scope && !left_at,
  );
  return pin ? ofPin(pin) : { name: searchName(ran.command, ran.scope), isSearch: true, evidence: typed };
}
