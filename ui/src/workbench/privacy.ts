/** Moving evidence between the card and the private notes. */
import type { Evidence } from '$bindings/Evidence';
import type { Place } from '$bindings/Place';
import { say } from '../shared/toasts.svelte';
import { evidenceAt, evidenceName, evidencePlaces, itemAt, placeName, ratingOf } from './card';
import type { Parts } from './state/parts';

/** Takes the evidence out of every place that has it. A rating that is left with none is marked as withheld. */
export function makePrivate({ audit, layout }: Pick<Parts, 'audit' | 'layout'>, evidence: Evidence, here: Place): void {
  audit.edit('Make evidence private', ({ card, private: notes }) => {
    const also: Place[] = [];
    const otherNotes = new Set<string>();
    for (const place of evidencePlaces(card)) {
      const list = evidenceAt(card, place) ?? [];
      const index = list.findIndex((other) => evidenceName(other) === evidenceName(evidence));
      if (index < 0) continue;
      for (const { note } of list.splice(index, 1)) if (note && note !== evidence.note) otherNotes.add(note);
      if (placeName(place) !== placeName(here)) also.push(place);
      if (place.at === 'rating' && !list.length) ratingOf(card, place).withheld = true;
    }
    notes.push({ place: here, also, text: [...otherNotes].join('\n'), evidence: [structuredClone(evidence)] });
  });
  say('It is out of every list that cited it. Your wording stays public.', {
    label: 'Show',
    run: () => layout.showSide('private'),
  });
}

/** Puts a private note's evidence back where it came from. */
export function makePublic({ audit }: Pick<Parts, 'audit'>, index: number, position: number): void {
  const { place, also } = itemAt(audit.sheet.private, index);
  const places = [place, ...also].filter((at) => evidenceAt(audit.card, at));
  if (!places.length) return say(`${placeName(place)} is no longer in the card.`);
  audit.edit('Make evidence public', (sheet) => {
    const note = itemAt(sheet.private, index);
    const moved = note.evidence.splice(position, 1);
    for (const at of places) {
      const list = evidenceAt(sheet.card, at);
      if (at.at === 'rating' && !list?.length) ratingOf(sheet.card, at).withheld = false;
      list?.push(...structuredClone(moved));
    }
    if (!note.text && !note.evidence.length) sheet.private.splice(index, 1);
  });
}

export function addPrivateNote({ audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>): Promise<void> {
  const place = cursor.target;
  audit.edit('Add a private note', (sheet) => sheet.private.push({ place, also: [], text: '', evidence: [] }));
  layout.showSide('private');
  return layout.focus(`#private-${audit.sheet.private.length - 1}`);
}

/** Adds to the private note that is being worked on, or else starts one. */
export function addPrivately({ audit, cursor }: Pick<Parts, 'audit' | 'cursor'>, evidence: Evidence): void {
  const place = cursor.target;
  audit.edit('Add evidence to a private note', (sheet) => {
    const note = sheet.private[cursor.privateNote ?? -1];
    if (note) note.evidence.push(structuredClone(evidence));
    else
      cursor.privateNote = sheet.private.push({ place, also: [], text: '', evidence: [structuredClone(evidence)] }) - 1;
  });
}
