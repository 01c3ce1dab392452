/** What "pin", "cite" and "cite to" act on. */
import type { Evidence } from '$bindings/Evidence';
import type { EvidenceRef } from '$bindings/EvidenceRef';
import type { Lines } from '$bindings/Lines';
import type { NewEvidence } from '$bindings/NewEvidence';
import type { ShownPin } from '$bindings/ShownPin';
import { location, visible } from '../../shared/text';
import type { OpenAudit } from '../audit.svelte';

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

/** Lines that are pinned are cited through their pin, which brings its note. */
export function ofLines(audit: OpenAudit, file: string, lines: Lines, quote?: string): Citable {
  const name = location(file, lines);
  const pin = audit.draft.pins.find(
    ({ evidence: it, left_at }) =>
      !left_at && nameOf(it) === name && it.kind === 'citation' && (!quote || it.contains === quote),
  );
  return pin ? ofPin(pin) : { name, isSearch: false, evidence: { from: 'lines', file, lines, quote } };
}

export function ofSearch(audit: OpenAudit, typed: NewEvidence, ran: { command: string; scope: string }): Citable {
  const pin = audit.draft.pins.find(
    ({ evidence: it, left_at }) =>
      it.kind === 'search' && it.search === ran.command && it.scope === ran.scope && !left_at,
  );
  return pin ? ofPin(pin) : { name: searchName(ran.command, ran.scope), isSearch: true, evidence: typed };
}
