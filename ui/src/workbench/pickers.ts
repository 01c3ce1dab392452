/** The lists behind the type-to-find dialogs. */
import { api } from '../api';
import type { Evidence } from '$bindings/Evidence';
import { among, type PickerSource } from '../shared/Picker.svelte';
import { baseName, oneLine, visible } from '../shared/text';
import { addEvidence } from './actions';
import { allEvidence, evidenceName, evidencePlaces, placeName } from './card';
import type { Parts } from './state/parts';

export function files({ audit, layout, reader }: Pick<Parts, 'audit' | 'layout' | 'reader'>): PickerSource {
  return {
    title: 'Open a file',
    placeholder: 'Part of a path; add :12 for a line',
    async find(query) {
      const [, name = '', first, last] = /^(.*?)(?::(\d*)(?:-(\d*))?)?$/.exec(query.trim()) ?? [];
      const lines = first ? { first: Number(first), last: Math.max(Number(first), Number(last ?? 0)) } : undefined;
      const here = reader.spot?.path;
      const paths = lines && !name && here ? [here] : await api.findFiles(audit.id, name);
      return paths.map((path) => ({
        label: visible(baseName(path)),
        detail: visible(path),
        run() {
          reader.open(path, lines);
          void layout.focus('#code');
        },
      }));
    },
  };
}

export function symbols({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): PickerSource {
  return {
    title: 'Go to a symbol',
    placeholder: 'Part of the name of a class, function or setting',
    async find(query) {
      const found = query.trim() ? (await api.findSymbols(audit.id, query)).rows : [];
      return found.map(({ name, label, file, line }) => ({
        label: visible(name),
        detail: `${label} · ${visible(file)}:${line}`,
        run: () => reader.open(file, oneLine(line)),
      }));
    },
  };
}

/** Everything that the audit cites, to cite it again here. */
export function citedEvidence({ audit, cursor }: Pick<Parts, 'audit' | 'cursor'>): PickerSource {
  const distinct = new Map<string, { evidence: Evidence; places: string[] }>();
  for (const { place, evidence } of allEvidence(audit.card)) {
    const entry = distinct.get(evidenceName(evidence)) ?? { evidence, places: [] };
    distinct.set(evidenceName(evidence), { ...entry, places: [...entry.places, placeName(place)] });
  }
  const choices = [...distinct].map(([label, { evidence, places }]) => ({
    label,
    detail: `${places.join(', ')}  ${evidence.kind === 'citation' ? visible(evidence.contains) : ''}`,
    run: () => addEvidence({ audit, cursor }, evidence),
  }));
  return among(`Reuse evidence under ${placeName(cursor.target)}`, 'A file, a rating or a quote', choices);
}

export function placesFor(
  { app, audit, cursor }: Pick<Parts, 'app' | 'audit' | 'cursor'>,
  evidence: Evidence,
): PickerSource {
  const { criteria, parameters } = app.rubric;
  const choices = evidencePlaces(audit.card).map((place) => ({
    label: placeName(place),
    detail:
      place.at === 'rating'
        ? `${criteria.find(({ id }) => id === place.criterion)?.name} · ${parameters[place.parameter].name}`
        : '',
    run: () => addEvidence({ audit, cursor }, evidence, place),
  }));
  return among('Reuse under another rating', 'Such as C4 B', choices);
}
