/** The lists behind the type-to-find dialogs. */
import { call } from '../api';
import type { Evidence } from '$bindings/Evidence';
import type { EvidenceRef } from '$bindings/EvidenceRef';
import type { Suggestion } from '$bindings/Suggestion';
import { among, type PickerSource } from '../shared/Picker.svelte';
import { baseName, oneLine, visible } from '../shared/text';
import { addEvidence } from './actions';
import { allEvidence, evidenceName, placeName } from './card';
import { familiarFirst } from './code/file-order';
import type { SearchState } from './lists/search.svelte';
import type { Layout } from './state/layout.svelte';
import type { Parts } from './state/parts';
import { evidenceRef } from './editing/address';

/** A fifth of a ranking may be cited lines, so this orders the likeliest 60. */
const RANKED_FOR_REUSE = 300;
const CALLED_LIKELIEST = 5;
const LONGEST_WAIT_MS = 1500;

/** Open, recent and cited files, in that order, each with the first of those words that fits it. */
function familiarFiles({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): Map<string, string> {
  const open = reader.sides.flatMap(({ tabs }) => tabs.map(({ path }) => path));
  const cited = allEvidence(audit.card).flatMap(({ evidence }) =>
    evidence.kind === 'citation' ? [evidence.file] : [],
  );
  const byUse = reader.recent.filter((path) => open.includes(path));
  const tags = new Map<string, string>();
  for (const [tag, paths] of Object.entries({ open: [...byUse, ...open], recent: reader.recent, cited }))
    for (const path of paths) if (!tags.has(path)) tags.set(path, tag);
  // The file in view comes last, so that Enter goes to the one before.
  const here = reader.spot?.path ?? '';
  if (tags.delete(here)) tags.set(here, 'open');
  return tags;
}

export function files({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): PickerSource {
  const familiar = familiarFiles({ audit, reader });
  return {
    title: 'Open a file',
    placeholder: 'Part of a path; add :12 for a line',
    async find(query) {
      const [, name = '', first, last] = /^(.*?)(?::(\d*)(?:-(\d*))?)?$/.exec(query.trim()) ?? [];
      const lines = first ? { first: Number(first), last: Math.max(Number(first), Number(last ?? 0)) } : undefined;
      const here = reader.spot?.path;
      const paths =
        lines && !name && here
          ? [here]
          : familiarFirst(name, [...familiar.keys()], await call('find_files', { id: audit.id, query: name }));
      return paths.map((path) => ({
        label: visible(baseName(path)),
        detail: visible(path.slice(0, -baseName(path).length)),
        tag: familiar.get(path),
        run() {
          reader.open(path, lines);
          reader.side.keep();
          reader.focus();
        },
      }));
    },
  };
}

export function earlierSearches({ layout, search }: { layout: Layout; search: SearchState }): PickerSource {
  const choices = search.history.map((form) => ({
    label: visible(form.pattern),
    detail: visible([form.scope, form.globs, form.types].filter(Boolean).join(' ')),
    run() {
      search.form = { ...form };
      layout.showBottom('search');
    },
  }));
  return among('Earlier searches', 'Part of a pattern', choices);
}

export function symbols({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): PickerSource {
  return {
    title: 'Go to a symbol',
    placeholder: 'Part of the name of a class, function or setting',
    async find(query) {
      const found = query.trim() ? (await call('find_symbols', { id: audit.id, query })).rows : [];
      return found.map(({ name, label, file, line }) => ({
        label: visible(name),
        detail: `${label} · ${visible(file)}:${line}`,
        run: () => reader.open(file, oneLine(line)),
      }));
    },
  };
}

/** Everything that the audit cites, to cite it again here. What is likeliest for this criterion comes first. */
export function citedEvidence({ audit, cursor, reader }: Pick<Parts, 'audit' | 'cursor' | 'reader'>): PickerSource {
  const distinct = new Map<string, { at: EvidenceRef; places: string[] }>();
  for (const { place, index, evidence } of allEvidence(audit.card)) {
    const entry = distinct.get(evidenceName(evidence)) ?? { at: evidenceRef(audit.draft, place, index), places: [] };
    distinct.set(evidenceName(evidence), { ...entry, places: [...entry.places, placeName(place)] });
  }
  const { criterion } = cursor.at;
  const source = (ranked: Suggestion[]): PickerSource => {
    const entries = [...distinct].map(([label, entry]) => ({
      label,
      ...entry,
      rank: rankOf(entry.at.evidence, ranked),
    }));
    const choices = entries
      .sort((a, b) => a.rank - b.rank)
      .map(({ label, at, places, rank }, position) => {
        const likely = rank < ranked.length && position < CALLED_LIKELIEST ? `Likeliest for ${criterion} · ` : '';
        const quote = at.evidence.kind === 'citation' ? visible(at.evidence.contains) : '';
        return {
          label,
          detail: `${likely}${places.join(', ')}  ${quote}`,
          run: () => void addEvidence({ audit, cursor }, { from: 'card', at }),
        };
      });
    return among(`Reuse evidence under ${placeName(cursor.target)}`, 'A file, a rating or a quote', choices);
  };
  // Until the code has been read, or if it cannot be, the card's order serves.
  const inCardOrder = source([]);
  if (!reader.hasCode) return inCardOrder;
  const ranking = call('suggestions', { id: audit.id, criterion, top: RANKED_FOR_REUSE }).catch(() => []);
  const tooLate = new Promise<Suggestion[]>((resolve) => setTimeout(() => resolve([]), LONGEST_WAIT_MS));
  const sorted = Promise.race([ranking, tooLate]).then(source);
  return { ...inCardOrder, find: async (query) => (await sorted).find(query) };
}

/** The place of the first suggestion that shows this evidence, or else the length of the list. */
function rankOf(evidence: Evidence, ranked: Suggestion[]): number {
  if (evidence.kind !== 'citation') return ranked.length;
  const { first, last } = evidence.lines;
  const rank = ranked.findIndex(
    ({ file, lines }) => file === evidence.file && lines.first <= last && first <= lines.last,
  );
  return rank < 0 ? ranked.length : rank;
}
